package org.ibtwin.twin.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.internal.WhatIf.Outcome;

/** By how much each failure slows one job down once its routes are repaired, by the flow engine. */
public final class JobCosts {
    /** The slowdown of a job that loses a rank, or otherwise cannot finish. */
    public static final double STOPS = Double.POSITIVE_INFINITY;

    /** How many messages all runs together may have. A count, unlike a time, gives the same result on any machine. */
    private static final long MOST_MESSAGES = 10_000_000;

    /** To repair so many table entries takes about as long as to simulate one message. */
    private static final int ENTRIES_PER_MESSAGE = 10;

    private final Map<Failure, Double> slowdowns = new ConcurrentHashMap<>();
    private final List<Notice> notices = new ArrayList<>();

    private JobCosts() {}

    public static JobCosts none() {
        return new JobCosts();
    }

    /** Where the flow engine refuses the run, there are no costs, and a notice says why. */
    public static JobCosts of(
            WhatIf study, List<Outcome> outcomes, Job job, SimulationSettings settings, DoubleConsumer progress) {
        JobCosts costs = new JobCosts();
        SimulationSettings flows = settings.withEngine(SimulationEngine.FLOW);
        try {
            costs.measure(study, outcomes, job, flows, progress);
        } catch (InputException refusal) {
            costs.slowdowns.clear();
            costs.notices.add(
                    new Notice("no-job-costs", "only one failure is tried on the job: " + refusal.getMessage()));
        }
        return costs;
    }

    public boolean isEmpty() {
        return slowdowns.isEmpty();
    }

    /** Returns the job's time after a failure over its time before, or {@link #STOPS}, or none if it was not tried. */
    public OptionalDouble slowdown(Failure failure) {
        Double slowdown = slowdowns.get(failure);
        return slowdown == null ? OptionalDouble.empty() : OptionalDouble.of(slowdown);
    }

    /** Puts what costs the job most first, and otherwise keeps the order. What was not tried counts as harmless. */
    public List<Outcome> rank(List<Outcome> outcomes) {
        return outcomes.stream()
                .sorted(Comparator.comparingDouble(
                                (Outcome each) -> slowdown(each.failure()).orElse(1))
                        .reversed())
                .toList();
    }

    public List<Notice> notices() {
        return notices;
    }

    private void measure(
            WhatIf study, List<Outcome> outcomes, Job job, SimulationSettings flows, DoubleConsumer progress) {
        JobResult before = study.runIntact(job, flows);
        if (!before.isComplete() || before.completionPs() == 0) {
            return;
        }
        JobTraffic traffic = new JobTraffic(before);
        List<Outcome> open = settleWithoutRuns(outcomes, traffic);
        // One that splits the fabric is likely to stop the job, so it must not pass for harmless.
        List<Failure> tried = new ArrayList<>();
        List<Failure> others = new ArrayList<>();
        open.forEach(outcome -> (outcome.cost().cutOff().isEmpty() ? others : tried).add(outcome.failure()));
        tried.addAll(mostUsed(others, affordableRuns(before, study.fabric()), traffic));
        AtomicInteger done = new AtomicInteger();
        tried.parallelStream().forEach(failure -> {
            slowdowns.put(failure, slowdownAfter(study, failure, job, flows, before));
            progress.accept((double) done.incrementAndGet() / tried.size());
        });
        if (tried.size() < open.size()) {
            notices.add(new Notice(
                    "job-costs-sampled",
                    "of the " + Listing.count(open.size(), "failure") + " that could slow the job, it was run on the "
                            + tried.size() + " that carry most of its traffic; --fail tries any other"));
        }
    }

    /** Takes a failure that unplugs no rank. */
    static double slowdownAfter(WhatIf study, Failure failure, Job job, SimulationSettings settings, JobResult before) {
        return study.runWithout(JobTraffic.betweenSwitches(failure), job, study.hostPorts(), settings, _ -> {})
                .filter(JobResult::isComplete)
                .map(after -> (double) after.completionPs() / before.completionPs())
                .orElse(STOPS);
    }

    /** Settles the failures that the job's traffic never meets or has no way round, and returns the others. */
    private List<Outcome> settleWithoutRuns(List<Outcome> outcomes, JobTraffic traffic) {
        List<Outcome> open = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            Failure failure = outcome.failure();
            boolean isBridge =
                    failure.links().size() == 1 && !outcome.cost().cutOff().isEmpty();
            if (traffic.bytesOver(failure) == 0) {
                slowdowns.put(failure, 1.0);
            } else if (isBridge || traffic.unplugsARank(failure)) {
                slowdowns.put(failure, STOPS);
            } else {
                open.add(outcome);
            }
        }
        return open;
    }

    /** Each kind gets its share of the runs, since any switch carries more than a link. */
    private static List<Failure> mostUsed(List<Failure> failures, long runs, JobTraffic traffic) {
        if (failures.size() <= runs) {
            return failures;
        }
        Map<Failure.Kind, List<Failure>> byKind = failures.stream().collect(Collectors.groupingBy(Failure::kind));
        return byKind.values().stream()
                .flatMap(alike -> alike.stream()
                        .sorted(Comparator.<Failure>comparingLong(traffic::bytesOver)
                                .reversed())
                        .limit(Math.max(1, runs / byKind.size())))
                .toList();
    }

    private static long affordableRuns(JobResult before, Fabric fabric) {
        long entries = (long) fabric.switches().size() * fabric.endPorts().size();
        return MOST_MESSAGES / (before.simulation().messages() + entries / ENTRIES_PER_MESSAGE + 1);
    }
}
