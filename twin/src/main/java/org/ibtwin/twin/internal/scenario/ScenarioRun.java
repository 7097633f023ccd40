package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.twin.internal.job.LevelNotices;
import org.ibtwin.twin.internal.job.UnmarkedTrees;

/** One run of a {@link Scenario}. */
final class ScenarioRun {
    /** Where traffic is sparse, slices are cut this short, so that there is a reading soon after any recovery. */
    private static final long READING_PS = 10_000_000;

    private static final int FAULTS_SHOWN = 3;

    private record Finished(Outcome outcome, List<Planner.Plan> plans) {}

    private final Scenario scenario;
    private final List<Planner.Plan> plans;
    private final List<RunningActivity> activities;
    private final Testbed testbed;
    private final List<Notice> notices = new ArrayList<>();

    private ScenarioRun(Scenario scenario, List<Planner.Plan> plans, Testbed testbed) {
        this.scenario = scenario;
        this.plans = plans;
        this.activities = plans.stream().map(RunningActivity::new).toList();
        this.testbed = testbed;
        plans.forEach(plan -> notices.addAll(plan.notices()));
        notices.addAll(LevelNotices.of(scenario.settings(), serviceLevels(plans)));
        for (RunningActivity activity : activities) {
            activity.checkPartition(testbed.subnet()).ifPresent(notices::add);
            activity.checkExpectations(scenario.expectations()).ifPresent(notices::add);
        }
    }

    /**
     * Runs a scenario to its end.
     *
     * @param alsoAlone whether, of several workloads, each job then runs by itself, on its hosts and under the faults
     */
    static Outcome outcomeOf(Scenario scenario, boolean alsoAlone, DoubleConsumer progress, List<Watcher> watchers) {
        CoarseLimits.refuseIn(scenario);
        List<Planner.Plan> plans = Planner.plansOf(scenario);
        scenario.expectations().forEach(expectation -> expectation.requireSubject(scenario.activities()));
        int lanes = serviceLevels(plans).getLast() + 1;
        List<Integer> jobs = IntStream.range(0, alsoAlone && plans.size() > 1 ? plans.size() : 0)
                .filter(index -> plans.get(index).activity().load() instanceof Load.OfJob)
                .boxed()
                .toList();
        IntFunction<DoubleConsumer> progressOf = run -> done -> progress.accept((run + done) / (jobs.size() + 1));
        Finished together = run(scenario, plans, lanes, progressOf.apply(0), watchers);
        List<ActivityResult> results = new ArrayList<>(together.outcome.activities());
        int runs = 1;
        for (int job : jobs) {
            // Which tree a fault strikes is chance, so only under faults does the job keep its own.
            Planner.Plan plan = (scenario.faults().isEmpty() ? plans : together.plans).get(job);
            DoubleConsumer itsProgress = progressOf.apply(runs++);
            ActivityResult alone = metNone(job, results)
                    ? results.get(job)
                    : run(scenario, List.of(plan), lanes, itsProgress, List.of())
                            .outcome
                            .activities()
                            .getFirst();
            results.set(job, results.get(job).withAlone(alone.job()));
        }
        return together.outcome.judged(results, scenario.expectations());
    }

    /** Such a job has run alone. Another run would differ only by the draws and turns that earlier jobs have used up. */
    private static boolean metNone(int job, List<ActivityResult> all) {
        ActivityResult own = all.get(job);
        return IntStream.range(0, all.size())
                .allMatch(other -> other == job
                        || own.precedes(all.get(other))
                        || all.get(other).precedes(own));
    }

    private static Finished run(
            Scenario scenario, List<Planner.Plan> plans, int lanes, DoubleConsumer progress, List<Watcher> watchers) {
        try (Testbed testbed =
                new Testbed(scenario.fabric().routes(), lanes, settings(scenario, lanes), management(scenario))) {
            ScenarioRun run = new ScenarioRun(scenario, plans, testbed);
            watchers.forEach(watcher ->
                    watcher.onStart(testbed, plans.getFirst().job().rankPorts().getFirst()));
            run.scheduleAll();
            run.runToEnd(progress, watchers);
            watchers.forEach(watcher -> watcher.onEnd(testbed));
            return new Finished(
                    run.outcome(),
                    run.activities.stream().map(RunningActivity::asItRan).toList());
        }
    }

