package org.ibtwin.routing.trace;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/**
 * All shortest paths between two end ports, which are those that adaptive routing chooses among. They depend on the
 * cables alone, and tables that avoid credit loops may take a longer one. Parallel cables make different paths.
 */
public final class ShortestPaths {
    private final Port source;
    private final Port destination;
    private final Map<Node, Integer> linksLeft = new HashMap<>();
    private final Map<Node, List<Port>> groups = new LinkedHashMap<>();

    private ShortestPaths(Port source, Port destination) {
        this.source = source;
        this.destination = destination;
        measureFromDestination();
        collectGroups();
    }

    /** Finds the paths. Any port of a switch stands for the switch itself. */
    public static ShortestPaths between(Port source, Port destination) {
        return new ShortestPaths(source, destination);
    }

    /** Returns how many paths there are: 0 if no cables join the ports. */
    public BigInteger count() {
        Map<Node, BigInteger> onward = new HashMap<>();
        for (Node node : List.copyOf(groups.keySet()).reversed()) {
            onward.put(node, countVia(groups.getOrDefault(node, List.of()), onward));
        }
        return isDestination(source) ? BigInteger.ONE : countVia(firstExits(), onward);
    }

    /** Returns, for each switch that forwards on some path, the ports that it may choose among. Nearest first. */
    public Map<Node, List<Port>> portGroups() {
        return Collections.unmodifiableMap(groups);
    }

    /** Returns the first paths in port order, each as the ports that it leaves by. */
    public List<List<Port>> list(int limit) {
        List<List<Port>> paths = new ArrayList<>();
        extend(source, firstExits(), new ArrayList<>(), paths, limit);
        return List.copyOf(paths);
    }

    private void measureFromDestination() {
        Queue<Node> queue = new ArrayDeque<>();
        if (destination.node().isSwitch()) {
            reach(destination.node(), 0, queue);
        } else if (destination.isLinked()) {
            reach(destination.peer().node(), 1, queue);
        }
        while (!queue.isEmpty()) {
            Node node = queue.remove();
            node.linkedPorts().forEach(port -> reach(port.peer().node(), linksLeft(node) + 1, queue));
        }
    }

    private void reach(Node node, int links, Queue<Node> queue) {
        if (node.isSwitch() && linksLeft.putIfAbsent(node, links) == null) {
            queue.add(node);
        }
    }

    private void collectGroups() {
        Queue<Port> arrivals = new ArrayDeque<>();
        if (!isDestination(source)) {
            arrivals.add(source.node().isSwitch() || !source.isLinked() ? source : source.peer());
        }
        while (!arrivals.isEmpty()) {
            Port arrival = arrivals.remove();
            Node node = arrival.node();
            if (!isDestination(arrival) && linksLeft.containsKey(node) && !groups.containsKey(node)) {
                List<Port> exits =
                        node.linkedPorts().stream().filter(this::leadsCloser).toList();
                groups.put(node, exits);
                exits.forEach(exit -> arrivals.add(exit.peer()));
            }
        }
    }

    private boolean leadsCloser(Port exit) {
        return isDestination(exit.peer()) || linksLeft(exit.peer().node()) < linksLeft(exit.node());
    }

    private int linksLeft(Node node) {
        return linksLeft.getOrDefault(node, Integer.MAX_VALUE);
    }

    private boolean isDestination(Port port) {
        return port.node().isSwitch() ? port.node().equals(destination.node()) : port.equals(destination);
    }

    private List<Port> firstExits() {
        return !source.node().isSwitch() && source.isLinked() ? List.of(source) : exitsAfter(source);
    }

    private List<Port> exitsAfter(Port arrival) {
        return groups.getOrDefault(arrival.node(), List.of());
    }

    private BigInteger countVia(List<Port> exits, Map<Node, BigInteger> onward) {
        return exits.stream()
                .map(Port::peer)
                .map(in -> isDestination(in) ? BigInteger.ONE : onward.getOrDefault(in.node(), BigInteger.ZERO))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private void extend(Port at, List<Port> exits, List<Port> path, List<List<Port>> paths, int limit) {
        if (paths.size() >= limit) {
            return;
        }
        if (isDestination(at)) {
            paths.add(List.copyOf(path));
            return;
        }
        for (Port exit : exits) {
            path.add(exit);
            extend(exit.peer(), exitsAfter(exit.peer()), path, paths, limit);
            path.removeLast();
        }
    }
}
