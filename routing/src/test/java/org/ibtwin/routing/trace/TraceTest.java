package org.ibtwin.routing.trace;

import static org.assertj.core.api.Assertions.assertThat;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.SampleTables;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceTest {
    private final Fabric fabric = twoSwitches();
    private final ForwardingTables tables = SampleTables.shortest(fabric, 1);
    private final Port first = fabric.hostPorts().getFirst();
    private final Port last = fabric.hostPorts().getLast();

    @Test
    void listsEachLinkWithItsLane() {
        Trace trace = Trace.of(new Routes(tables, 3, (_, _) -> 2), first, last.lid());

        assertThat(trace.hops())
                .map(hop -> hop.out() + " > " + hop.in() + " on " + hop.virtualLane())
                .containsExactly(first + " > left:1 on 2", "left:2 > right:3 on 2", "right:2 > " + last + " on 2");
    }

    @ParameterizedTest
    @CsvSource({
        "2, DELIVERED, 3",
        "1, MISDELIVERED, 3",
        "0, MISDELIVERED, 2",
        "3, LOOP, 3",
        "4, DEAD_PORT, 2",
        "5, NO_SUCH_PORT, 2",
        "255, NO_ENTRY, 2"
    })
    void theLastEntryDecidesTheOutcome(int entry, Outcome outcome, int hops) {
        ForwardingTables changed =
                SampleTables.copy(tables, fabric).set(1, last.lid(), entry).build();

        Trace trace = Trace.of(Routes.onOneLane(changed), first, last.lid());

        assertThat(trace.outcome()).isEqualTo(outcome);
        assertThat(trace.hops()).hasSize(hops);
    }

    @Test
    void aPacketToItsOwnPortCrossesNoLink() {
        Trace trace = Trace.of(Routes.onOneLane(tables), first, first.lid());

        assertThat(trace.outcome()).isEqualTo(Outcome.DELIVERED);
        assertThat(trace.lastNode()).isEqualTo(first.node());
    }

    private static Fabric twoSwitches() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.connect(sketch.addSwitch("left", 4, 1), sketch.addSwitch("right", 4, 2));
        return sketch.build();
    }
}
