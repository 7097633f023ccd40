package org.ibtwin.twin.verbs;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.ibtwin.wire.internal.packet.Packet;
import org.ibtwin.wire.internal.packet.PcapReader;

/** Small fabrics to run verbs on. In the tree, hosts 0 and 1 share leaf000, 2 and 3 share leaf001, and so on. */
final class Lab {
    static final QueuePairAttributes USUAL = QueuePairAttributes.defaults();

    /** Long enough for all that is under way to arrive. */
    static final Duration A_WHILE = Duration.ofMillis(1);

    static final RoutedFabric TREE = routed(Fabrics.fatTree2(4, "4xEDR"));

    /** Three hosts with a port on each of the switches a and b, which a cable joins. */
    static final RoutedFabric DUAL_STAR = routed(dualStar());

    private Lab() {}

    static String host(int index) {
        return String.format(Locale.ROOT, "node%05d", index);
    }

    static byte[] noise(int bytes, long seed) {
        byte[] noise = new byte[bytes];
        new Random(seed).nextBytes(noise);
        return noise;
    }

    static byte[] bytes(MemoryRegion region, int offset, int length) {
        byte[] copy = new byte[length];
        region.buffer().get(offset, copy);
        return copy;
    }

    static List<Packet> packets(ByteArrayOutputStream capture) throws IOException {
        return PcapReader.read(new ByteArrayInputStream(capture.toByteArray())).stream()
                .map(erf -> Packet.decode(erf.packet()))
                .toList();
    }

    private static RoutedFabric routed(Fabric fabric) {
        return RoutedFabric.of(
                new FabricFile(fabric, FabricFormat.IBNETDISCOVER, List.of(), List.of()),
                RoutedFabricOptions.defaults());
    }

    private static Fabric dualStar() {
        LinkRate rate = LinkRate.parse("4xEDR");
        FabricBuilder builder = Fabric.builder();
        NodeBuilder a = builder.addNode(NodeKind.SWITCH, 0xA00, "a", 4);
        NodeBuilder b = builder.addNode(NodeKind.SWITCH, 0xB00, "b", 4);
        builder.connect(a, 4, b, 4, rate);
        for (int index = 0; index < 3; index++) {
            long guid = 0x1000L * (index + 1);
            NodeBuilder host = builder.addNode(NodeKind.ADAPTER, guid, host(index) + " mlx5_0", 2)
                    .portGuid(1, guid + 1)
                    .portGuid(2, guid + 2);
            builder.connect(host, 1, a, index + 1, rate).connect(host, 2, b, index + 1, rate);
        }
        return builder.build();
    }
}
