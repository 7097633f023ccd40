package org.ibtwin.twin.internal.study;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.internal.scenario.ActivityResult;
import org.ibtwin.twin.internal.scenario.Event;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.workload.StreamResult;

/**
 * What one run with one fault observed.
 *
 * @param faultPs 0 if there was none
 * @param marginPs the least that any stream had left to its deadline; absent if there is none, or messages were lost
 * @param tightestStream the one that had it, or that lost the most
 * @param lostMessages those that failed, and those of streams that never arrived
 * @param outagePs for how long traffic stopped, up to the last message that failed; absent if some had not come back by
 *     the end, which holds for any job that lost a message
 * @param delayPs its longest stall, or how much later it ended than with no fault, if that is more
 * @param brokenExpectations those that the scenario states or implies
 * @param notices those of the engine, on how far its figures hold
 */
public record Trial(
        long faultPs,
        OptionalLong marginPs,
        String tightestStream,
        long missedDeadlines,
        long lostMessages,
        long longestStallPs,
        OptionalLong outagePs,
        long completionPs,
        long delayPs,
        List<String> brokenExpectations,
        List<Notice> notices) {

    static final Comparator<Trial> WORST_FIRST = Comparator.comparingLong((Trial trial) -> -trial.lostMessages)
            .thenComparingLong(trial -> trial.marginPs.orElse(Long.MAX_VALUE))
            .thenComparingLong(trial -> -trial.delayPs)
            .thenComparingLong(trial -> -trial.completionPs);

    static Trial withoutFault(Outcome outcome) {
        return of(0, outcome, endPs(outcome));
    }

    static Trial of(long faultPs, Outcome outcome, long usualEndPs) {
        Optional<StreamResult> tightest = outcome.streams().stream()
                .filter(stream -> stream.deadlinePs().isPresent() || stream.lostMessages() > 0)
                .min(Comparator.comparingLong((StreamResult stream) -> -stream.lostMessages())
                        .thenComparingLong(stream -> stream.marginPs().orElse(0)));
        long longestStallPs = outcome.activities().stream()
                .mapToLong(ActivityResult::longestStallPs)
                .max()
                .orElseThrow();
        boolean hasRecovered = outcome.activities().stream().allMatch(Trial::hasRecovered);
        return new Trial(
                faultPs,
                tightest.map(StreamResult::marginPs).orElse(OptionalLong.empty()),
                tightest.map(StreamResult::name).orElse(""),
                outcome.streams().stream()
                        .mapToLong(StreamResult::missedDeadlines)
                        .sum(),
                outcome.activities().stream().mapToLong(Trial::lostMessages).sum(),
                longestStallPs,
                hasRecovered
                        ? OptionalLong.of(Math.max(longestStallPs, lastFailurePs(outcome) - faultPs))
                        : OptionalLong.empty(),
                endPs(outcome),
                Math.max(longestStallPs, hasRecovered ? endPs(outcome) - usualEndPs : 0),
                brokenExpectations(outcome, faultPs > 0),
                outcome.activities().stream()
                        .flatMap(result -> result.job().simulation().notices().stream())
                        .distinct()
                        .toList());
    }

    public boolean hasPassed() {
        return brokenExpectations.isEmpty();
    }

    private static long endPs(Outcome outcome) {
        return outcome.activities().stream()
                .mapToLong(ActivityResult::endPs)
                .max()
                .orElseThrow();
    }

    private static List<String> brokenExpectations(Outcome outcome, boolean hasFault) {
        return outcome.brokenChecks(hasFault).stream()
                .map(check -> check.expectation().toString())
                .toList();
    }

    private static boolean hasRecovered(ActivityResult result) {
        return result.streams().isEmpty()
                ? result.job().isComplete()
                : result.streams().stream().allMatch(stream -> stream.deadChannels() == 0);
    }

    private static long lastFailurePs(Outcome outcome) {
        return outcome.timeline().stream()
                .filter(event -> event.kind() == Event.Kind.FAILURE)
                .mapToLong(Event::lastPs)
                .max()
                .orElse(0);
    }

    private static long lostMessages(ActivityResult result) {
        return Math.max(
                result.job().simulation().failedMessages(),
                result.streams().stream().mapToLong(StreamResult::lostMessages).sum());
    }
}
