package org.ibtwin.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;

/**
 * Two switches with a host each, and an outside client on the first host.
 *
 * <pre>a (LID 3) 1 -- 1 left (LID 1) 2 -- 3 right (LID 2) 1 -- 1 b (LIDs 4 and 5)</pre>
 */
final class Lab {
    static final long MILLISECOND_PS = 1_000_000_000;
    static final long SECOND_PS = 1000 * MILLISECOND_PS;

    final Subnet subnet;
    final ManagementPlane plane;
    final Node left;
    final Node right;
    final Port a;
    final Port b;
    final Link trunk;
    final List<Raw> inbox = new ArrayList<>();
    final Attachment client;

    Lab(Subnet subnet) {
        this.subnet = subnet;
        List<Node> nodes = subnet.fabric().nodes();
        left = nodes.get(0);
        right = nodes.get(1);
        a = nodes.get(2).port(1);
        b = nodes.get(3).port(1);
        trunk = left.port(2).link();
        plane = new ManagementPlane(subnet);
        client = plane.attach(a, false, datagram -> inbox.add(Raw.of(datagram)));
    }

    static Fabric fabric(String rate) {
        FabricBuilder builder = Fabric.builder();
        NodeBuilder left = builder.addNode(NodeKind.SWITCH, 0x100, "left", 20).lid(0, 1, 0);
        NodeBuilder right =
                builder.addNode(NodeKind.SWITCH, 0x200, "right", 4).lid(0, 2, 0).enhancedPort0(true);
        NodeBuilder a =
                builder.addNode(NodeKind.ADAPTER, 0x300, "a", 1).lid(1, 3, 0).portGuid(1, 0x402);
        NodeBuilder b = builder.addNode(NodeKind.ADAPTER, 0x400, "b", 2).lid(1, 4, 1);
        return builder.connect(a, 1, left, 1, LinkRate.parse(rate))
                .connect(left, 2, right, 3, LinkRate.parse(rate))
                .connect(right, 1, b, 1, LinkRate.parse(rate))
                .build();
    }

    static Lab unconfigured() {
        return new Lab(Subnet.unconfigured(fabric("4xEDR")));
    }

    static Lab configured() {
        return new Lab(Subnet.configured(Routes.onOneLane(ForwardingTables.builder(fabric("4xEDR"))
                .setTable(0, new byte[] {-1, 0, 2, 1, 2, 2})
                .setTable(1, new byte[] {-1, 3, 0, 3, 1, 1})
                .build())));
    }

    Raw ask(Raw request) {
        assertThat(client.send(request.datagram())).isEqualTo(ManagementPlane.Outcome.ANSWERED);
        return inbox.removeLast();
    }

    boolean loses(Raw request) {
        int before = inbox.size();
        boolean lost = client.send(request.datagram()) == ManagementPlane.Outcome.LOST;
        inbox.subList(before, inbox.size()).clear();
        return lost;
    }

    /** Returns a Set of a port's present PortInfo, with no change of state. */
    Raw portUpdate(int port, int... path) {
        return Raw.directed(Raw.SET, 0x15, port, path)
                .put(0, ask(Raw.directed(Raw.GET, 0x15, port, path)).data(0, 64))
                .put(32, "0000");
    }

    /** Makes the client a manager, and tells the end port at the end of a path so. */
    void manage(int... path) {
        client.setManager(true);
        assertThat(ask(portUpdate(0, path).put(18, "0003")).status()).isZero();
    }
}
