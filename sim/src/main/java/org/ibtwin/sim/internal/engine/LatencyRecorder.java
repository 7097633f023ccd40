package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.ibtwin.sim.Latencies;

/** Collects latencies in constant memory. The least and the greatest are exact, and the rest are within 0.1%. */
final class LatencyRecorder {
    private static final int SIGNIFICANT_DIGITS = 3;
    private static final int PERMILLE = 1000;

    /** The histogram grows past this by itself, but each doubling takes an exception and a copy. */
    private static final long FIRST_RANGE_PS = 200_000_000;

    private final Histogram histogram = new Histogram(FIRST_RANGE_PS, SIGNIFICANT_DIGITS);
    private long minPs = Long.MAX_VALUE;
    private long maxPs;

    // Ranks in step see one latency over and over, which goes into the histogram once it changes.
    private long lastPs;
    private long repeats;

    LatencyRecorder() {
        histogram.setAutoResize(true);
    }

    void record(long latencyPs) {
        if (latencyPs != lastPs) {
            flush();
            lastPs = latencyPs;
        }
        repeats++;
    }

    void add(LatencyRecorder other) {
        other.flush();
        histogram.add(other.histogram);
        minPs = Math.min(minPs, other.minPs);
        maxPs = Math.max(maxPs, other.maxPs);
    }

    long count() {
        return histogram.getTotalCount() + repeats;
    }

    Latencies summary() {
        flush();
        if (count() == 0) {
            return new Latencies(0, 0, 0, 0, 0, 0, List.of());
        }
        long[] byPermille = permilles();
        List<Long> byPercent = new ArrayList<>();
        for (int permille = 0; permille <= PERMILLE; permille += 10) {
            byPercent.add(byPermille[permille]);
        }
        return new Latencies(
                minPs, byPermille[500], byPermille[900], byPermille[990], byPermille[999], maxPs, byPercent);
    }

    private void flush() {
        if (repeats > 0) {
            histogram.recordValueWithCount(lastPs, repeats);
            minPs = Math.min(minPs, lastPs);
            maxPs = Math.max(maxPs, lastPs);
            repeats = 0;
        }
    }

    /** Takes one pass from the least latency on. The histogram's own searches start at zero, once for each answer. */
    private long[] permilles() {
        long[] found = new long[PERMILLE + 1];
        found[0] = minPs;
        long seen = 0;
        int next = 1;
        for (long ps = minPs; next <= PERMILLE; ps = histogram.nextNonEquivalentValue(ps)) {
            seen += histogram.getCountAtValue(ps);
            int end = (int) (PERMILLE * seen / count()) + 1;
            if (end > next) {
                Arrays.fill(found, next, end, Math.min(histogram.highestEquivalentValue(ps), maxPs));
                next = end;
            }
        }
        return found;
    }
}
