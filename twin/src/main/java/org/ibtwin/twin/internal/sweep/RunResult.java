package org.ibtwin.twin.internal.sweep;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.Assumption;
import org.ibtwin.twin.internal.scenario.Expectation;
import org.ibtwin.twin.internal.scenario.Figure;
import org.ibtwin.twin.internal.scenario.Outcome;

/**
 * What one {@link Run} observed. It holds nothing of the machine or the moment.
 *
 * @param problems the expectations that do not hold, or else why there is no result
 */
public record RunResult(
        Status status,
        Map<Figure, Double> figures,
        List<String> problems,
        List<Notice> notices,
        List<Assumption> assumptions) {
    public enum Status {
        PASSED,
        /** It ran, and an expectation does not hold. */
        FAILED,
        /** It could not run to its end. */
        ERROR,
        MISSING;

        public boolean hasResult() {
            return this == PASSED || this == FAILED;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static final RunResult MISSING = new RunResult(Status.MISSING, Map.of(), List.of(), List.of(), List.of());

    static RunResult error(String problem) {
        return new RunResult(Status.ERROR, Map.of(), List.of(problem), List.of(), List.of());
    }

    static RunResult of(Outcome outcome, boolean hasFaults, List<Notice> ofFile) {
        List<String> broken = outcome.brokenChecks(hasFaults).stream()
                .map(Expectation.Check::complaint)
                .toList();
        return new RunResult(
                broken.isEmpty() ? Status.PASSED : Status.FAILED,
                Figure.allOf(outcome),
                broken,
                Stream.concat(ofFile.stream(), outcome.notices().stream())
                        .distinct()
                        .toList(),
                outcome.assumptions());
    }
}
