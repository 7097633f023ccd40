package org.ibtwin.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Notice;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;

class RouterTest {
    private static final String RATE = "4xEDR";
    private static final RoutingOptions DEFAULTS = RoutingOptions.defaults();

    @Test
    void oneSwitchSendsEachLidOutOfItsPort() {
        Fabric fabric = Fabrics.oneSwitch(3, RATE);
        Routing routing = Router.route(fabric, DEFAULTS);
        assertThat(fabric.endPorts())
                .extracting(port -> routing.routes().tables().port(0, port.lid()))
                .containsExactly(0, 1, 2, 3);
        assertThat(routing.engine()).isEqualTo(RoutingEngine.AUTO);
        assertThat(routing.notices()).isEmpty();
    }

    @Test
    void separatePartsAreRoutedEachByItselfWithANotice() {
        Sketch sketch = new Sketch(RATE);
        sketch.addSwitch("with a host", 4, 1);
        sketch.addSwitch("alone", 4, 0);
        Fabric fabric = sketch.build();
        Routing routing = Router.route(fabric, DEFAULTS);
        int hostLid = fabric.hostPorts().getFirst().lid();
        assertThat(routing.routes().tables().port(0, hostLid)).isOne();
        assertThat(routing.routes().tables().port(1, hostLid)).isEqualTo(ForwardingTables.NO_ROUTE);
        assertThat(routing.notices()).extracting(Notice::code).containsExactly("disconnected");
    }

    @Test
    void twoAdaptersBackToBackNeedNoTables() {
        Sketch sketch = new Sketch(RATE);
        sketch.connect(sketch.addHost(), sketch.addHost());
        assertThat(Router.route(sketch.build(), DEFAULTS.withVirtualLanes(4)).notices())
                .isEmpty();
    }

    @Test
    void adaptersBackToBackBesideASwitchAreAPartOfTheirOwn() {
        Sketch sketch = new Sketch(RATE);
        sketch.addSwitch("switch", 4, 2);
        sketch.connect(sketch.addHost(), sketch.addHost());
        assertThat(Router.route(sketch.build(), DEFAULTS).notices())
                .extracting(Notice::code)
                .containsExactly("disconnected");
    }

    @Test
    void anEmptyFabricHasEmptyTables() {
        assertThat(Router.route(Fabric.builder().build(), DEFAULTS)
                        .routes()
                        .tables()
                        .topLid())
                .isZero();
    }

    @Test
    void missingAndSharedLidsAreRefused() {
        Fabric fabric = Fabrics.oneSwitch(2, RATE);
        FabricBuilder builder = fabric.toBuilder();
        builder.node(2).lid(1, 0, 0);
        assertThatThrownBy(() -> Router.route(builder.build(), DEFAULTS))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("node00001", "not valid");
        builder.node(2).lid(1, fabric.hostPorts().getFirst().lid(), 0);
        assertThatThrownBy(() -> Router.route(builder.build(), DEFAULTS))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("node00001", "overlaps");
    }

    @Test
    void autoSaysThatItIgnoresRoots() {
        Fabric fabric = Fabrics.fatTree2(4, RATE);
        assertThat(Router.route(fabric, DEFAULTS.withRoots(fabric.switches())).notices())
                .extracting(Notice::code)
                .containsExactly("roots-ignored");
    }

    @Test
    void impossibleOptionsAreRefused() {
        List<Node> adapters = Fabrics.oneSwitch(1, RATE).nodes(NodeKind.ADAPTER);
        assertThatThrownBy(() -> DEFAULTS.withRoots(adapters)).hasMessageContaining("no switch");
        assertThatThrownBy(() -> DEFAULTS.withVirtualLanes(0)).hasMessageContaining("1 to 15");
        assertThatThrownBy(() -> DEFAULTS.withVirtualLanes(16)).hasMessageContaining("1 to 15");
    }

    @Test
    void anEngineOfOneLaneSaysThatItIgnoresMore() {
        Routing routing = Router.route(
                Fabrics.fatTree2(4, RATE),
                DEFAULTS.withEngine(RoutingEngine.MINHOP).withVirtualLanes(2));
        assertThat(routing.notices()).extracting(Notice::code).containsExactly("lanes-ignored");
    }

    @Test
    void progressRisesToTheWhole() {
        List<Double> shares = new ArrayList<>();
        Fabric fabric = LidAssignment.complete(Fabrics.torus(2, RATE, 5), 1).fabric();
        Router.route(fabric, DEFAULTS.withProgress(shares::add));
        assertThat(shares)
                .isSorted()
                .doesNotHaveDuplicates()
                .hasSizeGreaterThan(10)
                .endsWith(1.0);
    }
}
