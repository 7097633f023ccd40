package org.ibtwin.routing.internal.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.routing.internal.auto.Shapes.RATE;

import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AutoSafetyTest {
    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyGraphIsSafeOnAnyNumberOfLanes(long seed) {
        Fabric fabric = Shapes.anyGraph(seed);
        Paths.of(fabric).assertDeliveredWithoutCreditLoop();
        Paths.of(fabric, 2 + (int) (seed % 14)).assertDeliveredWithoutCreditLoop();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyTreeIsSafeAndHasShortestPathsOnOneLane(long seed) {
        Fabric tree = Shapes.shuffled(Shapes.anyTree(seed), seed);
        Paths paths = Paths.of(LidAssignment.complete(tree, (int) (seed % 2)).fabric());
        paths.assertDeliveredWithoutCreditLoop();
        assertThat(paths.detours()).isZero();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void damagedFabricsAreSafe(long seed) {
        Fabric whole = seed % 2 == 0 ? Fabrics.fatTree3(4, RATE) : Fabrics.torus(1, RATE, 5, 6);
        Paths.of(Fabrics.damaged(whole, 1 + (int) (seed % 12), seed), 1 + (int) (seed % 3))
                .assertDeliveredWithoutCreditLoop();
    }

    @Test
    void theSameFabricGivesTheSameTables() {
        Fabric fabric = Fabrics.damaged(Fabrics.fatTree3(6, RATE), 5, 1);
        ForwardingTables first = Paths.of(fabric).routes().tables();
        ForwardingTables second = Paths.of(fabric).routes().tables();
        for (int s = 0; s < fabric.switches().size(); s++) {
            assertThat(second.table(s)).isEqualTo(first.table(s));
        }
    }
}
