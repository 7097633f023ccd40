package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.twin.internal.scenario.HostMatching.Wish;
import org.junit.jupiter.api.Test;

class HostMatchingTest {
    @Test
    void jobsGetHostsOfTheirOwnJustWhenHallsConditionHolds() {
        SplittableRandom random = new SplittableRandom(1);
        int matched = 0;
        for (int trial = 0; trial < 2000; trial++) {
            List<Wish> wishes = Stream.generate(() -> new Wish(hosts(random.nextLong()), random.nextInt(1, 5)))
                    .limit(random.nextInt(1, 6))
                    .toList();
            BitSet taken = hosts(1L << random.nextInt(12) | 1L << random.nextInt(6));

            Optional<List<BitSet>> found = HostMatching.of(wishes, taken);

            assertThat(found.isPresent())
                    .as("%s without %s", wishes, taken)
                    .isEqualTo(allSetsHaveEnough(wishes, taken));
            found.ifPresent(hosts -> assertGranted(wishes, taken, hosts));
            matched += found.isPresent() ? 1 : 0;
        }
        assertThat(matched).isBetween(500, 1500);
    }

    private static void assertGranted(List<Wish> wishes, BitSet taken, List<BitSet> hosts) {
        for (int job = 0; job < wishes.size(); job++) {
            assertThat(hosts.get(job).stream())
                    .hasSize(wishes.get(job).hosts())
                    .allMatch(wishes.get(job).pool()::get);
        }
        assertThat(hosts.stream().flatMapToInt(BitSet::stream))
                .doesNotHaveDuplicates()
                .noneMatch(taken::get);
    }

    private static boolean allSetsHaveEnough(List<Wish> wishes, BitSet taken) {
        return IntStream.range(0, 1 << wishes.size()).allMatch(set -> {
            List<Wish> some = hosts(set).stream().mapToObj(wishes::get).toList();
            long free = some.stream()
                    .flatMapToInt(wish -> wish.pool().stream())
                    .filter(host -> !taken.get(host))
                    .distinct()
                    .count();
            return free >= some.stream().mapToInt(Wish::hosts).sum();
        });
    }

    private static BitSet hosts(long bits) {
        return BitSet.valueOf(new long[] {bits & 0xFFF});
    }
}
