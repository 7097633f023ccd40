package org.ibtwin.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LidAssignmentTest {
    @Test
    void theAddressedFabricKeepsAllButItsAddresses() {
        FabricBuilder builder = Fabric.builder();
        NodeBuilder leaf = builder.addNode(NodeKind.SWITCH, 1, "leaf", 4).label(2, "front 2");
        LinkRate rate = LinkRate.parse("4xEDR");
        builder.connect(leaf, 2, builder.addNode(NodeKind.ADAPTER, 2, "gpu1 mlx5_1", 1), 1, rate)
                .connect(leaf, 3, builder.addNode(NodeKind.ADAPTER, 3, "gpu1 mlx5_0", 2), 2, rate)
                .measured(leaf, 3, LinkSpec.defaults().withLengthMetres(7));
        Fabric fabric = builder.build();

        Fabric addressed = LidAssignment.complete(fabric).fabric();

        assertThat(addressed)
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*lid")
                .isEqualTo(fabric);
        assertThat(addressed.ports()).containsAll(addressed.hostPorts()).doesNotContainAnyElementsOf(fabric.ports());
        assertThat(addressed.switches().getFirst().ports())
                .extracting(Port::lid)
                .containsOnly(1);
    }

    @Test
    void leavesAValidFabricAlone() {
        Fabric fabric = Star.of("a", "b");

        assertThat(LidAssignment.complete(fabric)).isEqualTo(new LidAssignment(fabric, List.of()));
    }

    @Test
    void givesTheLowestFreeLidsToPortsWhoseLidIsMissingInvalidOrTaken() {
        Star star = new Star();
        for (int lid : new int[] {3, 0, 0xFFFF, 3}) {
            star.adapter("host" + lid).lid(1, lid, 0);
        }
        LidAssignment lids = LidAssignment.complete(star.build());

        assertThat(lids.fabric().endPorts()).map(Port::lid).containsExactly(1, 3, 2, 4, 5);
        assertThat(lids.assigned()).map(Port::lid).containsExactly(2, 4, 5);
    }

    @Test
    void blocksAreAlignedAndNeverOverlap() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            Star star = new Star();
            for (int i = 0; i < 20; i++) {
                star.adapter("host" + i).lid(1, random.nextInt(64), random.nextInt(4));
            }
            LidAssignment lids = round % 2 == 0
                    ? LidAssignment.complete(star.build())
                    : LidAssignment.complete(star.build(), random.nextInt(8));
            List<Port> ports = lids.fabric().endPorts();

            assertThat(ports).allMatch(port -> port.lid() > 0 && port.lid() % port.lidCount() == 0);
            assertThat(ports.stream().flatMapToInt(port -> IntStream.range(port.lid(), port.lid() + port.lidCount())))
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void saysWhenTheSubnetIsFull() {
        Star star = new Star();
        for (int i = 0; i < 192; i++) {
            NodeBuilder far = star.builder.addNode(NodeKind.ADAPTER, i, "far" + i, 1);
            star.builder.connect(star.adapter("near" + i), 2, far, 1, Star.RATE);
        }

        assertThatThrownBy(() -> LidAssignment.complete(star.build(), 7)).hasMessageContaining("lower the LMC");
    }
}
