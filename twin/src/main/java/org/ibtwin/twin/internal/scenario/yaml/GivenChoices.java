package org.ibtwin.twin.internal.scenario.yaml;

import java.util.Optional;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.twin.internal.interconnect.Interconnect;

/** What replaces a scenario's own choices while it is read, since it decides whether the rest is sound. */
public record GivenChoices(Optional<Interconnect> interconnect, Optional<Failover> failover) {
    static final GivenChoices NONE = new GivenChoices(Optional.empty(), Optional.empty());
}
