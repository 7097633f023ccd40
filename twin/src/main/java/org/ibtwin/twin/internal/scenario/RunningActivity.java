package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.workload.internal.streams.StreamsRun;
import org.jspecify.annotations.Nullable;

/** An activity during a run, and what is measured of it. */
final class RunningActivity {
    private static final int SHOWN = 3;

    private final Planner.Plan plan;
    private @Nullable LiveJob job;
    private Optional<ThroughputMeter> meter = Optional.empty();
    private List<Unit> downAtStart = List.of();

    RunningActivity(Planner.Plan plan) {
        this.plan = plan;
    }

    void scheduleOn(Testbed testbed) {
        testbed.schedule(plan.activity().startPs(), () -> {
            downAtStart = testbed.outages().down();
            job = testbed.start(setupOn(testbed.subnet()));
            meter = Optional.of(ThroughputMeter.of(
                    job, plan.activity().load(), plan.job().workload().postingPs(), testbed));
        });
    }

    /** Routes on several lanes set the service levels, and a manager may have made new ones. */
    private JobSetup setupOn(Subnet subnet) {
        boolean followsRoutes =
                subnet.firstRoutes().filter(routes -> routes.virtualLanes() > 1).isPresent();
        return followsRoutes ? plan.setup().withServiceLevels(subnet.pathLevels()) : plan.setup();
    }

    /** Notes that some of these faults begin or end now. */
    void onFault(long nowPs, List<Fault> faults, Outages outages) {
        boolean endsOldFault = !downAtStart.stream().allMatch(outages::isDown)
                || faults.stream().anyMatch(fault -> fault.lasts(plan.activity().startPs(), nowPs));
        meter.ifPresent(started -> started.onFault(nowPs, endsOldFault));
    }

    boolean hasStarted() {
        return job != null;
    }

    boolean hasEnded() {
        return job != null && !job.isRunning();
    }

    double shareDone(long nowPs) {
        return job == null
                ? 0
                : hasEnded() ? 1 : plan.job().workload().shareDone(nowPs - job.startPs(), job.deliveredBytes());
    }

    /** Returns none until it has started. */
    Optional<ThroughputMeter> meter() {
        return meter;
    }

    /** Is for before the run, while all ports have their keys. */
    Optional<Notice> checkPartition(Subnet subnet) {
        OptionalInt pkey = plan.activity().transport().pkey();
        List<Port> outsiders = plan.setup().portsByRank().stream()
                .flatMap(List::stream)
                .filter(port ->
                        pkey.isPresent() && subnet.trafficTables().pkeys(port).keyFor(pkey.getAsInt()) == PKeys.INVALID)
                .toList();
        return outsiders.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                                "not-in-partition",
                                "the partition of " + plan.activity().name() + " does not hold "
                                        + Listing.of(outsiders, SHOWN) + ", so no message gets there or away")
                        .withItems(outsiders));
    }

    /** Limited members are no mistake where they talk only to full ones, so this is said only once one has dropped a packet. */
    Optional<Notice> checkLimitedMembers(Subnet subnet, SimulationResult run) {
        if (run.failedMessages() == 0) {
            return Optional.empty();
        }
        List<Port> limited = plan.job().rankPorts().stream()
                .filter(port -> PKeys.isLimited(
                        plan.setup().pkeyIn(subnet.trafficTables().pkeys(port))))
                .toList();
        boolean hasDropped = run.ports().stream()
                .anyMatch(traffic -> traffic.wrongKeyPackets() > 0 && limited.contains(traffic.port()));
        return limited.size() < 2 || !hasDropped
                ? Optional.empty()
                : Optional.of(new Notice(
                                "limited-members",
                                "in the partition of " + plan.activity().name() + ", " + Listing.of(limited, SHOWN)
                                        + " are limited members, which drop each other's packets")
                        .withItems(limited));
    }

    Optional<Notice> checkThroughputs(ActivityResult result, Scenario scenario) {
        boolean isNeeded = !scenario.faults().isEmpty() && isCompared(scenario.expectations());
        return meter.flatMap(
                        started -> started.doubt(result.after(), result.job().simulation()))
                .map(doubt -> new Notice("short-posting", plan.activity().name() + " " + doubt))
                .or(() -> isNeeded ? missingThroughput(result) : Optional.empty());
    }

    Optional<Notice> checkExpectations(List<Expectation> stated) {
        boolean hasOwnPace = plan.activity().load() instanceof Load.OfStreams
                || plan.job().workload().postingPs().isPresent();
        return hasOwnPace || !isCompared(stated)
                ? Optional.empty()
                : Optional.of(
                        new Notice(
                                "fixed-work",
                                plan.activity().name()
                                        + " has a fixed amount of work, so its throughput changes as it starts"
                                        + " and as ranks finish, with or without a fault; expect a completion-time instead of throughput-kept"));
    }

    List<Event> timeline(Changes changes, List<Long> faultTimesPs, String prefix) {
        return new PathTimeline(prefix, plan.job().rankPorts())
                .fold(changes.withoutStrays(started().pathEvents()), faultTimesPs);
    }

    /** Returns what the run has added to the notices of its plan. */
    List<Notice> doubts(ActivityResult result) {
        return result.job().notices().stream()
                .filter(notice -> !plan.job().notices().contains(notice))
                .toList();
    }

    /** Returns its plan with the trees that it got. */
    Planner.Plan asItRan() {
        return new Planner.Plan(
                plan.activity(),
                plan.job(),
                plan.setup().withReductionTrees(started().reductionTrees()),
                plan.serviceLevels(),
                plan.notices());
    }

    ActivityResult result(Changes changes) {
        SimulationResult run = started().result();
        return new ActivityResult(
                plan.activity(),
                plan.job().resultOf().apply(run),
                Optional.empty(),
                plan.job().workload() instanceof StreamsRun streams ? streams.results() : List.of(),
                started().longestStall(),
                meter.flatMap(ThroughputMeter::before),
                meter.flatMap(started -> started.after(run, changes.withoutStrays(started.job.pathEvents()))));
    }

    private boolean isCompared(List<Expectation> stated) {
        return stated.stream()
                .anyMatch(each -> each.metric().equals(Metric.THROUGHPUT_KEPT)
                        && each.isAbout(plan.activity().name(), ""));
    }

    private Optional<Notice> missingThroughput(ActivityResult result) {
        String lack = result.before().isEmpty()
                ? "before the faults, since it met none a while after its start, or started under one that then ended"
                : "after the faults, since it failed, or ended with its last recovery";
        return result.before().isPresent() && result.after().isPresent()
                ? Optional.empty()
                : Optional.of(new Notice("no-throughput", plan.activity().name() + " has no throughput " + lack));
    }

    private LiveJob started() {
        return Objects.requireNonNull(job);
    }
}
