package org.ibtwin.twin;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.FabricFile;

/** The fabrics on which any routes, or any figure for traffic, would mislead. */
final class Refusals {
    private static final int SHOWN = 3;

    private Refusals() {}

    static void requireOneCablePerPort(FabricFile file) {
        if (!file.conflicts().isEmpty()) {
            throw new InputException(file.conflicts().getFirst().message() + "; with "
                    + Listing.count(file.conflicts().size(), "port") + " cabled twice any routes would be a guess,"
                    + " so take the dump again or remove the wrong line");
        }
    }

    static void requireTwoHosts(Fabric fabric) {
        List<Host> hosts = fabric.hosts().stream()
                .filter(host -> !host.linkedPorts().isEmpty())
                .toList();
        if (hosts.size() < 2) {
            throw new InputException(
                    "the fabric has " + (hosts.isEmpty() ? "no cabled host" : "a single host, " + hosts.getFirst())
                            + ", and traffic needs two; use a dump of the whole fabric");
        }
    }

    /** An adapter with no cable has no LID, so it does not count as a part. */
    static void requireConnected(Fabric fabric) {
        List<Shape.Part> parts = Shape.partsOf(fabric).stream()
                .filter(part ->
                        part.nodes().size() > 1 || part.nodes().getFirst().isSwitch())
                .toList();
        if (parts.size() > 1) {
            throw new InputException("the fabric is in " + parts.size() + " disconnected parts: "
                    + Listing.of(parts.stream().map(Refusals::describe).toList(), SHOWN)
                    + "; use a dump of one whole subnet, or simulate --hosts of one part");
        }
    }

    static void requireConnected(Fabric fabric, List<Port> hostPorts) {
        Port first = hostPorts.getFirst();
        Set<Port> together = new HashSet<>();
        for (Shape.Part part : Shape.partsOf(fabric)) {
            if (part.hostPorts().contains(first)) {
                together.addAll(part.hostPorts());
            }
        }
        List<Port> apart =
                hostPorts.stream().filter(port -> !together.contains(port)).toList();
        if (!apart.isEmpty()) {
            throw new InputException("the fabric is in disconnected parts, and no cables lead from " + first + " to "
                    + Listing.of(apart, SHOWN) + "; name hosts of one part");
        }
    }

    private static String describe(Shape.Part part) {
        List<Node> switches = part.switches();
        Node known = switches.isEmpty() ? part.nodes().getFirst() : switches.getFirst();
        return "that of '" + known + "' (" + Listing.count(switches.size(), "switch", "switches") + ", "
                + Listing.count(part.hostPorts().size(), "host port") + ")";
    }
}
