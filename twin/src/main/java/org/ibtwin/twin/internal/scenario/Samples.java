package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A bounded number of readings from a run whose length is not known. They are spread evenly over time and delivered
 * bytes together, since a run may move all its data in a millisecond and wait a hundred for a timeout.
 */
final class Samples<T> {
    /** The size of the whole run: all of the time, and all of the bytes. */
    private static final double WHOLE = 2;

    /** In a shorter step, one packet more or less would show as a rate that no link has. */
    private static final long SHORTEST_STEP_PS = 2_000_000;

    /** @param isAtFault whether a fault begins or ends here, which no step should hide */
    record Sample<T>(long timePs, long bytes, boolean isAtFault, T reading) {}

    private final int mostSteps;
    private final List<Sample<T>> kept = new ArrayList<>();

    Samples(int mostSteps, T atStart) {
        this.mostSteps = mostSteps;
        kept.add(new Sample<>(0, 0, false, atStart));
    }

    /** Takes a reading only if the run has moved on enough, or is at a fault. */
    void offer(long timePs, long bytes, boolean isAtFault, Supplier<T> reading) {
        Sample<T> last = kept.getLast();
        boolean hasMovedOn = timePs - last.timePs >= SHORTEST_STEP_PS
                && size(last, timePs, bytes, timePs, bytes) >= WHOLE / mostSteps;
        if (isAtFault || hasMovedOn) {
            add(new Sample<>(timePs, bytes, isAtFault, reading.get()));
        }
    }

    /** Ends with the last reading, and returns what each pair of neighbours comes to. */
    <S> List<S> steps(Sample<T> last, BiFunction<Sample<T>, Sample<T>, S> between) {
        add(last);
        return IntStream.range(1, kept.size())
                .mapToObj(i -> between.apply(kept.get(i - 1), kept.get(i)))
                .toList();
    }

    private void add(Sample<T> sample) {
        Sample<T> last = kept.getLast();
        long leastPs = last.isAtFault ? 1 : SHORTEST_STEP_PS;
        if (kept.size() > 1 && sample.timePs - last.timePs < leastPs) {
            kept.removeLast();
        }
        if (sample.timePs > kept.getLast().timePs) {
            kept.add(sample);
        }
        if (kept.size() > mostSteps + 1) {
            int leastMissed = IntStream.range(1, kept.size() - 1)
                    .boxed()
                    .min(Comparator.comparingDouble(this::lossWithout))
                    .orElseThrow();
            kept.remove(leastMissed);
        }
    }

    private double lossWithout(int index) {
        Sample<T> next = kept.get(index + 1);
        return size(kept.get(index - 1), next.timePs, next.bytes, kept.getLast().timePs, kept.getLast().bytes)
                + (kept.get(index).isAtFault ? WHOLE : 0);
    }

    private static double size(Sample<?> from, long toPs, long toBytes, long wholePs, long wholeBytes) {
        return (double) (toPs - from.timePs) / Math.max(1, wholePs)
                + (double) (toBytes - from.bytes) / Math.max(1, wholeBytes);
    }
}
