package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.RoutedFabric;

/**
 * Workloads on a routed fabric, what goes wrong meanwhile, and what is expected all the same. Immutable: any number of
 * threads may run it, or copies of it, at once.
 *
 * @param groups by name, the list of what fails together; see {@link Targets}
 */
public record Scenario(
        RoutedFabric fabric,
        SimulationSettings settings,
        Management management,
        List<Activity> activities,
        Map<String, String> groups,
        List<Fault> faults,
        List<Expectation> expectations) {
    public Scenario {
        activities = List.copyOf(activities);
        groups = Map.copyOf(groups);
        faults = List.copyOf(faults);
        expectations = List.copyOf(expectations);
    }

    /** Starts one in which nothing fails. */
    public static Scenario of(RoutedFabric fabric, List<Activity> activities) {
        return new Scenario(
                fabric,
                SimulationSettings.defaults(),
                Management.defaults(),
                activities,
                Map.of(),
                List.of(),
                List.of());
    }

    public Scenario withSettings(SimulationSettings changed) {
        return new Scenario(fabric, changed, management, activities, groups, faults, expectations);
    }

    public Scenario withManagement(Management changed) {
        return new Scenario(fabric, settings, changed, activities, groups, faults, expectations);
    }

    public Scenario withActivities(List<Activity> changed) {
        return new Scenario(fabric, settings, management, changed, groups, faults, expectations);
    }

    public Scenario withGroups(Map<String, String> changed) {
        return new Scenario(fabric, settings, management, activities, changed, faults, expectations);
    }

    /** Replaces all faults. */
    public Scenario withFaults(List<Fault> changed) {
        return new Scenario(fabric, settings, management, activities, groups, changed, expectations);
    }

    public Scenario withExpectations(List<Expectation> changed) {
        return new Scenario(fabric, settings, management, activities, groups, faults, changed);
    }

    /** Returns what the names in faults mean here. */
    public Targets targets() {
        return new Targets(fabric.fabric(), management, groups);
    }

    public Outcome run() {
        return run(_ -> {});
    }

    /** Runs until all workloads have ended, and tells now and then what share of the work is done. */
    public Outcome run(DoubleConsumer progress) {
        return run(progress, List.of());
    }

    public Outcome run(DoubleConsumer progress, List<Watcher> watchers) {
        return ScenarioRun.outcomeOf(this, true, progress, watchers);
    }

    /** Runs it, but each job by itself only if an expectation needs the slowdown. */
    public Outcome check() {
        boolean needsSlowdown =
                expectations.stream().anyMatch(each -> each.metric().equals(Metric.SLOWDOWN));
        return ScenarioRun.outcomeOf(this, needsSlowdown, _ -> {}, List.of());
    }

    /** Returns when faults begin or end, in order. */
    List<Long> faultTimesPs() {
        return faults.stream()
                .flatMap(fault ->
                        Stream.of(fault.atPs(), fault.atPs() + fault.forPs().orElse(0)))
                .distinct()
                .sorted()
                .toList();
    }
}
