package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.LoneJob;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobPlan;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.job.LevelNotices;

/**
 * Runs a job just as {@link Job#run} does, and records it. On a {@link Testbed} its figures could differ, since bad links
 * go down there, and the run ends before the wires are quiet.
 */
public final class RecordedJob {
    private static final int PACKET_EVENTS_PER_SLICE = 4096;

    /** Each stands for a whole message. */
    private static final int FLOW_EVENTS_PER_SLICE = 64;

    private RecordedJob() {}

    /** Takes a scenario with this job and nothing else, and answers in its terms. */
    public static Outcome run(Scenario scenario, Job job, Recorder recorder, DoubleConsumer progress) {
        RoutedFabric routed = scenario.fabric();
        SimulationSettings settings = scenario.settings();
        JobPlan plan = job.plan(routed.fabric(), routed.hostPorts(), settings);
        return new LoneJob(routed.routes(), plan.rankPorts(), plan.workload(), settings)
                .run(
                        settings.engine() == SimulationEngine.PACKET ? PACKET_EVENTS_PER_SLICE : FLOW_EVENTS_PER_SLICE,
                        (engine, live) -> {
                            recorder.read(engine, engine.nowPs(), live.fabricBytes(), engine.nextEventPs());
                            progress.accept(plan.workload().shareDone(engine.nowPs(), live.deliveredBytes()));
                        },
                        (engine, live) -> {
                            recorder.end(engine, engine.nowPs(), live.fabricBytes());
                            return outcome(scenario, plan.resultOf(live.result()), live, engine.nowPs());
                        });
    }

    private static Outcome outcome(Scenario scenario, JobResult job, LiveJob live, long endPs) {
        List<ActivityResult> results = List.of(new ActivityResult(
                scenario.activities().getFirst(),
                job,
                Optional.empty(),
                List.of(),
                live.longestStall(),
                Optional.empty(),
                Optional.empty()));
        List<Notice> notices = new ArrayList<>(job.notices());
        notices.addAll(LevelNotices.ofLoneJob(scenario.fabric().routes(), scenario.settings(), job.simulation()));
        return new Outcome(
                endPs,
                results,
                List.of(),
                List.of(),
                Expectation.checkAll(List.of(), results),
                job.simulation().assumptions(),
                notices);
    }
}
