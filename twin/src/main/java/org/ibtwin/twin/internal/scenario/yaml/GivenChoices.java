package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.Optional;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Setting;

/**
 * What replaces a scenario's own choices while it is read, since the rest depends on it.
 *
 * @param settings the names of those that the caller will apply over the file's
 */
public record GivenChoices(
        Optional<Interconnect> interconnect, Optional<Failover> failover, Optional<Long> seed, List<String> settings) {
    static final GivenChoices NONE = new GivenChoices(Optional.empty(), Optional.empty(), Optional.empty(), List.of());

    boolean replaces(Setting setting) {
        return settings.stream().anyMatch(given -> Setting.givesWay(setting.name(), given));
    }
}
