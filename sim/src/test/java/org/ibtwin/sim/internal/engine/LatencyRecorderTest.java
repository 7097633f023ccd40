package org.ibtwin.sim.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import org.ibtwin.sim.Latencies;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LatencyRecorderTest {
    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void percentilesAreWithinATenthOfAPercentOfThoseOfTheSortedValues(long seed) {
        Random random = new Random(seed);
        long leastPs = random.nextLong(1L << random.nextInt(40));
        long[] sorted = random.longs(1 + random.nextInt(1 << random.nextInt(13)), 0, 1L << random.nextInt(50))
                .map(ps -> leastPs + ps)
                .toArray();
        LatencyRecorder recorder = new LatencyRecorder();
        Arrays.stream(sorted).forEach(recorder::record);
        Arrays.sort(sorted);

        Latencies summary = recorder.summary();

        assertThat(summary.minPs()).isEqualTo(sorted[0]);
        assertThat(summary.maxPs()).isEqualTo(sorted[sorted.length - 1]);
        assertIsAtPermille(summary.p50Ps(), 500, sorted);
        assertIsAtPermille(summary.p90Ps(), 900, sorted);
        assertIsAtPermille(summary.p99Ps(), 990, sorted);
        assertIsAtPermille(summary.p999Ps(), 999, sorted);
        for (int percent = 1; percent <= 100; percent++) {
            assertIsAtPermille(summary.percentilesPs().get(percent), 10 * percent, sorted);
        }
    }

    private static void assertIsAtPermille(long foundPs, int permille, long[] sorted) {
        long exactPs = sorted[Math.ceilDiv(permille * sorted.length, 1000) - 1];
        assertThat(foundPs).isBetween(exactPs, exactPs + exactPs / 1000);
    }
}
