package org.ibtwin.health.internal.diagnosis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/**
 * Who would lose the rest of the fabric with one link.
 *
 * @param end the link's end on their side
 */
record Stranding(Port end, List<Port> hostPorts) {
    /** Returns the smaller side, or none if there is a way round that avoids the links that are out. */
    static Optional<Stranding> without(Link link, Set<Link> out) {
        if (!link.joinsSwitches()) {
            List<Port> onHosts = Stream.of(link.a(), link.b())
                    .filter(end -> !end.node().isSwitch())
                    .toList();
            return Optional.of(new Stranding(onHosts.getFirst(), onHosts));
        }
        return Stream.of(link.a(), link.b())
                .flatMap(end -> sideOf(end, out).stream())
                .min(Comparator.comparingInt(side -> side.hostPorts.size()));
    }

    private static Optional<Stranding> sideOf(Port end, Set<Link> out) {
        List<Port> hostPorts = new ArrayList<>();
        Set<Node> reached = new HashSet<>(Set.of(end.node()));
        Deque<Node> open = new ArrayDeque<>(reached);
        while (!open.isEmpty()) {
            for (Port port : open.remove().linkedPorts()) {
                Node next = port.peer().node();
                if (port.equals(end) || out.contains(port.link())) {
                    continue;
                }
                if (next.equals(end.peer().node())) {
                    return Optional.empty();
                } else if (next.kind() == NodeKind.ADAPTER) {
                    hostPorts.add(port.peer());
                } else if (next.isSwitch() && reached.add(next)) {
                    open.add(next);
                }
            }
        }
        return Optional.of(new Stranding(end, hostPorts));
    }
}
