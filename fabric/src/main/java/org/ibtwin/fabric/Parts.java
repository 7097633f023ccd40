package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits a fabric into the parts within which packets can travel, by union-find over its ports. */
final class Parts {
    private final int[] parent;

    private Parts(Fabric fabric) {
        parent = new int[fabric.ports().size()];
        for (Port port : fabric.ports()) {
            parent[port.index()] = (port.node().isSwitch() ? port.node().port(0) : port).index();
        }
        for (Link link : fabric.links()) {
            parent[root(link.a())] = root(link.b());
        }
    }

    /** Returns the parts, largest first. */
    static List<Shape.Part> of(Fabric fabric) {
        Parts parts = new Parts(fabric);
        Map<Integer, List<Port>> hostPorts = new HashMap<>();
        for (Port port : fabric.hostPorts()) {
            hostPorts.computeIfAbsent(parts.root(port), _ -> new ArrayList<>()).add(port);
        }
        List<Shape.Part> result = new ArrayList<>();
        parts.nodesByRoot(fabric)
                .forEach((root, nodes) -> result.add(new Shape.Part(nodes, hostPorts.getOrDefault(root, List.of()))));
        result.sort((a, b) -> Integer.compare(b.nodes().size(), a.nodes().size()));
        return List.copyOf(result);
    }

    private Map<Integer, List<Node>> nodesByRoot(Fabric fabric) {
        Map<Integer, List<Node>> byRoot = new LinkedHashMap<>();
        for (Node node : fabric.nodes()) {
            List<Port> cabled = node.isSwitch() ? List.of() : node.linkedPorts();
            for (Port port : cabled.isEmpty() ? List.of(node.ports().getFirst()) : cabled) {
                List<Node> nodes = byRoot.computeIfAbsent(root(port), _ -> new ArrayList<>());
                if (nodes.isEmpty() || !nodes.getLast().equals(node)) {
                    nodes.add(node);
                }
            }
        }
        return byRoot;
    }

    private int root(Port port) {
        int at = port.index();
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }
}
