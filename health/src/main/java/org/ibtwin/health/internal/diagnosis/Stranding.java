package org.ibtwin.health.internal.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/** Finds who would lose the rest of the fabric with one link. */
final class Stranding {
    private Stranding() {}

    /** Returns the host ports on the smaller side, or none if there is a way round. */
    static List<Port> without(Link link) {
        if (!link.joinsSwitches()) {
            return Stream.of(link.a(), link.b())
                    .filter(end -> !end.node().isSwitch())
                    .toList();
        }
        return Stream.of(hostPortsOnSideOf(link.a()), hostPortsOnSideOf(link.b()))
                .min(Comparator.comparingInt(List::size))
                .orElseThrow();
    }

    private static List<Port> hostPortsOnSideOf(Port end) {
        List<Port> hostPorts = new ArrayList<>();
        Set<Node> reached = new HashSet<>(Set.of(end.node()));
        Deque<Node> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            for (Port port : open.remove().linkedPorts()) {
                Node next = port.peer().node();
                if (next.kind() == NodeKind.ADAPTER) {
                    hostPorts.add(port.peer());
                } else if (!port.equals(end) && next.equals(end.peer().node())) {
                    return List.of();
                } else if (!port.equals(end) && next.isSwitch() && reached.add(next)) {
                    open.add(next);
                }
            }
        }
        return hostPorts;
    }
}
