package org.ibtwin.twin.internal.scenario.yaml;

import java.util.Optional;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.twin.internal.interconnect.Interconnect;

/** What replaces a scenario's own choices while it is read, since the rest depends on it. */
public record GivenChoices(Optional<Interconnect> interconnect, Optional<Failover> failover, Optional<Long> seed) {
    static final GivenChoices NONE = new GivenChoices(Optional.empty(), Optional.empty(), Optional.empty());
}
