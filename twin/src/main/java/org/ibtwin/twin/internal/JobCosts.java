package org.ibtwin.twin.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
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
    private final Map<Link, Long> bytesByLink = new HashMap<>();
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
        before.simulation()
                .ports()
                .forEach(port -> bytesByLink.merge(port.port().link(), port.sentBytes(), Long::sum));
        List<Outcome> open = settleWithoutRuns(outcomes);
        // One that splits the fabric is likely to stop the job, so it must not pass for harmless.
        Set<Failure> splitting = open.stream()
                .filter(outcome -> !outcome.cost().cutOff().isEmpty())
                .map(Outcome::failure)
                .collect(Collectors.toSet());
        List<Failure> others = open.stream()
                .map(Outcome::failure)
                .filter(failure -> !splitting.contains(failure))
                .toList();
        List<Failure> tried = new ArrayList<>(splitting);
        tried.addAll(mostUsed(others, affordableRuns(before, study.fabric())));
        AtomicInteger done = new AtomicInteger();
        tried.parallelStream().forEach(failure -> {
            Supplier<JobResult> run = () -> study.runAfter(failure, job, flows);
            Optional<JobResult> after = splitting.contains(failure)
                    ? WhatIf.acrossParts(run)
                    : Optional.of(run.get()).filter(JobResult::isComplete);
            slowdowns.put(
                    failure,
                    after.map(ended -> (double) ended.completionPs() / before.completionPs())
                            .orElse(STOPS));
            progress.accept((double) done.incrementAndGet() / tried.size());
        });
        if (tried.size() < open.size()) {
            notices.add(new Notice(
                    "job-costs-sampled",
                    "of the " + Listing.count(open.size(), "failure") + " that could slow the job, it was run on the "
                            + tried.size() + " that carry most of its traffic; --fail tries any other"));
        }
    }

    /** Settles the failures that the job's traffic never meets or has no way round, and returns the others. */
    private List<Outcome> settleWithoutRuns(List<Outcome> outcomes) {
        List<Outcome> open = new ArrayList<>();
        for (Outcome outcome : outcomes) {
            if (bytesOver(outcome.failure()) == 0) {
                slowdowns.put(outcome.failure(), 1.0);
            } else if (takesAnOnlyWay(outcome)) {
                slowdowns.put(outcome.failure(), STOPS);
            } else {
                open.add(outcome);
            }
        }
        return open;
    }

    private boolean takesAnOnlyWay(Outcome outcome) {
        Collection<Link> links = outcome.failure().links();
        return links.size() == 1
                ? !outcome.cost().cutOff().isEmpty()
                : links.stream().anyMatch(link -> !link.joinsSwitches() && bytesByLink.getOrDefault(link, 0L) > 0);
    }

    /** Each kind gets its share of the runs, since any switch carries more than a link. */
    private List<Failure> mostUsed(List<Failure> failures, long runs) {
        if (failures.size() <= runs) {
            return failures;
        }
        Map<Failure.Kind, List<Failure>> byKind = failures.stream().collect(Collectors.groupingBy(Failure::kind));
        return byKind.values().stream()
                .flatMap(alike -> alike.stream()
                        .sorted(Comparator.comparingLong(this::bytesOver).reversed())
                        .limit(Math.max(1, runs / byKind.size())))
                .toList();
    }

    private long bytesOver(Failure failure) {
        return failure.links().stream()
                .mapToLong(link -> bytesByLink.getOrDefault(link, 0L))
                .sum();
    }

    private static long affordableRuns(JobResult before, Fabric fabric) {
        long entries = (long) fabric.switches().size() * fabric.endPorts().size();
        return MOST_MESSAGES / (before.simulation().messages() + entries / ENTRIES_PER_MESSAGE + 1);
    }
}
