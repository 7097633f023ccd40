package org.ibtwin.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.fabric.Shape.Oversubscription;
import org.junit.jupiter.api.Test;

/** Lives here because it needs {@link Fabrics}, which the fabric module cannot depend on. */
class ShapeTest {
    private static final String RATE = "4xEDR";

    @Test
    void aFullFatTreeIsNotOversubscribed() {
        Shape shape = Shape.of(Fabrics.fatTree3(8, RATE));

        assertThat(shape.isTree()).isTrue();
        assertThat(shape.parts()).hasSize(1);
        assertThat(shape.switchesPerLevel()).containsExactly(32, 32, 16);
        assertThat(shape.oversubscription())
                .containsExactly(new Oversubscription(1, 1, 1, 1), new Oversubscription(2, 1, 1, 1));
    }

    @Test
    void oversubscriptionComesFromTheRates() {
        Sketch sketch = new Sketch(RATE);
        NodeBuilder spine = sketch.addSwitch("spine", 8, 0);
        sketch.connect(sketch.addSwitch("slow", 9, 8), spine);
        sketch.connect(sketch.addSwitch("fast", 9, 8), spine, "4xNDR");
        Shape shape = Shape.of(sketch.build());

        assertThat(shape.oversubscription()).containsExactly(new Oversubscription(1, 2, 8, 1600.0 / 500));
        assertThat(shape.linksByRate())
                .containsExactly(entry(LinkRate.parse("4xNDR"), 1), entry(LinkRate.parse(RATE), 17));
    }

    @Test
    void spinesWithSomeHostsStaySpinesAndAnEmptyLeafStaysALeaf() {
        Sketch sketch = new Sketch(RATE);
        List<NodeBuilder> spines = List.of(sketch.addSwitch("spine1", 24, 1), sketch.addSwitch("spine2", 24, 9));
        for (int hosts : new int[] {16, 16, 12, 1, 0}) {
            NodeBuilder leaf = sketch.addSwitch("leaf", 24, hosts);
            spines.forEach(spine -> sketch.connect(leaf, spine));
        }
        Fabric fabric = sketch.build();
        Shape shape = Shape.of(fabric);

        assertThat(fabric.switches()).map(shape::level).containsExactly(2, 2, 1, 1, 1, 1, 1);
        assertThat(shape.isTree()).isTrue();
    }

    @Test
    void aSmallSwitchWithAFewHostsIsALeafThoughItIsCabledLikeNoOther() {
        Sketch sketch = new Sketch(RATE);
        NodeBuilder core = sketch.addSwitch("core", 36, 0);
        NodeBuilder service = sketch.addSwitch("service", 36, 2);
        for (int pod = 0; pod < 3; pod++) {
            NodeBuilder middle = sketch.addSwitch("middle" + pod, 36, 0);
            sketch.connect(middle, sketch.addSwitch("leaf" + pod, 36, 18));
            sketch.connect(middle, service);
            IntStream.range(0, 6).forEach(_ -> sketch.connect(middle, core));
        }

        assertThat(Shape.of(sketch.build()).switchesPerLevel()).containsExactly(4, 3, 1);
    }

    @Test
    void aPodWithoutHostsKeepsItsLevels() {
        Shape shape = Shape.of(
                withoutHostsOn(Fabrics.fatTree3(8, RATE), leaf -> leaf.name().startsWith("leaf3-")));

        assertThat(shape.switchesPerLevel()).containsExactly(32, 32, 16);
    }

    @Test
    void missingCablesDoNotChangeTheLevels() {
        Fabric whole = Fabrics.fatTree3(12, RATE);

        assertThat(IntStream.range(0, 10).mapToObj(seed -> Shape.of(Fabrics.damaged(whole, 80, seed))))
                .allMatch(Shape::isTree)
                .allMatch(shape -> shape.switchesPerLevel().equals(List.of(72, 72, 36)));
    }

    @Test
    void aTorusIsNoTreeEvenWithHostsOnEveryOtherSwitch() {
        Shape torus = Shape.of(Fabrics.torus(2, RATE, 4, 4));
        Fabric ring = Fabrics.torus(2, RATE, 12);

        assertThat(torus.isTree()).isFalse();
        assertThat(torus.oversubscription()).isEmpty();
        assertThat(Shape.of(withoutHostsOn(ring, node -> node.switchIndex() % 2 == 0))
                        .isTree())
                .isFalse();
    }

    @Test
    void anAdapterDoesNotJoinTwoParts() {
        Sketch sketch = new Sketch(RATE);
        sketch.addSwitch("small", 4, 1);
        sketch.addSwitch("large", 4, 3);
        FabricBuilder builder = sketch.build().toBuilder();
        NodeBuilder dual = builder.addNode(NodeKind.ADAPTER, 1, "dual", 2);
        builder.connect(dual, 1, builder.node(0), 4, LinkRate.parse(RATE));
        builder.connect(dual, 2, builder.node(2), 4, LinkRate.parse(RATE));
        List<Shape.Part> parts = Shape.of(builder.build()).parts();

        assertThat(parts).map(part -> part.switches().toString()).containsExactly("[large]", "[small]");
        assertThat(parts.getLast().hostPorts()).map(Port::toString).containsExactly("dual:1", "node00000 mlx5_0:1");
    }

    @Test
    void everySwitchOfAnyFabricHasALevelAndNoLevelIsEmpty() {
        for (int seed = 0; seed < 300; seed++) {
            Fabric fabric = Fabrics.damaged(Fabrics.random(seed), seed % 2, seed);
            Shape shape = Shape.of(fabric);

            assertThat(fabric.switches()).allMatch(node -> shape.level(node) >= 1);
            assertThat(shape.switchesPerLevel()).doesNotContain(0);
            assertThat(shape.oversubscription()).allMatch(ratio -> ratio.least() <= ratio.most());
        }
    }

    private static Fabric withoutHostsOn(Fabric fabric, Predicate<Node> emptied) {
        return fabric.without(fabric.hostPorts().stream()
                .filter(port -> emptied.test(port.peer().node()))
                .map(Port::link)
                .toList());
    }
}
