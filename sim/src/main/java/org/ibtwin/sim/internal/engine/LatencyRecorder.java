package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.ibtwin.sim.Latencies;

/** Collects latencies in constant memory. The least and the greatest are exact, and the rest are within 0.1%. */
final class LatencyRecorder {
    private static final int SIGNIFICANT_DIGITS = 3;

    private final Histogram histogram = new Histogram(SIGNIFICANT_DIGITS);
    private long minPs = Long.MAX_VALUE;
    private long maxPs;

    void record(long latencyPs) {
        histogram.recordValue(latencyPs);
        minPs = Math.min(minPs, latencyPs);
        maxPs = Math.max(maxPs, latencyPs);
    }

    void add(LatencyRecorder other) {
        histogram.add(other.histogram);
        minPs = Math.min(minPs, other.minPs);
        maxPs = Math.max(maxPs, other.maxPs);
    }

    long count() {
        return histogram.getTotalCount();
    }

    Latencies summary() {
        if (count() == 0) {
            return new Latencies(0, 0, 0, 0, 0, 0, List.of());
        }
        return new Latencies(
                minPs, percentile(50), percentile(90), percentile(99), percentile(99.9), maxPs, wholePercentiles());
    }

    /** Takes one pass, where asking for each would take a hundred. */
    private List<Long> wholePercentiles() {
        List<Long> found = new ArrayList<>(List.of(minPs));
        for (HistogramIterationValue step : histogram.recordedValues()) {
            while (found.size() <= 100 && 100 * step.getTotalCountToThisValue() >= found.size() * count()) {
                found.add(Math.clamp(step.getValueIteratedTo(), minPs, maxPs));
            }
        }
        return found;
    }

    private long percentile(double percent) {
        return Math.clamp(histogram.getValueAtPercentile(percent), minPs, maxPs);
    }
}