    private static List<Integer> serviceLevels(List<Planner.Plan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.serviceLevels().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** A partition's service level can be past the last lane, and then needs the table that wraps it around. */
    private static SimulationSettings settings(Scenario scenario, int lanes) {
        SimulationSettings settings = scenario.settings();
        boolean wraps =
                lanes > Math.max(Subnet.USUAL_LANES, scenario.fabric().routes().virtualLanes());
        return wraps && settings.qos().isEmpty() ? settings.withQos(Qos.defaults()) : settings;
    }

    /** Where nothing fails, a manager would only cost time. */
    private static Management management(Scenario scenario) {
        Management management = scenario.management().routingAs(scenario.fabric());
        boolean mayFail = !scenario.faults().isEmpty()
                || new LinkPhys(scenario.fabric().fabric(), scenario.settings().cabling()).anyGoesDown();
        return mayFail ? management : management.withoutManagers();
    }

    /** A fault at the very start of a workload comes first. */
    private void scheduleAll() {
        if (!scenario.faults().isEmpty()) {
            Targets targets = scenario.targets();
            scenario.faults().forEach(fault -> testbed.schedule(fault, targets));
        }
        for (long timePs : scenario.faultTimesPs()) {
            testbed.schedule(
                    timePs,
                    () -> activities.forEach(
                            activity -> activity.onFault(timePs, scenario.faults(), testbed.outages())));
        }
        activities.forEach(activity -> activity.scheduleOn(testbed));
    }

    private void runToEnd(DoubleConsumer progress, List<Watcher> watchers) {
        while (!isOver()) {
            watchers.forEach(watcher -> watcher.onSlice(testbed));
            long nextPs = testbed.nextEventPs();
            long lullEndPs = testbed.engine().deliversBetweenEvents() ? testbed.nowPs() : nextPs;
            meters().forEach(meter -> meter.onLull(lullEndPs));
            testbed.advance(nextPs + READING_PS);
            double sharesDone = 0;
            for (RunningActivity activity : activities) {
                sharesDone += activity.shareDone(testbed.nowPs());
            }
            progress.accept(sharesDone / activities.size());
        }
    }

    private Stream<ThroughputMeter> meters() {
        return activities.stream().flatMap(activity -> activity.meter().stream());
    }

    private boolean isOver() {
        return activities.stream().allMatch(RunningActivity::hasStarted)
                && (activities.stream().allMatch(RunningActivity::hasEnded) || testbed.isTrafficStuck());
    }

    /** It has no checks yet, since a slowdown needs the runs alone. */
    private Outcome outcome() {
        Changes changes = new Changes(testbed.timeline());
        List<ActivityResult> results =
                activities.stream().map(activity -> activity.result(changes)).toList();
        List<SimulationResult> runs =
                results.stream().map(result -> result.job().simulation()).toList();
        for (int i = 0; i < results.size(); i++) {
            notices.addAll(activities.get(i).doubts(results.get(i)));
            activities.get(i).checkLimitedMembers(testbed.subnet(), runs.get(i)).ifPresent(notices::add);
            activities.get(i).checkThroughputs(results.get(i), scenario).ifPresent(notices::add);
        }
        UnmarkedTrees.in(runs, scenario.settings(), serviceLevels(plans)).ifPresent(notices::add);
        List<Assumption> assumptions = Stream.concat(
                        JointAssumptions.of(results).stream(), testbed.assumptions().stream())
                .distinct()
                .toList();
        // The engine may have run a window past the testbed's clock.
        long endPs = results.stream().mapToLong(ActivityResult::endPs).reduce(testbed.nowPs(), Math::max);
        return new Outcome(endPs, results, timeline(changes), unmetFaults(), List.of(), assumptions, notices());
    }

    private List<Event> timeline(Changes changes) {
        List<Event> events = new ArrayList<>(testbed.timeline());
        for (int i = 0; i < plans.size(); i++) {
            String prefix = plans.size() > 1 ? plans.get(i).activity().name() + ": " : "";
            events.addAll(activities.get(i).timeline(changes, scenario.faultTimesPs(), prefix));
        }
        events.sort(Comparator.comparingLong(Event::timePs));
        return events;
    }

    private List<Notice> notices() {
        notices.addAll(testbed.notices());
        CoarseLimits.ofRecovery(scenario).ifPresent(notices::add);
        List<Fault> late = unmetFaults();
        if (!late.isEmpty()) {
            notices.add(new Notice(
                            "fault-too-late",
                            "the traffic was over at " + formatPicoseconds(testbed.nowPs()) + ", and so never met "
                                    + Listing.of(late, FAULTS_SHOWN) + "; give an earlier time, or more traffic")
                    .withItems(late));
        }
        return notices.stream().distinct().toList();
    }

    private List<Fault> unmetFaults() {
        return scenario.faults().stream()
                .filter(fault -> fault.atPs() > testbed.nowPs())
                .toList();
    }
}
