package org.ibtwin.routing.score;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.SampleTables;
import org.ibtwin.routing.trace.Outcome;
import org.ibtwin.routing.trace.Trace;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScorerTest {
    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @Test
    void oneSwitchGivesEachHostItsWholeLinkEvenIfOneIsLeftOver() {
        Scorer scorer = new Scorer(SampleTables.shortest(Fabrics.oneSwitch(5, "4xEDR"), 1));

        assertThat(scorer.bandwidth()).isEqualTo(new Bandwidth(1, 100));
        assertThat(scorer.channelLoads().busiest()).isEmpty();
        assertThat(scorer.worstShiftLoad()).isZero();
    }

    @Test
    void twoPairsOfHostsShareASlowCableInTwoOfThreePairings() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.connect(sketch.addSwitch("left", 4, 2), sketch.addSwitch("right", 4, 2), "4xQDR");

        Bandwidth bandwidth = new Scorer(SampleTables.shortest(sketch.build(), 1)).bandwidth(20_000, 1);

        assertThat(bandwidth.effectiveBisection()).isCloseTo((1 + 0.5 + 0.5) / 3, within(0.01));
        assertThat(bandwidth.gbpsPerHost()).isCloseTo((100 + 16 + 16) / 3.0, within(1.0));
    }

    @Test
    void undeliveredFlowsGetNothing() {
        Scorer scorer = new Scorer(
                ForwardingTables.builder(Fabrics.fatTree2(4, "4xEDR")).build());

        assertThat(scorer.bandwidth()).isEqualTo(new Bandwidth(0, 0));
    }

    @Test
    void aLoneHostHasNoBandwidth() {
        Scorer scorer = new Scorer(SampleTables.shortest(Fabrics.oneSwitch(1, "4xEDR"), 1));

        assertThatThrownBy(scorer::bandwidth).isInstanceOf(InputException.class).hasMessageContaining("two host ports");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void loadsAgreeWithWalkingEveryPair(long seed) {
        Fabric fabric = Fabrics.random(seed);
        ForwardingTables tables = SampleTables.spoiled(SampleTables.shortest(fabric, seed), (int) seed, seed);
        Map<Port, Integer> total = new HashMap<>();
        int worstShift = 0;
        for (int shift = 1; shift < fabric.hostPorts().size(); shift++) {
            for (var load : shiftLoads(tables, shift).entrySet()) {
                total.merge(load.getKey(), load.getValue(), Integer::sum);
                worstShift = Math.max(worstShift, load.getValue());
            }
        }

        Scorer scorer = new Scorer(tables);
        ChannelLoads loads = scorer.channelLoads();

        assertThat(scorer.worstShiftLoad()).isEqualTo(worstShift);
        assertThat(fabric.ports()).allMatch(port -> loads.hostPairs(port) == total.getOrDefault(port, 0));
        assertThat(loads.busiest().map(loads::hostPairs).orElse(0L))
                .isEqualTo(loads.forwardingIndex())
                .isEqualTo(total.values().stream().mapToLong(n -> n).max().orElse(0));
    }

    private static Map<Port, Integer> shiftLoads(ForwardingTables tables, int shift) {
        List<Port> hosts = tables.fabric().hostPorts().stream()
                .sorted(Comparator.comparingInt(host -> host.peer().index()))
                .toList();
        Map<Port, Integer> loads = new HashMap<>();
        for (int i = 0; i < hosts.size(); i++) {
            int lid = hosts.get((i + shift) % hosts.size()).lid();
            Trace trace = Trace.of(Routes.onOneLane(tables), hosts.get(i), lid);
            trace.hops().stream()
                    .filter(hop ->
                            trace.outcome() == Outcome.DELIVERED && hop.link().joinsSwitches())
                    .forEach(hop -> loads.merge(hop.out(), 1, Integer::sum));
        }
        return loads;
    }
}
