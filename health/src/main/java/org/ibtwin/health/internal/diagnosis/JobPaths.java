package org.ibtwin.health.internal.diagnosis;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/** The part of a fabric that one job's traffic may touch. */
final class JobPaths {
    private final Evidence evidence;
    private final Set<Link> links;
    private final Set<Node> nodes = new HashSet<>();

    JobPaths(Evidence evidence, String hostList) {
        List<Port> hostPorts = evidence.hostPorts(hostList);
        this.evidence = evidence;
        this.links = evidence.ways().among(hostPorts);
        hostPorts.forEach(port -> nodes.add(port.node()));
        links.forEach(link -> nodes.addAll(List.of(link.a().node(), link.b().node())));
    }

    /** Without the cabling, nothing can be ruled out but other hosts. A manager matters to all. */
    boolean meet(Suspect suspect) {
        boolean isOfUnplacedPath =
                suspect.ports.isEmpty() && (suspect.kind == Kind.FAILING_PATH || suspect.kind == Kind.SLOW_PATH);
        return suspect.kind == Kind.COMPETING_MANAGERS
                || isOfUnplacedPath
                || suspect.ports.stream().anyMatch(this::meet);
    }

    private boolean meet(Port port) {
        if (evidence.fabric().isEmpty()) {
            return port.node().isSwitch() || nodes.contains(port.node());
        }
        if (port.isLinked() && !evidence.isGone(port.node())) {
            return links.contains(port.link());
        }
        // A lost link between switches has moved its traffic, perhaps onto the job's links.
        boolean ledToOtherHost = evidence.peer(port)
                .filter(peer -> !peer.node().isSwitch() && !nodes.contains(peer.node()))
                .isPresent();
        return nodes.contains(port.node()) && !ledToOtherHost;
    }
}
