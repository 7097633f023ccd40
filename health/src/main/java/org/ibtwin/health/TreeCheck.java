package org.ibtwin.health;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Shape;
import org.ibtwin.health.internal.Places;

/** Finds the gaps in a tree that is otherwise regular. */
final class TreeCheck {
    private static final String ADVICE = "Look for a dead or unplugged cable at these ports (iblinkinfo --down).";

    private final TreeBlock block;
    private final Findings findings;

    private TreeCheck(TreeBlock block, Findings findings) {
        this.block = block;
        this.findings = findings;
    }

    /** Makes no guess about the nodes in {@code offPlan}, since the plan tells what they lack. */
    static void run(Fabric fabric, Shape shape, Set<Node> offPlan, Findings findings) {
        if (shape.isTree()) {
            for (TreeBlock block : TreeBlock.of(fabric, shape)) {
                new TreeCheck(block, findings).checkMembers(offPlan);
            }
        }
    }

    private void checkMembers(Set<Node> offPlan) {
        List<Integer> counts = block.members().stream().map(block::uplinkCount).toList();
        int most = Collections.max(counts);
        int complete = block.usualCables().values().stream()
                .mapToInt(Integer::intValue)
                .sum();
        // Where 18 uplinks go to 4 spines, each leaf has its own pattern, and only their number is regular.
        boolean patternsDiffer = most < complete && 2 * Collections.frequency(counts, most) > counts.size();
        int usual = patternsDiffer ? most : complete;
        for (Node member : block.members()) {
            int uplinks = block.uplinkCount(member);
            if (uplinks >= usual
                    || offPlan.contains(member)
                    || freePorts(member).isEmpty()) {
                continue;
            }
            if (patternsDiffer || looksMeant(member, usual)) {
                reportFewUplinks(member, usual);
            } else {
                block.usualCables().forEach((upper, cables) -> reportGap(member, upper, cables));
            }
        }
    }

    /** Faults do not take most of a switch's uplinks, nor the same number from its cables to every switch above. */
    private boolean looksMeant(Node member, int usual) {
        Map<Node, Integer> uppers = block.usualCables();
        long patterns = uppers.keySet().stream()
                .map(upper -> block.cables(member, upper))
                .distinct()
                .count();
        return 4 * block.uplinkCount(member) < usual || (uppers.size() > 1 && patterns == 1);
    }

    private void reportFewUplinks(Node member, int usual) {
        findings.add(
                Problem.FEW_UPLINKS,
                member.name(),
                List.of(member.port(0)),
                "it has " + count(block.uplinkCount(member), "uplink") + ", where its like have " + usual,
                "Unless it is meant to have fewer, look for dead cables at its free ports (iblinkinfo --down).");
    }

    private void reportGap(Node member, Node upper, int usual) {
        int cables = block.cables(member, upper);
        if (cables >= usual || freePorts(upper).isEmpty()) {
            return;
        }
        List<Port> near = likelyPorts(member, block.members(), upper);
        List<Port> far = likelyPorts(upper, block.usualCables().keySet(), member);
        long withUsual = block.members().stream()
                .filter(other -> block.cables(other, upper) == usual)
                .count();
        for (int i = 0; i < usual - cables; i++) {
            // Port 0 stands for a switch on which the port is not known.
            Port a = near.size() == usual - cables ? near.get(i) : member.port(0);
            Port b = far.size() == usual - cables ? far.get(i) : upper.port(0);
            findings.add(
                    Problem.GAP_IN_TREE,
                    Places.cable(a, b),
                    List.of(a, b),
                    member + " has " + count(cables, "cable") + " to " + upper + ", where " + withUsual + " of "
                            + block.members().size() + " like switches have " + usual,
                    ADVICE);
        }
    }

    /** Returns the free ports at whose numbers most of the like switches reach the target, or else all free ones. */
    private static List<Port> likelyPorts(Node node, Collection<Node> like, Node target) {
        List<Port> free = freePorts(node);
        List<Port> likely = new ArrayList<>();
        for (Port port : free) {
            List<Node> peers = like.stream()
                    .filter(other -> other.hasPort(port.number()))
                    .map(other -> other.port(port.number()))
                    .filter(Port::isLinked)
                    .map(same -> same.peer().node())
                    .toList();
            if (2 * Collections.frequency(peers, target) > peers.size()) {
                likely.add(port);
            }
        }
        return likely.isEmpty() ? free : likely;
    }

    private static List<Port> freePorts(Node node) {
        return node.ports().stream()
                .filter(port -> port.number() > 0 && !port.isLinked())
                .toList();
    }
}
