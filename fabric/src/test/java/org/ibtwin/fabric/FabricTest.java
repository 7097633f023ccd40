package org.ibtwin.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FabricTest {
    @Test
    void indexesAreDenseAndBothEndsShareTheirLink() {
        Fabric fabric = Star.of("a mlx5_0", "b mlx5_0");

        assertThat(fabric.ports().stream().map(Port::index))
                .containsExactlyElementsOf(IntStream.range(0, 205).boxed().toList());
        assertThat(fabric.nodes()).extracting(Node::switchIndex).containsExactly(0, -1, -1);
        assertThat(fabric.links()).hasSize(2).allSatisfy(link -> {
            assertThat(link.a().peer()).isSameAs(link.b());
            assertThat(link.b().peer()).isSameAs(link.a());
            assertThat(fabric.links().get(link.index())).isSameAs(link);
        });
    }

    @Test
    void endPortsArePortZeroOfSwitchesAndTheCabledPortsOfOthers() {
        assertThat(Star.of("a mlx5_0").endPorts()).map(Port::toString).containsExactly("hub:0", "a mlx5_0:1");
    }

    @Test
    void refusesCablesThatCannotExist() {
        Star star = new Star();
        NodeBuilder adapter = star.adapter("a");

        assertThatThrownBy(() -> star.builder.connect(star.hub, 1, adapter, 2, Star.RATE))
                .hasMessageContaining("cabled twice");
        assertThatThrownBy(() -> star.builder.connect(star.hub, 0, adapter, 2, Star.RATE))
                .hasMessageContaining("port 0");
        assertThatThrownBy(() -> star.builder.connect(star.hub, 2, adapter, 3, Star.RATE))
                .hasMessageContaining("no port 3");
        assertThatThrownBy(() -> star.builder.connect(star.hub, 2, star.hub, 2, Star.RATE))
                .hasMessageContaining("itself");
        assertThat(star.build().links()).hasSize(1);
    }

    @Test
    void aCopyKeepsEveryProperty() {
        Star star = new Star();
        star.hub.enhancedPort0(true).device(0x2c9, 0xd2f0).systemImageGuid(7).label(1, "1/1/1");
        star.adapter("a").alias("alpha").guidOrigin(GuidOrigin.PORT).lid(1, 8, 2);
        Fabric fabric = star.build();

        assertThat(fabric.toBuilder().build().nodes())
                .usingRecursiveComparison()
                .isEqualTo(fabric.nodes());
    }

    @Test
    void pullingACableLeavesTheOriginalAndTheIndexes() {
        Fabric fabric = Star.of("a", "b");
        Fabric pulled = fabric.without(List.of(fabric.links().getFirst()));

        assertThat(fabric.hostPorts()).hasSize(2);
        assertThat(pulled.hostPorts())
                .map(Port::index)
                .containsExactly(fabric.hostPorts().getLast().index());
    }

    @Test
    void namesAreShortAndCarryTheGuidOnlyWhereShared() {
        Fabric fabric = Star.of(" a mlx5_0 ", "twin", "twin", "", "MF0;big:CS8500/L01/U2");

        assertThat(fabric.nodes())
                .map(Node::name)
                .containsExactly(
                        "hub",
                        "a mlx5_0",
                        "twin (0x0000000000002000)",
                        "twin (0x0000000000003000)",
                        "0x0000000000004000",
                        "big/L01/U2");
    }

    @Test
    void adaptersOfOneHostNameFormOneHostInNaturalOrder() {
        List<Host> hosts = Star.of("n10 mlx5_10", "n9 HCA-1", "n10 mlx5_2").hosts();

        assertThat(hosts).map(Host::name).containsExactly("n9", "n10");
        assertThat(hosts.getLast().adapters()).map(Node::name).containsExactly("n10 mlx5_2", "n10 mlx5_10");
    }

    @Test
    void factoryAndRepeatedDescriptionsNameNoHost() {
        Fabric fabric = Star.of(
                "MT4123 ConnectX6   Mellanox Technologies", "localhost mlx5_0", "image HCA-1", "image HCA-1", "");

        assertThat(fabric.hosts()).hasSize(5).noneMatch(Host::isNamed);
    }

    @Test
    void aBareHostNameMayBeOnSeveralAdaptersUnlessItCouldBeThatOfAnImage() {
        List<Host> hosts =
                Star.of("gpu01", "gpu01", "gpu01", "ubuntu", "ubuntu").hosts();

        assertThat(hosts).map(Host::isNamed).containsExactly(true, false, false);
        assertThat(hosts.getFirst().adapters()).hasSize(3);
    }

    @Test
    void theHostNameIsTheFirstWordOfWhateverAlsoNamesADevice() {
        Fabric fabric = Star.of(
                "db01 S 192.168.10.1 HCA-1",
                "mt1001 mlx5_0",
                "n1.example.org mlx5_0 rail 0",
                "HP Lion Cub 128MB",
                "(none) HCA-1",
                "MT25408");

        assertThat(fabric.hosts())
                .filteredOn(Host::isNamed)
                .map(Host::name)
                .containsExactly("db01", "mt1001", "n1.example.org");
    }

    @Test
    void tablesHaveRoomForEachValidLidAndNoRouteBeyond() {
        Star star = new Star();
        star.adapter("a").lid(1, 8, 2);
        star.adapter("b").lid(1, 0xFFFF, 0);
        ForwardingTables tables =
                ForwardingTables.builder(star.build()).set(0, 11, 200).build();

        assertThat(tables.topLid()).isEqualTo(11);
        assertThat(tables.port(0, 11)).isEqualTo(200);
        assertThat(List.of(tables.port(0, 10), tables.port(0, 0xFFFF))).containsOnly(ForwardingTables.NO_ROUTE);
    }

    @Test
    void ratesAreThoseAfterLineCoding() {
        assertThat(LinkRate.parse("4xQDR").dataGbps()).isEqualTo(32);
        assertThat(LinkRate.parse("4X fdr").dataGbps()).isBetween(54.54, 54.55);
        assertThat(LinkRate.parse("4xFDR10").dataGbps()).isEqualTo(40);
        assertThat(LinkRate.parse("2xNDR").dataGbps()).isEqualTo(200);
        assertThat(LinkRate.parse("1xXDR")).isGreaterThan(LinkRate.parse("4xEDR"));
        assertThatThrownBy(() -> LinkRate.parse("3xEDR")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> LinkRate.parse("fast")).hasMessageContaining("4xEDR");
    }
}
