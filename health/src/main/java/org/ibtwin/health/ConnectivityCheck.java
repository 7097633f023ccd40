package org.ibtwin.health;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.health.internal.Places;
import org.ibtwin.routing.internal.SwitchGraph;

/** Checks that the fabric is in one piece, and would stay so after any one failure. */
final class ConnectivityCheck {
    private ConnectivityCheck() {}

    static void run(Fabric fabric, Shape shape, Findings findings) {
        List<Shape.Part> parts = shape.parts();
        parts.stream().skip(1).forEach(part -> reportPart(part, parts.getFirst(), findings));

        SwitchGraph graph = new SwitchGraph(fabric);
        Cuts cuts = new Cuts(graph);
        SpareHostPorts spares = new SpareHostPorts(graph);
        for (Cuts.Cut cut : worstFirst(cuts.channels(), spares::coverChannel)) {
            findings.add(
                    Problem.SINGLE_CABLE,
                    graph.exit(cut.element()).link(),
                    "it is the only way between " + count(cut.hostPorts(), "host port") + " and the rest",
                    "Add a second cable, to another switch if there is one.");
        }
        for (Cuts.Cut cut : worstFirst(cuts.switches(), spares::coverSwitch)) {
            Node node = fabric.switches().get(cut.element());
            findings.add(
                    Problem.SINGLE_SWITCH,
                    node.name(),
                    List.of(node.port(0)),
                    "it is the only way between " + count(cut.hostPorts(), "host port") + " of other switches and the"
                            + " rest",
                    "Cable the switches behind it to a second switch too.");
        }
    }

    private static List<Cuts.Cut> worstFirst(List<Cuts.Cut> cuts, IntPredicate isHarmless) {
        return cuts.stream()
                .filter(cut -> !isHarmless.test(cut.element()))
                .sorted(Comparator.comparingInt(Cuts.Cut::hostPorts).reversed())
                .toList();
    }

    private static void reportPart(Shape.Part part, Shape.Part largest, Findings findings) {
        List<Node> named = part.switches().isEmpty() ? part.nodes() : part.switches();
        List<Port> ports = part.hostPorts().isEmpty()
                ? named.stream().map(node -> node.ports().getFirst()).toList()
                : part.hostPorts();
        findings.add(
                part.hostPorts().isEmpty() ? Problem.DISCONNECTED_NODES : Problem.DISCONNECTED_HOSTS,
                Places.some(named),
                ports,
                "no cable joins this part (" + size(part) + ") to the largest (" + size(largest) + ")",
                "Restore the cables between the parts. If they are meant to be separate subnets, check each by itself.");
    }

    private static String size(Shape.Part part) {
        return count(part.switches().size(), "switch", "switches") + ", "
                + count(part.hostPorts().size(), "host port");
    }
}
