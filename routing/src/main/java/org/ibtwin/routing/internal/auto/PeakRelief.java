package org.ibtwin.routing.internal.auto;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Takes traffic off the busiest few channels, which set the pace of an all-to-all. The balancer moves a destination's
 * traffic as a whole, so a leaf that has lost a cable gets two destinations on another. This splits one of them.
 */
final class PeakRelief {
    // Split paths meet more rivals, so only a few hosts may have them.
    private static final int HOSTS_PER_MOVE = 32;
    private static final int MAX_MOVES = 32;
    private static final int TRIES_PER_MOVE = 4;

    private final SwitchGraph graph;
    private final Layout layout;
    private final Traffic traffic;
    private final PathSearch search;

    PeakRelief(Subnet subnet, Layout layout, Lanes lanes) {
        this.graph = subnet.graph();
        this.layout = layout;
        this.traffic = layout.traffic();
        this.search = new PathSearch(subnet, lanes, traffic);
    }

    void run() {
        int moves = Math.min(MAX_MOVES, layout.hostCount() / HOSTS_PER_MOVE);
        while (moves > 0 && relieve(busiestChannel())) {
            moves--;
        }
    }

    private int busiestChannel() {
        int busiest = NONE;
        for (int c = 0; c < graph.channelCount(); c++) {
            if (busiest == NONE || traffic.load(c) > traffic.load(busiest)) {
                busiest = c;
            }
        }
        return busiest;
    }

    private boolean relieve(int channel) {
        int tries = TRIES_PER_MOVE;
        for (int host = 0; host < layout.hostCount() && tries > 0; host++) {
            if (layout.busyTree(host).contains(channel)) {
                if (divert(host, channel)) {
                    return true;
                }
                tries--;
            }
        }
        return false;
    }

    private boolean divert(int host, int channel) {
        float peak = traffic.load(channel);
        int[] shunned = halfOfTheBranches(layout.busyTree(host), channel);
        traffic.shun(shunned);
        PathTree tree = search.from(layout.lift(host));
        traffic.pardon(shunned);
        if (layout.peakWith(host, tree) < peak && !layout.wouldLengthen(host, tree)) {
            layout.lay(host, tree);
            return true;
        }
        layout.putBack(host);
        return false;
    }

    /** Returns every second channel that follows this one in the tree, or the channel itself if it does not fork. */
    private int[] halfOfTheBranches(PathTree tree, int channel) {
        int[] branches = Arrays.stream(tree.channels())
                .filter(c -> graph.from(c) == graph.to(channel))
                .toArray();
        return branches.length < 2
                ? new int[] {channel}
                : IntStream.range(0, branches.length / 2)
                        .map(i -> branches[2 * i])
                        .toArray();
    }
}
