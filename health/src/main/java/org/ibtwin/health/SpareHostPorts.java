package org.ibtwin.health;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.ibtwin.fabric.Host;
import org.ibtwin.routing.internal.SwitchGraph;

/** Tells whether hosts on several switches make up for a failure that splits the fabric, as in a dual star. */
final class SpareHostPorts {
    private final SwitchGraph graph;

    /** For each host, the switches that it is cabled to, without repeats. */
    private final List<BitSet> homes;

    SpareHostPorts(SwitchGraph graph) {
        this.graph = graph;
        homes = graph.fabric().hosts().stream()
                .map(SpareHostPorts::switchesOf)
                .filter(switches -> !switches.isEmpty())
                .distinct()
                .toList();
    }

    boolean coverChannel(int channel) {
        return onePieceServesAll(channel, NONE);
    }

    boolean coverSwitch(int switchIndex) {
        return onePieceServesAll(NONE, switchIndex);
    }

    /** Hosts that hang on the lost switch alone do not count, as in {@link Cuts}. */
    private boolean onePieceServesAll(int lostChannel, int lostSwitch) {
        List<BitSet> survivors = homes.stream()
                .filter(switches -> switches.stream().anyMatch(s -> s != lostSwitch))
                .toList();
        return survivors.getFirst().stream()
                .filter(start -> start != lostSwitch)
                .mapToObj(start -> reach(start, lostChannel, lostSwitch))
                .anyMatch(piece -> survivors.stream().allMatch(piece::intersects));
    }

    private BitSet reach(int start, int lostChannel, int lostSwitch) {
        BitSet reached = new BitSet();
        reached.set(start);
        for (Deque<Integer> open = new ArrayDeque<>(List.of(start)); !open.isEmpty(); ) {
            int s = open.pop();
            for (int channel = graph.firstChannel(s); channel < graph.firstChannel(s + 1); channel++) {
                int next = graph.to(channel);
                boolean isLost = next == lostSwitch || channel == lostChannel || graph.reverse(channel) == lostChannel;
                if (!isLost && !reached.get(next)) {
                    reached.set(next);
                    open.push(next);
                }
            }
        }
        return reached;
    }

    private static BitSet switchesOf(Host host) {
        BitSet switches = new BitSet();
        host.linkedPorts().stream()
                .mapToInt(port -> port.peer().node().switchIndex())
                .filter(index -> index >= 0)
                .forEach(switches::set);
        return switches;
    }
}
