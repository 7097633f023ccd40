package org.ibtwin.health;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * The cables and switches whose loss parts hosts from each other: bridges and articulation points, by Tarjan's
 * depth-first search. A switch's own hosts do not count, since every leaf would be reported for them.
 */
final class Cuts {
    /** A channel or a switch, and the host ports that its loss leaves outside the largest piece. */
    record Cut(int element, int hostPorts) {}

    private final SwitchGraph graph;
    private final List<Cut> channels = new ArrayList<>();
    private final List<Cut> switches = new ArrayList<>();

    /** The switches in the order in which the search reached them. */
    private final List<Integer> reached = new ArrayList<>();

    private final int[] position;
    private final int[] entryChannel;
    private final int[] nextChannel;

    /** The earliest position that a switch's subtree has a cable to, other than the one that it was entered by. */
    private final int[] earliest;

    private final int[] hostsInSubtree;

    Cuts(SwitchGraph graph) {
        this.graph = graph;
        int count = graph.switchCount();
        position = new int[count];
        entryChannel = new int[count];
        nextChannel = new int[count];
        earliest = new int[count];
        hostsInSubtree = new int[count];
        Arrays.fill(position, NONE);
        for (int root = 0; root < count; root++) {
            if (position[root] == NONE) {
                int first = reached.size();
                search(root);
                for (int s : reached.subList(first, reached.size())) {
                    weigh(s, hostsInSubtree[root]);
                }
            }
        }
    }

    List<Cut> channels() {
        return channels;
    }

    List<Cut> switches() {
        return switches;
    }

    /** Keeps its way back in {@code entryChannel}, since a long chain would overflow the call stack. */
    private void search(int root) {
        int at = enter(root, NONE);
        while (at != NONE) {
            at = nextChannel[at] < graph.firstChannel(at + 1) ? follow(nextChannel[at]++) : leave(at);
        }
    }

    private int enter(int s, int channel) {
        position[s] = reached.size();
        earliest[s] = position[s];
        entryChannel[s] = channel;
        nextChannel[s] = graph.firstChannel(s);
        hostsInSubtree[s] = graph.hostCount(s);
        reached.add(s);
        return s;
    }

    private int follow(int channel) {
        int from = graph.from(channel);
        int to = graph.to(channel);
        if (position[to] == NONE) {
            return enter(to, channel);
        }
        if (graph.reverse(channel) != entryChannel[from]) {
            earliest[from] = Math.min(earliest[from], position[to]);
        }
        return from;
    }

    private int leave(int s) {
        if (entryChannel[s] == NONE) {
            return NONE;
        }
        int parent = graph.from(entryChannel[s]);
        earliest[parent] = Math.min(earliest[parent], earliest[s]);
        hostsInSubtree[parent] += hostsInSubtree[s];
        return parent;
    }

    /** Records what the loss of a switch costs, and that of each cable to a subtree below it. */
    private void weigh(int s, int hostsInPart) {
        int others = hostsInPart - graph.hostCount(s);
        int stillAbove = others;
        int largestPiece = 0;
        for (int channel = graph.firstChannel(s); channel < graph.firstChannel(s + 1); channel++) {
            int child = graph.to(channel);
            if (entryChannel[child] == channel && earliest[child] >= position[s]) {
                int piece = hostsInSubtree[child];
                stillAbove -= piece;
                largestPiece = Math.max(largestPiece, piece);
                if (earliest[child] > position[s]) {
                    keep(channels, channel, Math.min(piece, hostsInPart - piece));
                }
            }
        }
        keep(switches, s, others - Math.max(largestPiece, stillAbove));
    }

    private static void keep(List<Cut> cuts, int element, int hostPorts) {
        if (hostPorts > 0) {
            cuts.add(new Cut(element, hostPorts));
        }
    }
}
