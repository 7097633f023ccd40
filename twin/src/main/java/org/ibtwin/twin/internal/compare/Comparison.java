package org.ibtwin.twin.internal.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.ibtwin.twin.internal.scenario.ActivityResult;
import org.ibtwin.twin.internal.scenario.Expectation;
import org.ibtwin.twin.internal.scenario.Load;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.Scenario;

/** The same workloads, run on each of several candidates. */
public final class Comparison {
    /** An expectation of the user's that a candidate does not meet. */
    public record Miss(Contender contender, String workload, Expectation.Check check) {}

    private final List<Contender> contenders;
    private final List<List<Score>> scoresByContender = new ArrayList<>();
    private final List<Miss> misses = new ArrayList<>();
    private final Map<Notice, Set<String>> namesByNotice = new LinkedHashMap<>();

    private Comparison(List<Contender> contenders) {
        this.contenders = List.copyOf(contenders);
    }

    /** Refuses, before anything runs, candidates on which the jobs would not be the same. */
    public static Comparison run(List<Contender> contenders, DoubleConsumer progress) {
        JobSize.requireSame(contenders);
        Comparison comparison = new Comparison(contenders);
        for (Contender contender : contenders) {
            int done = comparison.scoresByContender.size();
            comparison.scoresByContender.add(Contender.blame(
                    contender.name(),
                    () -> comparison.score(contender, share -> progress.accept((done + share) / contenders.size()))));
        }
        return comparison;
    }

    public List<Contender> contenders() {
        return contenders;
    }

    /** Returns, for each workload, the score of each candidate. */
    public List<List<Score>> scoresByWorkload() {
        return IntStream.range(0, scoresByContender.getFirst().size())
                .mapToObj(i -> scoresByContender.stream().map(all -> all.get(i)).toList())
                .toList();
    }

    public boolean hasFaults() {
        return !contenders.getFirst().scenarios().getFirst().faults().isEmpty();
    }

    public List<Miss> misses() {
        return List.copyOf(misses);
    }

    /** Returns each once. One that is not true of all candidates says of which. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        namesByNotice.forEach((notice, names) -> notices.add(
                names.size() == contenders.size()
                        ? notice
                        : new Notice(
                                notice.code(),
                                String.join(", ", names) + ": " + notice.message(),
                                notice.isWarning(),
                                notice.items())));
        return notices;
    }

    private List<Score> score(Contender contender, DoubleConsumer progress) {
        List<Score> scores = new ArrayList<>();
        Map<String, OptionalLong> halfRates = new HashMap<>();
        List<List<Notice>> noticesByRun = new ArrayList<>();
        List<Scenario> scenarios = contender.scenarios();
        for (int i = 0; i < scenarios.size(); i++) {
            int done = i;
            Scenario scenario = scenarios.get(i);
            Outcome outcome = scenario.run(share -> progress.accept((done + share) / scenarios.size()));
            noticesByRun.add(outcome.notices());
            for (ActivityResult result : outcome.activities()) {
                // Runs that differ only in their size have one name.
                OptionalLong halfRate =
                        halfRates.computeIfAbsent(result.activity().name(), _ -> halfRate(scenario, result));
                scores.add(new Score(contender, result, halfRate));
            }
            String workload =
                    outcome.activities().size() == 1 ? scores.getLast().label() : "the scenario";
            outcome.checks().stream()
                    .filter(check -> check.isStated() && !check.holds())
                    .forEach(check -> misses.add(new Miss(contender, workload, check)));
        }
        // All workloads get all options, so one is idle only if none of them takes it.
        noticesByRun.stream()
                .flatMap(List::stream)
                .filter(notice -> !notice.code().equals(WorkloadChooser.OPTION_IGNORED)
                        || noticesByRun.stream().allMatch(run -> run.contains(notice)))
                .forEach(notice -> note(contender, notice));
        Caveats.of(contender, scores).forEach(notice -> note(contender, notice));
        return scores;
    }

    private static OptionalLong halfRate(Scenario scenario, ActivityResult result) {
        return result.activity().load() instanceof Load.OfJob load
                ? HalfRate.bytes(
                        load.job(), scenario.fabric().routes(), result.job().rankPorts(), scenario.settings())
                : OptionalLong.empty();
    }

    private void note(Contender contender, Notice notice) {
        namesByNotice.computeIfAbsent(notice, _ -> new LinkedHashSet<>()).add(contender.name());
    }
}
