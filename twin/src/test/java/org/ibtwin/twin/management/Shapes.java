package org.ibtwin.twin.management;

import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.testkit.Fabrics;

/** Small fabrics that {@link Fabrics} lacks. */
final class Shapes {
    static final LinkRate EDR = LinkRate.parse("4xEDR");

    private Shapes() {}

    /** Two joined switches with an enhanced port 0, and hosts with a port on each. */
    static Fabric dualStar(int hosts) {
        FabricBuilder builder = Fabric.builder();
        NodeBuilder a = builder.addNode(NodeKind.SWITCH, 0x1000, "a", hosts + 3).enhancedPort0(true);
        NodeBuilder b = builder.addNode(NodeKind.SWITCH, 0x2000, "b", hosts + 3).enhancedPort0(true);
        builder.connect(a, hosts + 1, b, hosts + 1, EDR).connect(a, hosts + 2, b, hosts + 2, EDR);
        for (int port = 1; port <= hosts; port++) {
            NodeBuilder host = addHost(builder, 0x10000L * port, "node" + port, 2);
            builder.connect(host, 1, a, port, EDR).connect(host, 2, b, port, EDR);
        }
        return builder.build();
    }

    static Fabric backToBack() {
        FabricBuilder builder = Fabric.builder();
        return builder.connect(addHost(builder, 0x100, "a", 1), 1, addHost(builder, 0x200, "b", 2), 2, EDR)
                .build();
    }

    static NodeBuilder addHost(FabricBuilder builder, long guid, String name, int ports) {
        NodeBuilder host = builder.addNode(NodeKind.ADAPTER, guid, name + " mlx5_0", ports);
        IntStream.rangeClosed(1, ports).forEach(port -> host.portGuid(port, guid + port));
        return host;
    }
}
