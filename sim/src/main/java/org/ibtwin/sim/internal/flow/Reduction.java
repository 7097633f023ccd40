package org.ibtwin.sim.internal.flow;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ibtwin.sim.internal.engine.ReductionTree;

/**
 * The AllReduces that the switches do for one group of ranks. Each is one flow up and down every link of a tree, which starts when
 * the last rank has given its part. As in the packet engine nothing is sent again, so a loss ends them for good.
 */
final class Reduction implements Pump.Owner {
    /** One rank's buffer. */
    record Part(long bytes, int tag, long postedPs) {}

    private final FlowJob job;
    private final Timeline timeline;
    private final ReductionWays ways;
    private final Map<FlowRank, Deque<Part>> partsByRank = new LinkedHashMap<>();
    private final Pump pump;
    private final Timeline.Timer patience = Timeline.Timer.of(this::timeOut);

    private Route route;
    private List<Loss> losses;

    /** Of the oldest parts, on the wire. */
    private double summedBytes;

    private int ranksReady;
    private boolean hasLostData;
    private boolean hasFailed;

    Reduction(FlowJob job, List<FlowRank> members, ReductionTree tree) {
        this.job = job;
        timeline = job.network.timeline;
        ways = new ReductionWays(job, members.stream().map(rank -> rank.port).toList(), tree);
        route = ways.route();
        losses = ways.losses();
        members.forEach(rank -> partsByRank.put(rank, new ArrayDeque<>()));
        pump = new Pump(job, this);
    }

    /** Takes a buffer that has reached its rank's adapter. */
    void contribute(FlowRank rank, Part part) {
        Deque<Part> parts = Objects.requireNonNull(partsByRank.get(rank));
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
        partsByRank.forEach((rank, parts) -> {
            parts.forEach(part -> rank.fail(timeline.nowPs(), part.tag));
            parts.clear();
        });
    }

    private void proceed() {
        boolean isDue = ranksReady == partsByRank.size();
        if (isDue && !hasLostData && !losses.isEmpty()) {
            loseWindow();
        }
        if (isDue && !hasLostData) {
            timeline.cancel(patience);
            Packing packing = nextPacking();
            pump.run(new Pump.Task(route, packing, summedBytes, (double) packing.wireBytes(), partsByRank.size()));
            return;
        }
        pump.release();
        if (ranksReady > 0 && !patience.isSet()) {
            timeline.set(patience, timeline.nowPs() + patiencePs());
        }
    }

    /** A rank waits as long as a connection would with all its retries. */
    private long patiencePs() {
        return job.settings.ackTimeoutPs() * (job.settings.retryCount() + 1);
    }

    private void timeOut() {
        partsByRank.forEach((rank, parts) -> {
            if (!parts.isEmpty()) {
                job.tally.countMissedSum(rank.index(), timeline.nowPs() - patiencePs(), timeline.nowPs());
            }
        });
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

    @Override
    public void onPumpedOut() {
        takeStock();
        summedBytes = 0;
        Packing packing = nextPacking();
        double packetBytes = (double) packing.wireBytes() / packing.packets();
        long atRootPs = timeline.nowPs() + ways.upPs(packetBytes);
        int member = 0;
        for (Map.Entry<FlowRank, Deque<Part>> parts : partsByRank.entrySet()) {
            Part part = parts.getValue().remove();
            if (part.bytes != packing.payloadBytes()) {
                throw new IllegalArgumentException("rank " + parts.getKey().index() + " reduces " + part.bytes
                        + " bytes, and the first of its group " + packing.payloadBytes());
            }
            ranksReady -= parts.getValue().isEmpty() ? 1 : 0;
            timeline.at(
                    atRootPs + ways.downPs(member++, packetBytes),
                    () -> parts.getKey().receiveSum(part));
        }
        proceed();
    }

    private Packing nextPacking() {
        return Packing.ofReduction(partsByRank.values().iterator().next().getFirst().bytes, job.settings);
    }
}
