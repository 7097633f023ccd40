package org.ibtwin.twin.internal.study;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.Assumption;
import org.ibtwin.twin.internal.RunNotices;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Suspect;

/**
 * A scenario, run once with no fault and then with each single fault at several moments. It observes, and bounds nothing.
 *
 * @param ranked worst first
 */
public record FaultStudy(
        Trial healthy, List<Long> momentsPs, List<Verdict> ranked, List<Assumption> assumptions, List<Notice> notices) {
    public static final int MOST_MOMENTS = 100;

    /** Runs on all cores, or on as many as the scenario's settings allow. */
    public static FaultStudy of(Scenario scenario, List<Suspect> suspects, int moments, DoubleConsumer progress) {
        Scenario bare = scenario.withFaults(List.of());
        Outcome baseline = bare.check();
        Trial healthy = Trial.withoutFault(baseline);
        List<Long> momentsPs = Moments.of(baseline, moments);
        Set<Link> used = usedLinks(baseline);
        Scenario single = bare.withSettings(bare.settings().withThreads(1));
        AtomicInteger done = new AtomicInteger();
        Function<Suspect, Verdict> judge = suspect -> {
            // What carries no packet can only matter through the manager, and then the moment makes little difference.
            boolean isIdle = suspect.kind() != Suspect.Kind.GIVEN && Collections.disjoint(suspect.links(), used);
            List<Long> tried = isIdle ? momentsPs.subList(0, 1) : momentsPs;
            Verdict verdict = new Verdict(
                    suspect,
                    tried.stream()
                            .map(atPs -> trial(single, suspect, atPs, healthy))
                            .toList());
            progress.accept((double) done.incrementAndGet() / suspects.size());
            return verdict;
        };
        int threads = scenario.settings().threads().orElse(Runtime.getRuntime().availableProcessors());
        try (ForkJoinPool pool = new ForkJoinPool(threads)) {
            List<Verdict> ranked = pool.submit(() -> suspects.parallelStream()
                            .map(judge)
                            .sorted(Verdict.WORST_FIRST)
                            .toList())
                    .join();
            return new FaultStudy(
                    healthy, momentsPs, ranked, baseline.assumptions(), notices(scenario, baseline, ranked));
        }
    }

    public boolean hasPassed() {
        return healthy.hasPassed() && ranked.stream().allMatch(Verdict::hasPassed);
    }

    private static Trial trial(Scenario scenario, Suspect suspect, long atPs, Trial healthy) {
        return Trial.of(
                atPs, scenario.withFaults(List.of(suspect.fault().at(atPs))).check(), healthy.completionPs());
    }

    private static Set<Link> usedLinks(Outcome outcome) {
        return outcome.activities().getFirst().job().simulation().ports().stream()
                .filter(traffic -> traffic.sentPackets() > 0)
                .map(traffic -> traffic.port().link())
                .collect(Collectors.toSet());
    }

    private static List<Notice> notices(Scenario scenario, Outcome baseline, List<Verdict> ranked) {
        RunNotices ofRuns = new RunNotices();
        ofRuns.add(baseline.notices());
        ranked.forEach(verdict -> ofRuns.add(verdict.worst().notices()));
        List<Notice> notices = new ArrayList<>(ofRuns.all());
        if (!scenario.faults().isEmpty()) {
            notices.add(new Notice(
                            "own-faults-left-out",
                            "each run has one fault alone, and not the scenario's own: "
                                    + Listing.of(scenario.faults(), 3))
                    .withItems(scenario.faults()));
        }
        return notices;
    }
}
