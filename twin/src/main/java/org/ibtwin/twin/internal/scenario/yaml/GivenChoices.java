package org.ibtwin.twin.internal.scenario.yaml;

import java.util.Optional;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Setting;

/** What replaces a scenario's own choices while it is read, since the rest depends on it. */
public record GivenChoices(
        Optional<Interconnect> interconnect, Optional<Failover> failover, Optional<Long> seed, boolean hasOpenSmConf) {
    static final GivenChoices NONE = new GivenChoices(Optional.empty(), Optional.empty(), Optional.empty(), false);

    /** Tells whether a setting of the file's must not be applied, since the caller's would not undo all of it. */
    boolean replaces(Setting setting) {
        return hasOpenSmConf && setting.name().equals(Setting.OPENSM_CONF);
    }
}
