package org.ibtwin.twin.internal.sweep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.Assumption;
import org.ibtwin.twin.internal.scenario.AssumptionRows;
import org.ibtwin.twin.internal.scenario.Figure;
import org.jspecify.annotations.Nullable;

/** Gathers the notices and assumptions of many runs, so that each kind is told once. */
final class Remarks {
    private final Map<Kind, Tally> byKind = new LinkedHashMap<>();
    private final AssumptionRows assumptions = new AssumptionRows();
    private final Set<String> ids = new HashSet<>();
    private @Nullable Run repeated;
    private int runs;

    /** The wording may differ between runs. Within one run, a second notice of a code is about something else. */
    private record Kind(String code, boolean isWarning, int nthOfCode) {}

    private record Tally(Notice first, Run run, int runs) {}

    void add(Run run, RunResult result) {
        runs += result.status().hasResult() ? 1 : 0;
        if (!ids.add(run.id())) {
            repeated = run;
        }
        result.assumptions().forEach(assumptions::add);
        Map<String, Integer> counts = new HashMap<>();
        for (Notice notice : new LinkedHashSet<>(result.notices())) {
            byKind.merge(
                    new Kind(notice.code(), notice.isWarning(), counts.merge(notice.code(), 1, Integer::sum)),
                    new Tally(notice, run, 1),
                    (old, _) -> new Tally(old.first, old.run, old.runs + 1));
        }
    }

    List<Assumption> assumptions() {
        return assumptions.toList();
    }

    List<Notice> notices(List<Summary.Point> points, List<Figure> asked, List<Figure> yielded) {
        List<Notice> notices =
                new ArrayList<>(byKind.values().stream().map(this::told).toList());
        if (repeated != null) {
            notices.add(Notice.warning(
                    "same-inputs",
                    "some runs have the very inputs of others, such as " + repeated
                            + "; check whether one axis undoes another"));
        }
        if (repeated == null && valuesChangeNothing(points)) {
            notices.add(new Notice(
                    "axes-change-nothing",
                    "all values gave the same figures; check whether another key of the scenario outranks the axes"));
        }
        if (seedsChangeNothing(points)) {
            notices.add(
                    new Notice(
                            "seeds-change-nothing",
                            "all seeds gave the same figures, so intervals of no width say nothing of a real fabric's spread; unless a workload has a seed of its own, one is enough here"));
        }
        asked.stream()
                .filter(figure -> runs > 0 && !yielded.contains(figure))
                .forEach(figure -> notices.add(
                        new Notice("no-such-figure", "no run yielded '" + figure + "'; check it under 'metrics:'")));
        return notices;
    }

    private Notice told(Tally tally) {
        String where = "in " + tally.runs + " of " + Listing.count(runs, "run") + ", as with " + tally.run + ": ";
        return new Notice(
                tally.first.code(), where + tally.first.message(), tally.first.isWarning(), tally.first.items());
    }

    private static boolean valuesChangeNothing(List<Summary.Point> points) {
        return points.stream().map(Summary.Point::labels).distinct().count() > 1
                && points.stream().noneMatch(point -> point.estimates().isEmpty())
                && points.stream()
                                .map(point -> List.of(point.failure(), point.estimates()))
                                .distinct()
                                .count()
                        == points.stream()
                                .map(Summary.Point::failure)
                                .distinct()
                                .count();
    }

    private static boolean seedsChangeNothing(List<Summary.Point> points) {
        List<Estimate> ofSeveral = points.stream()
                .flatMap(point -> point.estimates().values().stream())
                .filter(estimate -> estimate.runs() > 1)
                .toList();
        return !ofSeveral.isEmpty() && ofSeveral.stream().allMatch(estimate -> estimate.min() == estimate.max());
    }
}
