package org.ibtwin.routing.internal.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Notice;

/** Routes the hosts of any fabric: each in turn, over the paths that the others leave cheapest, for a few passes. */
final class Balancer {
    /** The work of a pass is hosts times channels. Below this, passes cost next to nothing. */
    private static final long SMALL_PASS = 10_000_000L;

    /** Above this, a pass takes many seconds. */
    private static final long HUGE_PASS = 2_000_000_000L;

    private final Subnet subnet;
    private final Layout base;
    private final DoubleConsumer progress;
    private final long searches;
    private long searchesDone;

    private Balancer(Subnet subnet, DoubleConsumer progress) {
        this.subnet = subnet;
        this.progress = progress;
        base = new Layout(subnet, 0);
        int lidCount = subnet.targets().mostLids();
        searches = (long) base.hostCount() * (1 + passes(1) + (lidCount - 1) * passes(lidCount));
    }

    /** Enters every LID of every host into the tables, and returns lanes that allow all their paths. */
    static Lanes route(Subnet subnet, int maxLanes, Consumer<Notice> notices, DoubleConsumer progress) {
        Balancer balancer = new Balancer(subnet, progress);
        Lanes lanes = balancer.routeOnOneLane();
        if (maxLanes > 1) {
            lanes = new Shortcuts(subnet, balancer.base, lanes).open(maxLanes, notices);
        }
        new PeakRelief(subnet, balancer.base, lanes).run();
        new ParallelUplinks(subnet, balancer.base).deal();
        balancer.routeFurtherLids(lanes);
        return lanes;
    }

    /** Drafts without restriction to learn where the traffic wants to go, and ranks the switches to let it. */
    private Lanes routeOnOneLane() {
        pass(Lanes.unrestricted(subnet.graph()));
        int[] topDown = Ranking.topDown(subnet.graph(), base.traffic().turns());
        Lanes lanes = Lanes.one(subnet.graph(), topDown);
        for (int left = passes(1); left > 0; left--) {
            pass(lanes);
        }
        return lanes;
    }

    private void pass(Lanes lanes) {
        PathSearch search = new PathSearch(subnet, lanes, base.traffic());
        for (int host = 0; host < base.hostCount(); host++) {
            base.lay(host, search.from(base.lift(host)));
            countSearch();
        }
    }

    /** The second LIDs of all hosts are balanced among themselves, then the third, and so on. */
    private void routeFurtherLids(Lanes lanes) {
        List<Target> hosts = subnet.targets().hosts();
        int lidCount = subnet.targets().mostLids();
        List<List<PathTree>> taken = new ArrayList<>();
        Layout previous = base;
        for (int offset = 1; offset < lidCount; offset++) {
            taken.add(previous.busyTrees());
            Layout layout = new Layout(subnet, offset);
            PathSearch search = new PathSearch(subnet, lanes, layout.traffic());
            for (int left = passes(lidCount); left > 0; left--) {
                for (int host = 0; host < hosts.size(); host++) {
                    if (offset < hosts.get(host).lidCount()) {
                        layApart(layout, host, search, taken);
                    }
                    countSearch();
                }
            }
            previous = layout;
        }
    }

    private static void layApart(Layout layout, int host, PathSearch search, List<List<PathTree>> taken) {
        taken.forEach(trees -> layout.traffic().shun(trees.get(host).channels()));
        layout.lay(host, search.from(layout.lift(host)));
        taken.forEach(trees -> layout.traffic().pardon(trees.get(host).channels()));
    }

    private void countSearch() {
        progress.accept((double) ++searchesDone / searches);
    }

    /** Goes by work and not by the clock, so that the routes are the same on every machine. */
    private int passes(int lidCount) {
        long work = (long) lidCount * base.hostCount() * subnet.graph().channelCount();
        if (work < SMALL_PASS) {
            return 4;
        }
        return work < HUGE_PASS ? 2 : 1;
    }
}
