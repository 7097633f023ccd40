package org.ibtwin.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeLookupTest {
    private final Fabric fabric = fabric();
    private final NodeLookup lookup = NodeLookup.of(fabric);

    private static Fabric fabric() {
        Star star = new Star();
        star.hub.label(3, "1/2/1");
        star.adapter("n1.example.org HCA-1").lid(1, 10, 1);
        star.adapter("gpu mlx5_0");
        star.adapter("gpu mlx5_1");
        star.adapter("Mellanox adapter").alias("store");
        star.adapter("Mellanox adapter");
        star.adapter("Case HCA-1");
        star.adapter("case HCA-1");
        NodeBuilder dual = star.adapter("dual HCA-1").portGuid(2, 0x8002).lid(2, 81, 0);
        star.builder.connect(dual, 2, star.hub, 100, Star.RATE);
        star.builder.addNode(NodeKind.ADAPTER, 0xF000, "spare HCA-1", 1);
        return star.build();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hub                   | hub:0
            MF0;hub:MQM8700/U1    | hub:0
            MF0;hub:MQM8700/U1:7  | hub:7
            HUB:1/2/1             | hub:3
            S-0000000000000100    | hub:0
            n1                    | n1.example.org HCA-1:1
            11                    | n1.example.org HCA-1:1
            lid 20                | gpu mlx5_0:1
            0x1e                  | gpu mlx5_1:1
            GPU MLX5_1:2          | gpu mlx5_1:2
            store                 | store:1
            0x4000                | store:1
            case                  | case HCA-1:1
            Case                  | Case HCA-1:1
            0000:0000:0000:8002   | dual HCA-1:2
            0000000000008000:1    | dual HCA-1:1
            """)
    void findsAPortByEachKindOfName(String name, String port) {
        assertThat(lookup.port(name)).hasToString(port);
    }

    @Test
    void findsEachNodeAndPortByWhatResultsCallIt() {
        assertThat(fabric.nodes()).allMatch(node -> lookup.node(node.name()).equals(node));
        assertThat(fabric.ports()).allMatch(port -> lookup.port(port.toString()).equals(port));
    }

    @Test
    void anAmbiguousNameGetsTheCandidates() {
        assertThatThrownBy(() -> lookup.node("gpu")).hasMessageContaining("gpu mlx5_0, gpu mlx5_1");
        assertThatThrownBy(() -> lookup.port("dual")).hasMessageContaining("dual HCA-1:1, dual HCA-1:2");
        assertThatThrownBy(() -> lookup.hostPorts("CASE")).hasMessageContaining("fits 2 hosts");
    }

    @Test
    void anUnknownNameGetsTheNearest() {
        assertThatThrownBy(() -> lookup.node("gpu7")).hasMessageContaining("nearest names are gpu,");
        assertThatThrownBy(() -> lookup.node("gu mlx5_1")).hasMessageContaining("nearest names are gpu mlx5_1,");
        assertThatThrownBy(() -> lookup.node("mlx5")).hasMessageContaining("nearest names are gpu mlx5_0, gpu mlx5_1");
        assertThatThrownBy(() -> lookup.port("hub:201")).hasMessageContaining("1 to 200");
    }

    @Test
    void aHostListGivesAllCabledPortsInItsOrder() {
        assertThat(lookup.hostPorts("dual,gpu,n[1]")).map(Port::lid).containsExactly(80, 81, 20, 30, 10);
        assertThat(lookup.hostPorts("gpu mlx5_[1,0]")).map(Port::lid).containsExactly(30, 20);
    }

    @Test
    void aHostListHoldsOnlyCabledHostsAndEachOnce() {
        assertThatThrownBy(() -> lookup.hostPorts("hub")).hasMessageContaining("a switch");
        assertThatThrownBy(() -> lookup.hostPorts("spare")).hasMessageContaining("no cable");
        assertThatThrownBy(() -> lookup.hostPorts("gpu,20")).hasMessageContaining("twice");
        assertThatThrownBy(() -> lookup.hostPorts(" ")).hasMessageContaining("empty");
    }
}
