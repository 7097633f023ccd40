package org.ibtwin.sim.internal.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.engine.ReductionTree;

/**
 * The AllReduces that the switches do for one job. Each is one flow up and down every link of a tree, which starts when
 * the last rank has given its part. As in the packet engine nothing is sent again, so a cut link ends them for good.
 */
final class Reduction {
    /** One rank's buffer. */
    record Part(long bytes, int tag, long postedPs) {}

    private final FlowJob job;
    private final Timeline timeline;
    private final Pipes pipes;
    private final Route route;
    private final List<List<Port>> wayUpByRank;
    private final List<Deque<Part>> partsByRank;
    private final Pump pump;
    private final Timeline.Timer patience = Timeline.Timer.of(this::fail);

    private int ranksReady;
    private boolean hasLostData;
    private boolean hasFailed;

    Reduction(FlowJob job) {
        this.job = job;
        timeline = job.network.timeline;
        pipes = job.network.pipes;
        List<Port> members = job.ranks().stream().map(rank -> rank.port).toList();
        ReductionTree tree = ReductionTree.of(members, job.network.subnet(), job.number);
        List<Path.Leg> legs = tree.uplinks().stream()
                .flatMap(up -> Stream.of(up, up.peer()))
                .map(port -> new Path.Leg(pipes.from(port), 1, 0))
                .toList();
        Path noAcks = new Path(List.of(), 0, List.of(), pipes.ledger);
        route = new Route(new Path(legs, 0, List.of(), pipes.ledger), List.of(), noAcks, false);
        wayUpByRank = members.stream().map(tree::wayUp).toList();
        partsByRank = new ArrayList<>();
        members.forEach(_ -> partsByRank.add(new ArrayDeque<>()));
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

    /** Follows a change to the subnet. */
    void checkLinks() {
        if (pump.isRunning() && !route.out().isActive()) {
            pump.pause();
            hasLostData = true;
            proceed();
        }
    }

    void count() {
        pump.count();
    }

    void fail() {
        hasFailed = true;
        if (pump.isRunning()) {
            pump.pause();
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
        hasLostData |= isDue && !route.out().isActive();
        if (isDue && !hasLostData) {
            timeline.cancel(patience);
            pump.run(new Pump.Task(route, nextPacking(), 0, partsByRank.size()));
            return;
        }
        pump.release();
        if (ranksReady > 0 && !patience.isSet()) {
            // A rank waits as long as a connection would with all its retries.
            timeline.set(patience, timeline.nowPs() + job.settings.ackTimeoutPs() * (job.settings.retryCount() + 1));
        }
    }

    private void finish() {
        pump.pause();
        Packing packing = nextPacking();
        job.tally.countBytes(packing.payloadBytes() * partsByRank.size());
        job.tally.countPackets(packing.packets() * partsByRank.size());
        double packetBytes = (double) packing.wireBytes() / packing.packets();
        long atRootPs = timeline.nowPs()
                + wayUpByRank.stream()
                        .mapToLong(way -> travelPs(way.stream().skip(1), packetBytes) + delayPs(way.getFirst()))
                        .max()
                        .orElseThrow();
        for (FlowRank rank : job.ranks()) {
            Deque<Part> parts = partsByRank.get(rank.index());
            Part part = parts.remove();
            ranksReady -= parts.isEmpty() ? 1 : 0;
            long downPs = travelPs(wayUpByRank.get(rank.index()).stream().map(Port::peer), packetBytes);
            timeline.at(atRootPs + downPs, rank::receiveSum, part);
        }
        proceed();
    }

    /** Switches take in a whole packet before they add it or pass it on. */
    private long travelPs(Stream<Port> exits, double packetBytes) {
        return exits.mapToLong(exit -> delayPs(exit)
                        + Math.round(packetBytes * pipes.from(exit).bytePs()))
                .sum();
    }

    private long delayPs(Port exit) {
        return pipes.from(exit).delayPs;
    }

    private Packing nextPacking() {
        return Packing.ofReduction(partsByRank.getFirst().getFirst().bytes, job.settings);
    }
}
