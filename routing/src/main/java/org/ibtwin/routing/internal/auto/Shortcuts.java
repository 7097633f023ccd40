package org.ibtwin.routing.internal.auto;

import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Adds virtual lanes until the paths between hosts are as short as if there were no credit loops to avoid. Each new
 * lane is ranked for the direct paths that the earlier ones forbid, and that some hosts now go round.
 */
final class Shortcuts {
    private static final int PASSES_PER_LANE = 2;

    private final Subnet subnet;
    private final SwitchGraph graph;
    private final Layout layout;
    private final PathSearch directSearch;
    private Lanes lanes;

    // By switch, about the direct paths from the home last given to traceDirectPaths.
    private final int[] directVia;
    private final int[] directHops;
    private final int[] directState;

    Shortcuts(Subnet subnet, Layout layout, Lanes lanes) {
        this.subnet = subnet;
        this.graph = subnet.graph();
        this.layout = layout;
        this.lanes = lanes;
        directSearch = new PathSearch(subnet, Lanes.unrestricted(graph), new Traffic(subnet));
        directVia = new int[graph.switchCount()];
        directHops = new int[graph.switchCount()];
        directState = new int[graph.switchCount()];
    }

    Lanes open(int maxLanes, Consumer<Notice> notices) {
        while (true) {
            TurnLoads wanted = new TurnLoads(graph);
            long pairs = collectForbiddenPaths(wanted);
            if (pairs == 0) {
                return lanes;
            }
            if (lanes.count() == maxLanes) {
                notices.accept(tooFewLanes(pairs));
                return lanes;
            }
            lanes = lanes.plus(Ranking.topDown(graph, wanted));
            for (int pass = 0; pass < PASSES_PER_LANE; pass++) {
                reroute();
            }
        }
    }

    private Notice tooFewLanes(long pairs) {
        long allPairs = (long) layout.hostCount() * (layout.hostCount() - 1);
        return new Notice(
                "too-few-lanes",
                "on " + lanes.count() + " virtual lanes, " + pairs + " of " + allPairs
                        + " paths between hosts take a detour to avoid credit loops; more lanes would shorten them");
    }

    /** Adds up the direct paths of the host pairs that must go round, and returns how many pairs they are. */
    private long collectForbiddenPaths(TurnLoads wanted) {
        long pairs = 0;
        for (PathTree tree : layout.busyTrees()) {
            traceDirectPaths(tree.home());
            for (int leaf : leavesOnDetours(tree)) {
                if (directState[leaf] == Lanes.FORBIDDEN) {
                    pairs += subnet.targets().hostsAt(leaf).size();
                    for (int c = directVia[leaf]; graph.from(c) != tree.home(); c = directVia[graph.from(c)]) {
                        wanted.add(directVia[graph.from(c)], c, 1);
                    }
                }
            }
        }
        return pairs;
    }

    /** Never lengthens a host's paths, so that the detours dwindle from lane to lane. */
    private void reroute() {
        PathSearch search = new PathSearch(subnet, lanes, layout.traffic());
        for (int host = 0; host < layout.hostCount(); host++) {
            int home = layout.lift(host);
            traceDirectPaths(home);
            int[] wantedState = new int[graph.switchCount()];
            PathTree tree;
            do {
                tree = search.from(home, wantedState);
            } while (keepDirectPathsOpen(tree, wantedState));
            if (layout.wouldLengthen(host, tree)) {
                layout.putBack(host);
            } else {
                layout.lay(host, tree);
            }
        }
    }

    /**
     * A switch that takes its own cheapest path can close the lane that a leaf behind it needed. This asks such
     * switches to keep it open, and tells whether that asked anything new.
     */
    private boolean keepDirectPathsOpen(PathTree tree, int[] wantedState) {
        boolean asked = false;
        for (int leaf : leavesOnDetours(tree)) {
            if (directState[leaf] != Lanes.FORBIDDEN) {
                int lane = Lanes.lowest(directState[leaf]);
                for (int s = graph.from(directVia[leaf]); s != tree.home(); s = graph.from(directVia[s])) {
                    int before = wantedState[s];
                    wantedState[s] |= Lanes.onLane(directState[s], lane);
                    asked |= wantedState[s] != before;
                }
            }
        }
        return asked;
    }

    private void traceDirectPaths(int home) {
        directHops[home] = 0;
        directState[home] = lanes.start();
        for (int c : directSearch.from(home).channels()) {
            directVia[graph.to(c)] = c;
            directHops[graph.to(c)] = directHops[graph.from(c)] + 1;
            directState[graph.to(c)] = lanes.after(directState[graph.from(c)], c);
        }
    }

    private int[] leavesOnDetours(PathTree tree) {
        int[] hops = new int[graph.switchCount()];
        for (int c : tree.channels()) {
            hops[graph.to(c)] = hops[graph.from(c)] + 1;
        }
        return IntStream.range(0, hops.length)
                .filter(s -> hops[s] > directHops[s] && subnet.targets().weightAt(s) > 0)
                .toArray();
    }
}
