package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Scenario;

/**
 * What a scenario file says.
 *
 * @param title empty if it has none
 * @param slot that of all hosts, if its settings name one
 * @param notices what was skipped or assumed in reading and routing
 */
public record ScenarioFile(
        Scenario scenario,
        String title,
        long seed,
        Optional<Interconnect> interconnect,
        Optional<Pcie> slot,
        List<Notice> notices) {
    public ScenarioFile {
        notices = List.copyOf(notices);
    }
}
