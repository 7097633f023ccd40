package org.ibtwin.twin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutedFabricTest {
    private static final RoutedFabricOptions DEFAULTS = RoutedFabricOptions.defaults();

    private final Fabric tree = Fabrics.fatTree2(4, "4xEDR");

    @Test
    void hostPortsAreThoseOfTheFabricWithItsNewLids() {
        RoutedFabric routed = RoutedFabric.of(file(tree), DEFAULTS.withLmc(2), "node0000[5,1]");

        assertThat(routed.hostPorts()).map(Port::toString).containsExactly("node00005 mlx5_0:1", "node00001 mlx5_0:1");
        assertThat(routed.hostPorts()).isSubsetOf(routed.fabric().ports()).allMatch(port -> port.lidCount() == 4);
        assertThat(routed.notices()).map(Notice::code).contains("lids-assigned");
        assertThat(Verification.of(routed.routes()).isSound()).isTrue();
    }

    @Test
    void aFabricInPartsIsRoutedOnlyForHostsOfOnePart() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.addSwitch("east", 4, 3);
        sketch.addSwitch("west", 4, 2);
        FabricFile parts = file(sketch.build());

        assertThatThrownBy(() -> RoutedFabric.of(parts, DEFAULTS))
                .hasMessageContainingAll("2 disconnected parts", "'east'", "'west'");
        assertThatThrownBy(() -> RoutedFabric.of(parts, DEFAULTS, "node0000[2-3]"))
                .hasMessageContaining("from node00002 mlx5_0:1 to node00003 mlx5_0:1");
        assertThat(RoutedFabric.of(parts, DEFAULTS, "node0000[3-4]").hostPorts())
                .hasSize(2);
    }

    @Test
    void anAdapterWithNoCableIsNeitherAPartNorASecondHost() {
        Fabric three = Fabrics.oneSwitch(3, "4xEDR");
        FabricFile twoCabled = file(three.without(three.links().subList(0, 1)));
        FabricFile oneCabled = file(three.without(three.links().subList(0, 2)));

        assertThat(RoutedFabric.of(twoCabled, DEFAULTS).hostPorts()).hasSize(2);
        assertThatThrownBy(() -> RoutedFabric.of(oneCabled, DEFAULTS)).hasMessageContaining("a single host, node00002");
    }

    @Test
    void aRootFileNamesSwitchesByTheirOwnGuidOrAnAdaptersAndTellsWhatItSkips(@TempDir Path folder) throws IOException {
        NodeLookup lookup = NodeLookup.of(tree);
        Path file = Files.write(
                folder.resolve("roots"),
                List.of(
                        "# spines",
                        Guids.format(lookup.node("spine001").guid()) + " # the second",
                        "0xdeadbeef",
                        "",
                        Guids.format(lookup.node("node00000").guid())));
        List<Notice> notices = new ArrayList<>();

        assertThat(Roots.inFile(file).find(tree, notices::add)).map(Node::name).containsExactly("spine001", "leaf000");
        assertThat(notices).map(Notice::message).singleElement().asString().contains("roots:3: ", "1 such line");
    }

    @Test
    void rootsMustBeSwitchesOfTheFabric(@TempDir Path folder) throws IOException {
        Path foreign = Files.writeString(folder.resolve("roots"), "0xdeadbeef\n");

        assertThatThrownBy(() -> RoutedFabric.of(file(tree), DEFAULTS.withRootFile(foreign)))
                .hasMessageContaining("roots:1: no line names a switch");
        assertThatThrownBy(() -> RoutedFabric.of(file(tree), DEFAULTS.withRoots("spine00[0-2]")))
                .hasMessageContaining("'spine002'");
        assertThatThrownBy(() -> RoutedFabric.of(file(tree), DEFAULTS.withRoots("node00000")))
                .hasMessageContaining("no switch");
    }

    private static FabricFile file(Fabric fabric) {
        return new FabricFile(fabric, FabricFormat.IBNETDISCOVER, List.of(), List.of());
    }
}
