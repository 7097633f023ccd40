package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.health.internal.history.Increase;
import org.ibtwin.health.internal.history.Interval;

/**
 * By how much a port's counters rose while they were watched.
 *
 * @param intervals from reading to reading, in order; there is at least one
 * @param isTimed whether their times are real, and do not just give the order
 */
record Rise(Counters counters, List<Interval> intervals, boolean isTimed) {
    static Optional<Rise> of(List<Interval> intervals, boolean isTimed) {
        Counters.Builder counters = Counters.builder();
        for (PortCounter counter : PortCounter.values()) {
            Interval.total(intervals, counter).ifPresent(sum -> counters.add(counter, sum.amount(), false));
        }
        return intervals.isEmpty() ? Optional.empty() : Optional.of(new Rise(counters.build(), intervals, isTimed));
    }

    /** Returns the errors that a port has counted itself. One error often shows in two counters. */
    static long errors(Interval interval) {
        return Math.max(amount(interval, SYMBOL_ERRORS), amount(interval, RCV_ERRORS));
    }

    static long amount(Interval interval, PortCounter counter) {
        return interval.of(counter).map(Increase::amount).orElse(0L);
    }

    /** Tells whether the counters started again from zero, as they do when their node restarts. */
    boolean wasCleared() {
        return intervals.stream().anyMatch(interval -> interval.reset() != Interval.Reset.NONE);
    }

    boolean hasErrors() {
        return counters.get(SYMBOL_ERRORS).orElse(0) > 0
                || counters.get(RCV_ERRORS).orElse(0) > 0;
    }

    /** Tells whether the counter may have risen by more, since it was reset or got stuck. */
    boolean isAtLeast(PortCounter counter) {
        return Interval.total(intervals, counter).filter(Increase::isAtLeast).isPresent();
    }

    Instant since() {
        return intervals.getFirst().since();
    }

    Instant until() {
        return intervals.getLast().until();
    }

    OptionalDouble seconds() {
        return isTimed
                ? OptionalDouble.of(Duration.between(since(), until()).toMillis() / 1e3)
                : OptionalDouble.empty();
    }

    /** Returns the intervals in which something was counted, or none if the times are not real. */
    List<Interval> when(ToLongFunction<Interval> count) {
        return isTimed
                ? intervals.stream()
                        .filter(interval -> count.applyAsLong(interval) > 0)
                        .toList()
                : List.of();
    }

    /** Returns the stretch up to the end in which errors came fastest, of those that have this many. */
    Optional<Rise> worstTail(long fewestErrors) {
        int worst = intervals.size();
        double worstRate = 0;
        long errors = 0;
        for (int first = intervals.size() - 1; isTimed && first >= 0; first--) {
            errors += errors(intervals.get(first));
            long millis =
                    Duration.between(intervals.get(first).since(), until()).toMillis();
            if (errors >= fewestErrors && millis > 0 && (double) errors / millis >= worstRate) {
                worstRate = (double) errors / millis;
                worst = first;
            }
        }
        return of(intervals.subList(worst, intervals.size()), isTimed);
    }

    /** Takes the errors of each interval to be spread evenly over it. */
    double errorsPerHour(Instant from, Instant to) {
        double errors = 0;
        for (Interval interval : intervals) {
            long start = interval.since().toEpochMilli();
            long end = interval.until().toEpochMilli();
            double overlap = Math.min(end, to.toEpochMilli()) - Math.max(start, from.toEpochMilli());
            errors += overlap > 0 ? errors(interval) * overlap / (end - start) : 0;
        }
        return errors
                * Duration.ofHours(1).toMillis()
                / Math.max(1, Duration.between(from, to).toMillis());
    }
}
