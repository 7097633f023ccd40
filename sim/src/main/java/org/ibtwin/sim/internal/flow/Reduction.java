package org.ibtwin.sim.internal.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.ibtwin.sim.internal.engine.PathEvent;
import org.ibtwin.sim.internal.engine.ReductionTree;

/**
 * The AllReduces that the switches do for one job. Each is one flow up and down every link of a tree, which starts when
 * the last rank has given its part. As in the packet engine nothing is sent again, so a loss ends them for good.
 */
final class Reduction {
    /** One rank's buffer. */
    record Part(long bytes, int tag, long postedPs) {}

    private final FlowJob job;
    private final Timeline timeline;
    private final ReductionWays ways;
    private final List<Deque<Part>> partsByRank = new ArrayList<>();
    private final Pump pump;
    private final Timeline.Timer patience = Timeline.Timer.of(this::timeOut);

    private Route route;
    private List<Loss> losses;

    /** Of the oldest parts, on the wire. */
    private double summedBytes;

    private int ranksReady;
    private boolean hasLostData;
    private boolean hasFailed;

    Reduction(FlowJob job) {
        this.job = job;
        timeline = job.network.timeline;
        ways = new ReductionWays(job);
        route = ways.route();
        losses = ways.losses();
        job.ranks().forEach(_ -> partsByRank.add(new ArrayDeque<>()));
        pump = new Pump(job, this::finish);
    }

    /** Takes a buffer that has reached its rank's adapter. */
    void contribute(FlowRank rank, Part part) {
        Deque<Part> parts = partsByRank.get(rank.index());
        ranksReady += parts.isEmpty() ? 1 : 0;
        parts.add(part);
        if (hasFailed) {
            fail();
        } else if (!pump.isRunning()) {
            proceed();
        }
    }

    /** Follows a change to these nodes. */
    void reroute(BitSet nodes) {
        if (route.dependsOn(nodes)) {
            route = ways.route();
            losses = ways.losses();
            if (pump.isRunning()) {
                takeStock();
                proceed();
            }
        }
    }

    void count() {
        pump.count();
    }

    void fail() {
        hasFailed = true;
        if (pump.isRunning()) {
            takeStock();
        }
        pump.release();
        timeline.cancel(patience);
        for (FlowRank rank : job.ranks()) {
            partsByRank.get(rank.index()).forEach(part -> rank.fail(timeline.nowPs(), part.tag));
            partsByRank.get(rank.index()).clear();
        }
    }

    private void proceed() {
        boolean isDue = ranksReady == partsByRank.size();
        if (isDue && !hasLostData && !losses.isEmpty()) {
            loseWindow();
        }
        if (isDue && !hasLostData) {
            timeline.cancel(patience);
            pump.run(new Pump.Task(route, nextPacking(), summedBytes, partsByRank.size()));
            return;
        }
        pump.release();
        if (ranksReady > 0 && !patience.isSet()) {
            // A rank waits as long as a connection would with all its retries.
            timeline.set(patience, timeline.nowPs() + job.settings.ackTimeoutPs() * (job.settings.retryCount() + 1));
        }
    }

    private void timeOut() {
        for (int rank = 0; rank < partsByRank.size(); rank++) {
            if (!partsByRank.get(rank).isEmpty()) {
                job.tally.note(PathEvent.missedSum(timeline.nowPs(), rank));
            }
        }
        fail();
    }

    /** The ranks send on until they miss their sums. */
    private void loseWindow() {
        hasLostData = true;
        Packing packing = nextPacking();
        long packets = Math.min(ReductionTree.WINDOW, packing.packets() - packing.part(packing.packets(), summedBytes));
        losses.forEach(loss -> loss.at().countLost(loss.cause(), (double) packets));
    }

    /** Pauses the pump, and books what it has moved. */
    private void takeStock() {
        Packing packing = nextPacking();
        double before = summedBytes;
        summedBytes = pump.pause();
        job.tally.countBytes(partsByRank.size() * packing.between(packing.payloadBytes(), before, summedBytes));
        job.tally.countPackets(partsByRank.size() * packing.between(packing.packets(), before, summedBytes));
    }

    private void finish() {
        takeStock();
        summedBytes = 0;
        Packing packing = nextPacking();
        double packetBytes = (double) packing.wireBytes() / packing.packets();
        long atRootPs = timeline.nowPs() + ways.upPs(packetBytes);
        for (FlowRank rank : job.ranks()) {
            Deque<Part> parts = partsByRank.get(rank.index());
            Part part = parts.remove();
            ranksReady -= parts.isEmpty() ? 1 : 0;
            timeline.at(atRootPs + ways.downPs(rank.index(), packetBytes), rank::receiveSum, part);
        }
        proceed();
    }

    private Packing nextPacking() {
        return Packing.ofReduction(partsByRank.getFirst().getFirst().bytes, job.settings);
    }
}
