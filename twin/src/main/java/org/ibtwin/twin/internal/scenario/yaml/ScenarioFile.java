package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.sim.SimulationSettings;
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
        Settings settings,
        List<Notice> notices) {
    /** Those of the file. Options cannot be put on top of the scenario's, where a design's cables would outrank them. */
    @FunctionalInterface
    public interface Settings {
        SimulationSettings changedBy(UnaryOperator<SimulationSettings> options);
    }

    public ScenarioFile {
        notices = List.copyOf(notices);
    }
}
