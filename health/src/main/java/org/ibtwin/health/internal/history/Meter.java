package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.jspecify.annotations.Nullable;

/** Turns one port's readings by one tool into intervals. All rules for resets and saturation are here. */
public final class Meter {
    private static final List<PortCounter> COUNTERS = List.of(PortCounter.values());
    private static final Set<PortCounter> TRAFFIC = EnumSet.of(
            PortCounter.XMIT_DATA_WORDS, PortCounter.RCV_DATA_WORDS, PortCounter.XMIT_PACKETS, PortCounter.RCV_PACKETS);

    public record Sample(Instant time, Counters counters) {
        long value(PortCounter counter) {
            return counters.get(counter).orElseThrow();
        }
    }

    /** The interval up to one of a port's samples. A week has millions of increases, so each is worked out when asked for. */
    private static final class Step implements Interval {
        private final List<Sample> samples;
        private final int end;
        private final Reset reset;

        Step(List<Sample> samples, int end) {
            this.samples = samples;
            this.end = end;
            this.reset = findReset();
        }

        @Override
        public Instant since() {
            return samples.get(end - 1).time;
        }

        @Override
        public Instant until() {
            return samples.get(end).time;
        }

        @Override
        public Reset reset() {
            return reset;
        }

        @Override
        public Optional<Increase> of(PortCounter counter) {
            Sample before = before(counter);
            return before == null ? Optional.empty() : Optional.of(increase(counter, before, samples.get(end), reset));
        }

        boolean comparesAnything() {
            return COUNTERS.stream().anyMatch(counter -> before(counter) != null);
        }

        private Reset findReset() {
            Reset found = Reset.NONE;
            for (PortCounter counter : COUNTERS) {
                Sample before = before(counter);
                if (before != null && hasFallen(counter, before, samples.get(end))) {
                    if (TRAFFIC.contains(counter)) {
                        return Reset.RESTARTED;
                    }
                    found = Reset.CLEARED;
                }
            }
            return found;
        }

        /** Returns the last earlier sample with this counter, if the one at the end has it too. */
        private @Nullable Sample before(PortCounter counter) {
            if (samples.get(end).counters.has(counter)) {
                for (int i = end - 1; i >= 0; i--) {
                    if (samples.get(i).counters.has(counter)) {
                        return samples.get(i);
                    }
                }
            }
            return null;
        }
    }

    private Meter() {}

    /** The samples may come in any order. Of those with one time, the first counts. */
    public static List<Interval> intervals(List<Sample> samples) {
        List<Sample> kept = new ArrayList<>();
        for (Sample sample :
                samples.stream().sorted(Comparator.comparing(Sample::time)).toList()) {
            if (!sample.counters.isEmpty()
                    && (kept.isEmpty() || !kept.getLast().time.equals(sample.time))) {
                kept.add(sample);
            }
        }
        return IntStream.range(1, kept.size())
                .mapToObj(end -> new Step(kept, end))
                .filter(Step::comparesAnything)
                .map(Interval.class::cast)
                .toList();
    }

    /** A counter that is stuck below an earlier value is a narrower one than was read then. */
    private static boolean hasFallen(PortCounter counter, Sample before, Sample now) {
        return now.value(counter) < before.value(counter) && !now.counters.isSaturated(counter);
    }

    /** A counter that did not fall with the others may have been reset too, and have passed its old value since. */
    private static Increase increase(PortCounter counter, Sample before, Sample now, Interval.Reset reset) {
        double seconds = (now.time.toEpochMilli() - before.time.toEpochMilli()) / 1e3;
        if (hasFallen(counter, before, now)) {
            return new Increase(now.value(counter), seconds, true);
        }
        if (before.counters.isSaturated(counter)) {
            return new Increase(0, seconds, true);
        }
        boolean mayBeReset =
                TRAFFIC.contains(counter) ? reset == Interval.Reset.RESTARTED : reset != Interval.Reset.NONE;
        long amount = Math.max(0, now.value(counter) - before.value(counter));
        return new Increase(amount, seconds, mayBeReset || now.counters.isSaturated(counter));
    }
}
