package org.ibtwin.twin.internal.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/**
 * Puts each leaf on a rail, by the cabling alone. No two leaves of a host share a rail. A leaf joins the nearest rail that
 * is open to it, and among equals the one that its place in its hosts suggests.
 */
final class LeafRails {
    private static final class Leaf {
        final Node node;

        /** Those that share a host with it, and itself. */
        final Set<Leaf> rivals = new LinkedHashSet<>();

        final Map<Integer, Long> votesByPlace = new TreeMap<>();

        Leaf(Node node) {
            this.node = node;
        }

        Map.Entry<Integer, Long> usualPlace() {
            return Collections.max(votesByPlace.entrySet(), Map.Entry.comparingByValue());
        }

        /** The one with more votes for its place comes first. */
        int compareSureness(Leaf other) {
            return Long.compare(other.usualPlace().getValue(), usualPlace().getValue());
        }
    }

    /** The rails that are open to a leaf and nearest to it. There are none if it reaches no leaf of such a rail. */
    private record Nearest(Leaf leaf, int hops, BitSet rails) {}

    private final Map<Node, Integer> railOfLeaf = new HashMap<>();

    LeafRails(List<List<Port>> hosts) {
        Map<Node, Leaf> leaves = new LinkedHashMap<>();
        for (List<Port> host : hosts) {
            vote(host.stream()
                    .map(port -> leaves.computeIfAbsent(port.peer().node(), Leaf::new))
                    .distinct()
                    .toList());
        }
        List<Leaf> surestFirst = new ArrayList<>(leaves.values());
        surestFirst.sort(Leaf::compareSureness);
        for (Leaf leaf : surestFirst) {
            // A leaf that is far from all rails, or that few hosts use, must not take the one that a rival is close to.
            leaf.rivals.stream()
                    .filter(rival -> !railOfLeaf.containsKey(rival.node))
                    .map(this::nearest)
                    .sorted((a, b) ->
                            a.hops != b.hops ? Integer.compare(a.hops, b.hops) : a.leaf.compareSureness(b.leaf))
                    .toList()
                    .forEach(found -> assign(found.leaf));
        }
    }

    int of(Port hostPort) {
        return of(hostPort.peer().node());
    }

    int of(Node leaf) {
        return requireNonNull(railOfLeaf.get(leaf));
    }

    /** A host on many leaves knows more of rails than many hosts on one. */
    private static void vote(List<Leaf> ofHost) {
        for (int place = 0; place < ofHost.size(); place++) {
            ofHost.get(place).rivals.addAll(ofHost);
            ofHost.get(place).votesByPlace.merge(place, (long) ofHost.size() * ofHost.size(), Long::sum);
        }
    }

    private void assign(Leaf leaf) {
        int usual = leaf.usualPlace().getKey();
        BitSet taken = takenFrom(leaf);
        BitSet near = nearest(leaf).rails;
        if (near.isEmpty()) {
            railOfLeaf.put(leaf.node, taken.get(usual) ? taken.nextClearBit(0) : usual);
        } else {
            railOfLeaf.put(leaf.node, near.get(usual) ? usual : near.nextSetBit(0));
        }
    }

    private Nearest nearest(Leaf leaf) {
        BitSet taken = takenFrom(leaf);
        Set<Node> reached = new HashSet<>(Set.of(leaf.node));
        List<Node> front = List.of(leaf.node);
        for (int hops = 1; !front.isEmpty(); hops++) {
            front = front.stream()
                    .flatMap(node -> node.linkedPorts().stream())
                    .map(port -> port.peer().node())
                    .filter(node -> node.isSwitch() && reached.add(node))
                    .toList();
            BitSet rails = railsOf(front);
            rails.andNot(taken);
            if (!rails.isEmpty()) {
                return new Nearest(leaf, hops, rails);
            }
        }
        return new Nearest(leaf, Integer.MAX_VALUE, new BitSet());
    }

    private BitSet takenFrom(Leaf leaf) {
        return railsOf(leaf.rivals.stream().map(rival -> rival.node).toList());
    }

    private BitSet railsOf(List<Node> nodes) {
        BitSet rails = new BitSet();
        nodes.stream().filter(railOfLeaf::containsKey).forEach(node -> rails.set(requireNonNull(railOfLeaf.get(node))));
        return rails;
    }
}
