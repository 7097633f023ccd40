package org.ibtwin.routing.multicast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.fabric.MulticastTables.FIRST_LID;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.MulticastTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MulticastRouterTest {
    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPacketOfAnyMemberReachesEachOtherMemberOnce(long seed) {
        Fabric fabric = Fabrics.random(seed);
        List<Port> ports = new ArrayList<>(fabric.endPorts());
        Collections.shuffle(ports, new Random(seed));
        List<Port> members = ports.subList(0, ports.size() / 2);

        MulticastTables tables = MulticastRouter.route(fabric, Map.of(FIRST_LID, members));

        for (Port sender : members) {
            List<Port> reached = new ArrayList<>(List.of(sender));
            flood(tables, sender.node().isSwitch() ? sender : sender.peer(), reached);
            assertThat(reached).containsExactlyInAnyOrderElementsOf(members);
        }
    }

    @Test
    void eachGroupOfAFatTreeGetsASpineOfItsOwn() {
        Fabric fabric = Fabrics.fatTree2(8, "4xEDR");
        Map<Integer, List<Port>> groups = new HashMap<>();
        IntStream.range(0, 4).forEach(i -> groups.put(FIRST_LID + i, fabric.hostPorts()));

        MulticastTables tables = MulticastRouter.route(fabric, groups);

        assertThat(fabric.switches().subList(8, 12))
                .allSatisfy(spine -> assertThat(tables.lids())
                        .map(lid -> tables.portMask(spine.switchIndex(), lid).cardinality())
                        .containsExactlyInAnyOrder(8, 0, 0, 0));
    }

    @Test
    void aGroupWithinOneLeafStaysThere() {
        Fabric fabric = Fabrics.fatTree2(8, "4xEDR");

        MulticastTables tables = MulticastRouter.route(
                fabric, Map.of(FIRST_LID, fabric.hostPorts().subList(0, 2)));

        assertThat(tables.portMask(0, FIRST_LID).stream()).containsExactly(1, 2);
        assertThat(tables.portMask(0, FIRST_LID + 1).stream()).isEmpty();
    }

    @Test
    void membersInDifferentPartsAndUnicastLidsAreRefused() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.addSwitch("left", 4, 2);
        sketch.addSwitch("right", 4, 2);
        Fabric fabric = sketch.build();

        assertThatThrownBy(() -> MulticastRouter.route(fabric, Map.of(FIRST_LID, fabric.hostPorts())))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no cables join");
        assertThatThrownBy(() -> MulticastRouter.route(
                        fabric, Map.of(1, fabric.hostPorts().subList(0, 2))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("0xC000");
    }

    private static void flood(MulticastTables tables, Port in, List<Port> reached) {
        Node node = in.node();
        tables.portMask(node.switchIndex(), FIRST_LID).stream()
                .filter(number -> number != in.number())
                .mapToObj(
                        number -> number == 0 ? node.port(0) : node.port(number).peer())
                .forEach(next -> {
                    if (next.node().isSwitch() && next.number() != 0) {
                        flood(tables, next, reached);
                    } else {
                        reached.add(next);
                    }
                });
    }
}
