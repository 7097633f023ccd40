package org.ibtwin.sim.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FairSharesTest {
    private static final double ROUNDING = 1e-6;

    private final FairShares shares = new FairShares();
    private int rateChanges;

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @Test
    void whatASlowFlowLeavesGoesToTheOthers() {
        Resource narrow = new Resource(10);
        Resource wide = new Resource(100);
        List<Flow> flows = List.of(add(narrow), add(narrow, wide), add(wide), add(wide));
        shares.settle();
        assertThat(flows).extracting(flow -> flow.rate).containsExactly(5.0, 5.0, 47.5, 47.5);

        shares.remove(flows.getFirst());
        shares.settle();
        assertThat(flows.subList(1, 4)).extracting(flow -> flow.rate).containsExactly(10.0, 45.0, 45.0);
    }

    @Test
    void aChangeReachesOnlyTheFlowsWhoseRatesItChanges() {
        List<Resource> chain =
                Stream.generate(() -> new Resource(12)).limit(1000).toList();
        for (int i = 1; i < chain.size(); i++) {
            add(chain.get(i - 1), chain.get(i));
        }
        shares.settle();
        rateChanges = 0;
        Flow added = add(chain.get(500));
        shares.settle();
        assertThat(added.rate).isCloseTo(4, within(ROUNDING));
        assertThat(rateChanges).isEqualTo(3);
    }

    @Test
    void aFlowThatWasAloneLeavesAllToTheNextAndHearsNoMore() {
        Resource link = new Resource(10);
        Flow gone = add(link);
        shares.remove(gone);
        Flow next = add(link);
        shares.settle();
        assertThat(next.rate).isEqualTo(10);

        shares.remove(next);
        rateChanges = 0;
        shares.setCapacity(link, 4);
        shares.settle();
        assertThat(rateChanges).isZero();

        shares.add(next);
        shares.settle();
        assertThat(next.rate).isEqualTo(4);
    }

    /** Rates are max-min fair if and only if each flow has a full resource on which none is faster. */
    @ParameterizedTest
    @MethodSource("seeds")
    void ratesStayMaxMinFairThroughAnyChanges(long seed) {
        Random random = new Random(seed);
        boolean hasTies = seed % 2 == 0;
        int mostFlows = seed % 3 == 0 ? 4 : 60;
        List<Resource> resources = new ArrayList<>();
        for (int i = 2 + random.nextInt(30); i > 0; i--) {
            resources.add(new Resource(capacity(random, hasTies)));
        }
        List<Flow> flows = new ArrayList<>();
        List<Flow> removed = new ArrayList<>();
        for (int step = 0; step < 200; step++) {
            for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
                Collections.shuffle(resources, random);
                if (random.nextInt(10) == 0) {
                    shares.setCapacity(resources.getFirst(), capacity(random, hasTies));
                } else if (random.nextInt(mostFlows) < flows.size()) {
                    removed.add(flows.remove(random.nextInt(flows.size())));
                    shares.remove(removed.getLast());
                } else if (!removed.isEmpty() && random.nextBoolean()) {
                    flows.add(removed.removeLast());
                    shares.add(flows.getLast());
                } else {
                    List<Flow.Use> uses = resources.stream()
                            .limit(1 + random.nextInt(5))
                            .map(used -> new Flow.Use(used, seed % 4 < 2 ? 1 : 1.0 / (1 << random.nextInt(9))))
                            .toList();
                    Flow flow = new Flow(uses, _ -> {});
                    shares.add(flow);
                    flows.add(flow);
                }
            }
            shares.settle();
            assertThat(resources).allMatch(resource -> load(resource, flows) < resource.capacity * (1 + ROUNDING));
            assertThat(flows).allMatch(flow -> Stream.of(flow.shares).anyMatch(share -> isBottleneck(share, flows)));
        }
    }

    private static double capacity(Random random, boolean hasTies) {
        return hasTies ? 0.05 * (1 + random.nextInt(2)) : 0.001 + random.nextDouble();
    }

    private static boolean isBottleneck(Flow.Share share, List<Flow> flows) {
        return load(share.resource, flows) > share.resource.capacity * (1 - ROUNDING)
                && sharesOf(share.resource, flows)
                        .allMatch(other -> other.flow.rate < share.flow.rate * (1 + ROUNDING));
    }

    private static double load(Resource resource, List<Flow> flows) {
        return sharesOf(resource, flows)
                .mapToDouble(share -> share.weight * share.flow.rate)
                .sum();
    }

    private static Stream<Flow.Share> sharesOf(Resource resource, List<Flow> flows) {
        return flows.stream().flatMap(flow -> Stream.of(flow.shares)).filter(share -> share.resource.equals(resource));
    }

    private Flow add(Resource... resources) {
        Flow flow =
                new Flow(Stream.of(resources).map(used -> new Flow.Use(used, 1)).toList(), _ -> rateChanges++);
        shares.add(flow);
        return flow;
    }
}
