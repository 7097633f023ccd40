package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.twin.internal.scenario.HostMatching.Wish;
import org.junit.jupiter.api.Test;

class HostMatchingTest {
    /** By Hall's theorem, what the jobs lack is the most by which the pools of any set of them fall short. */
    @Test
    void jobsGetHostsWheneverTheyFitAndNoMoreOfTheSparedOnesThanTheyLackElsewhere() {
        SplittableRandom random = new SplittableRandom(1);
        int matched = 0;
        for (int trial = 0; trial < 2000; trial++) {
            List<Wish> wishes = Stream.generate(() -> new Wish(hosts(random.nextLong()), random.nextInt(1, 5)))
                    .limit(random.nextInt(1, 6))
                    .toList();
            BitSet taken = hosts(1L << random.nextInt(12) | 1L << random.nextInt(6));
            BitSet spared = hosts(random.nextLong());

            BitSet found = HostMatching.hostsFor(wishes, taken, spared).orElse(null);

            assertThat(found != null)
                    .as("%s without %s", wishes, taken)
                    .isEqualTo(lack(wishes, host -> !taken.get(host)) == 0);
            if (found != null) {
                matched++;
                assertThat(lack(wishes, found::get)).isZero();
                assertThat(found.stream())
                        .hasSize(wishes.stream().mapToInt(Wish::hosts).sum())
                        .noneMatch(taken::get);
                assertThat(found.stream().filter(spared::get).count())
                        .isEqualTo(lack(wishes, host -> !taken.get(host) && !spared.get(host)));
            }
        }
        assertThat(matched).isBetween(500, 1500);
    }

    private static long lack(List<Wish> wishes, IntPredicate isFree) {
        return IntStream.range(0, 1 << wishes.size())
                .mapToObj(set -> hosts(set).stream().mapToObj(wishes::get).toList())
                .mapToLong(some -> some.stream().mapToInt(Wish::hosts).sum()
                        - some.stream()
                                .flatMapToInt(wish -> wish.pool().stream())
                                .filter(isFree)
                                .distinct()
                                .count())
                .max()
                .orElseThrow();
    }

    private static BitSet hosts(long bits) {
        return BitSet.valueOf(new long[] {bits & 0xFFF});
    }
}
