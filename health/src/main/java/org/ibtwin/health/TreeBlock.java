package org.ibtwin.health;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;

/**
 * Switches of one level whose uplinks go to much the same switches, such as the leaves of a pod. In a regular tree,
 * every member has the same cables to each of those.
 */
final class TreeBlock {
    /** For each switch of the fabric, the number of its cables to each switch above it. */
    private final Map<Node, Map<Node, Integer>> uplinks;

    private final List<Node> members;
    private final Map<Node, Integer> usualCables = new LinkedHashMap<>();

    private TreeBlock(Map<Node, Map<Node, Integer>> uplinks, Map<Node, List<Node>> below, List<Node> members) {
        this.uplinks = uplinks;
        this.members = members;
        Map<Node, List<Integer>> seen = new TreeMap<>(Comparator.comparingInt(Node::index));
        for (Node member : members) {
            uplinksOf(member)
                    .forEach((upper, cables) ->
                            seen.computeIfAbsent(upper, _ -> new ArrayList<>()).add(cables));
        }
        seen.forEach((upper, counts) -> {
            // A switch that few members reach is a stray, unless it serves no others and so was meant for these.
            boolean servesOnlyThese = below.getOrDefault(upper, List.of()).size() == counts.size();
            if (counts.size() * (servesOnlyThese ? 4 : 2) >= members.size()) {
                usualCables.put(upper, commonest(counts));
            }
        });
    }

    static List<TreeBlock> of(Fabric fabric, Shape shape) {
        Map<Node, Map<Node, Integer>> uplinks = new LinkedHashMap<>();
        Map<Node, List<Node>> below = new HashMap<>();
        for (Node node : fabric.switches()) {
            Map<Node, Integer> cables = new LinkedHashMap<>();
            for (Port port : node.linkedPorts()) {
                if (shape.level(port.peer().node()) == shape.level(node) + 1) {
                    cables.merge(port.peer().node(), 1, Integer::sum);
                }
            }
            uplinks.put(node, cables);
            cables.keySet()
                    .forEach(upper ->
                            below.computeIfAbsent(upper, _ -> new ArrayList<>()).add(node));
        }
        List<TreeBlock> blocks = new ArrayList<>();
        Set<Node> placed = new HashSet<>();
        for (Node first : fabric.switches()) {
            if (placed.add(first)) {
                blocks.add(new TreeBlock(uplinks, below, gather(first, uplinks, below, placed)));
            }
        }
        return blocks;
    }

    /** Two switches are alike if more than half of the switches above one of them are above the other too. */
    private static List<Node> gather(
            Node first, Map<Node, Map<Node, Integer>> uplinks, Map<Node, List<Node>> below, Set<Node> placed) {
        List<Node> members = new ArrayList<>(List.of(first));
        for (int next = 0; next < members.size(); next++) {
            Set<Node> uppers = uplinks.getOrDefault(members.get(next), Map.of()).keySet();
            Map<Node, Integer> shared = new LinkedHashMap<>();
            for (Node upper : uppers) {
                for (Node other : below.getOrDefault(upper, List.of())) {
                    if (!placed.contains(other)) {
                        shared.merge(other, 1, Integer::sum);
                    }
                }
            }
            shared.forEach((other, count) -> {
                if (2 * count
                        > Math.min(
                                uppers.size(),
                                uplinks.getOrDefault(other, Map.of()).size())) {
                    placed.add(other);
                    members.add(other);
                }
            });
        }
        members.sort(Comparator.comparingInt(Node::index));
        return members;
    }

    /** Of equally common values, the largest wins, since cables go missing more often than they appear. */
    private static int commonest(List<Integer> values) {
        TreeMap<Integer, Integer> uses = new TreeMap<>();
        values.forEach(value -> uses.merge(value, 1, Integer::sum));
        return Collections.max(uses.descendingMap().entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    List<Node> members() {
        return members;
    }

    /** Returns how many cables a member usually has to each switch above the block. */
    Map<Node, Integer> usualCables() {
        return usualCables;
    }

    int cables(Node member, Node upper) {
        return uplinksOf(member).getOrDefault(upper, 0);
    }

    int uplinkCount(Node member) {
        return uplinksOf(member).values().stream().mapToInt(Integer::intValue).sum();
    }

    private Map<Node, Integer> uplinksOf(Node member) {
        return uplinks.getOrDefault(member, Map.of());
    }
}
