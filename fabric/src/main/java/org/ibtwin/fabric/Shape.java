package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** How a fabric is put together, as far as its cables tell. Immutable. */
public final class Shape {
    private final Fabric fabric;
    private final List<Part> parts;
    private final Levels levels;

    /**
     * Nodes that can reach each other. Only switches forward, so an adapter may have its ports in different parts.
     *
     * @param nodes all nodes, switches included, in the fabric's order
     * @param hostPorts the cabled ports of hosts, in the order of {@link Fabric#hostPorts()}
     */
    public record Part(List<Node> nodes, List<Port> hostPorts) {
        public Part {
            nodes = List.copyOf(nodes);
            hostPorts = List.copyOf(hostPorts);
        }

        public List<Node> switches() {
            return nodes.stream().filter(Node::isSwitch).toList();
        }
    }

    /**
     * The data rate below a switch divided by that above it, over the switches of one level that have both.
     *
     * @param overall the ratio of the level's sums
     */
    public record Oversubscription(int level, double least, double most, double overall) {}

    private Shape(Fabric fabric) {
        this.fabric = fabric;
        this.parts = Parts.of(fabric);
        this.levels = new Levels(fabric, parts);
    }

    public static Shape of(Fabric fabric) {
        return new Shape(fabric);
    }

    /** Returns what {@link #parts()} does, without the work of finding the levels. */
    public static List<Part> partsOf(Fabric fabric) {
        return Parts.of(fabric);
    }

    /** Returns the disconnected parts, largest first. A whole fabric has one. */
    public List<Part> parts() {
        return parts;
    }

    /**
     * Returns a switch's level, from 1 for a leaf, and 0 for any other node. A spine stays a spine though a few hosts
     * hang on it, and a leaf without hosts stays a leaf. Where the fabric is no tree, levels only count the hops to
     * where the hosts are.
     */
    public int level(Node node) {
        return levels.of(node);
    }

    /** Returns how many switches each level has, leaves first. */
    public List<Integer> switchesPerLevel() {
        return switchesByLevel().stream().map(List::size).toList();
    }

    /** Tells whether traffic between leaves goes up and then down. A few stray or missing cables do not change that. */
    public boolean isTree() {
        return parts.stream().allMatch(part -> levels.isTree(part.switches()));
    }

    /** Returns one entry for each level that has cables up, leaves first, or none if the fabric is no tree. */
    public List<Oversubscription> oversubscription() {
        if (!isTree()) {
            return List.of();
        }
        List<Oversubscription> result = new ArrayList<>();
        for (List<Node> row : switchesByLevel()) {
            DoubleSummaryStatistics ratios = new DoubleSummaryStatistics();
            double allDown = 0;
            double allUp = 0;
            for (Node node : row) {
                double down = gbpsTowards(node, -1);
                double up = gbpsTowards(node, 1);
                if (down > 0 && up > 0) {
                    ratios.accept(down / up);
                    allDown += down;
                    allUp += up;
                }
            }
            if (ratios.getCount() > 0) {
                result.add(
                        new Oversubscription(level(row.getFirst()), ratios.getMin(), ratios.getMax(), allDown / allUp));
            }
        }
        return List.copyOf(result);
    }

    /** Returns how many links run at each rate, fastest first. */
    public SortedMap<LinkRate, Integer> linksByRate() {
        SortedMap<LinkRate, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
        fabric.links().forEach(link -> counts.merge(link.rate(), 1, Integer::sum));
        return Collections.unmodifiableSortedMap(counts);
    }

    private List<List<Node>> switchesByLevel() {
        return levels.rows(fabric.switches());
    }

    /** Sums the links that lead down (-1) or up (1). That to an aggregation node is inside the switch. */
    private double gbpsTowards(Node node, int direction) {
        double gbps = 0;
        for (Port port : node.linkedPorts()) {
            Node far = port.peer().node();
            if (far.kind() != NodeKind.AGGREGATION_NODE && Integer.signum(level(far) - level(node)) == direction) {
                gbps += port.link().rate().dataGbps();
            }
        }
        return gbps;
    }
}
