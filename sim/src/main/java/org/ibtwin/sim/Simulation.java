package org.ibtwin.sim;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.workload.Workload;

/** Runs a workload over a routed fabric, packet by packet. The same input gives the same result on any machine. */
public final class Simulation {
    private static final int EVENTS_BETWEEN_REPORTS = 200_000;

    /** Hears from a run now and then, on the thread that started it. */
    @FunctionalInterface
    public interface Listener {
        void onProgress(long nowPs, long deliveredBytes);
    }

    private final List<Port> rankPorts;
    private final Workload workload;
    private final Blueprint blueprint;
    private final Network network;

    private Simulation(Routes routes, List<Port> rankPorts, Workload workload, SimulationSettings settings) {
        requireRanks(routes.fabric(), rankPorts, workload);
        this.rankPorts = List.copyOf(rankPorts);
        this.workload = workload;
        this.blueprint = new Blueprint(routes, settings, rankPorts.size());
        this.network = new Network(blueprint);
    }

    /**
     * Runs until nothing more can happen: all is delivered, lost or deadlocked.
     *
     * @param rankPorts the adapter port of each rank, in the fabric of {@code routes}
     * @throws CancellationException if the thread is interrupted
     */
    public static SimulationResult run(
            Routes routes, List<Port> rankPorts, Workload workload, SimulationSettings settings) {
        return run(routes, rankPorts, workload, settings, (_, _) -> {});
    }

    /** As {@link #run(Routes, List, Workload, SimulationSettings)}, with word of its progress. */
    public static SimulationResult run(
            Routes routes, List<Port> rankPorts, Workload workload, SimulationSettings settings, Listener listener) {
        Simulation simulation = new Simulation(routes, rankPorts, workload, settings);
        simulation.startRanks();
        simulation.runWindows(listener);
        return simulation.result();
    }

    private void startRanks() {
        for (int index = 0; index < rankPorts.size(); index++) {
            AdapterPort adapter = (AdapterPort) network.port(rankPorts.get(index));
            RunningRank rank = new RunningRank(index, adapter, rankPorts, blueprint);
            adapter.attach(rank);
            rank.start(workload);
        }
    }

    private void runWindows(Listener listener) {
        try (Crew crew = new Crew(blueprint.shards())) {
            long sinceReport = 0;
            for (long window = crew.nextWindow(); window != Calendar.NEVER; window = crew.nextWindow()) {
                sinceReport += crew.run(window);
                if (sinceReport >= EVENTS_BETWEEN_REPORTS) {
                    sinceReport = 0;
                    report(listener);
                }
            }
        }
    }

    private void report(Listener listener) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the simulation was interrupted");
        }
        long deliveredBytes = blueprint.shards().stream()
                .mapToLong(shard -> shard.tally.deliveredBytes())
                .sum();
        listener.onProgress(nowPs(), deliveredBytes);
    }

    private long nowPs() {
        return blueprint.shards().getFirst().windowEndPs();
    }

    private SimulationResult result() {
        Optional<Deadlock> deadlock = DeadlockFinder.find(network);
        if (deadlock.isEmpty()) {
            network.requireDrained();
        }
        Tally total = new Tally(rankPorts.size());
        blueprint.shards().forEach(shard -> total.add(shard.tally));
        List<Sender> senders = IntStream.range(0, rankPorts.size())
                .filter(total::hasPosted)
                .mapToObj(rank -> total.sender(rank, rankPorts.get(rank)))
                .toList();
        long endPs = nowPs();
        return new SimulationResult(
                total.completionPs(),
                total.deliveredBytes(),
                total.packetLatency.count(),
                total.postedMessages(),
                total.failedMessages(),
                senders,
                total.messageLatency.summary(),
                total.packetLatency.summary(),
                network.ports().map(port -> port.traffic(endPs)).toList(),
                deadlock,
                blueprint.settings().assumptions(blueprint.routes().fabric()));
    }

    private static void requireRanks(Fabric fabric, List<Port> rankPorts, Workload workload) {
        if (rankPorts.size() != workload.ranks()) {
            throw new InputException("the workload has " + workload.ranks() + " ranks, but " + rankPorts.size()
                    + " ports are given for them");
        }
        Set<Port> hostPorts = new HashSet<>(fabric.hostPorts());
        for (Port port : rankPorts) {
            if (!hostPorts.remove(port)) {
                throw new InputException(port + " is given twice, or is no cabled host port of the routed fabric");
            }
            if (!Lids.isValid(port.lid(), port.lmc())) {
                throw new InputException(port + " has the invalid LID " + port.lid() + ", so nothing can reach it");
            }
        }
    }
}
