package org.ibtwin.sim.internal;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Simulation;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.TrafficEngine;
import org.ibtwin.workload.Workload;

/**
 * One workload with the fabric to itself: no faults, and no manager.
 *
 * @param lanes its traffic may use the service levels below this
 */
public record LoneJob(Routes routes, List<Port> rankPorts, Workload workload, SimulationSettings settings, int lanes) {
    private static final int EVENTS_BETWEEN_REPORTS = 200_000;

    /** For a workload that names no service level, whose ports need no more lanes than the routes do. */
    public LoneJob(Routes routes, List<Port> rankPorts, Workload workload, SimulationSettings settings) {
        this(routes, rankPorts, workload, settings, routes.virtualLanes());
    }

    public SimulationResult run(Simulation.Listener listener) {
        return run(
                EVENTS_BETWEEN_REPORTS,
                (engine, job) -> listener.onProgress(engine.nowPs(), job.deliveredBytes()),
                (_, job) -> job.result());
    }

    /** Runs until nothing more can happen. The size of the slices changes nothing but how often it is looked at. */
    public <T> T run(
            int eventsPerSlice,
            BiConsumer<TrafficEngine, LiveJob> afterSlice,
            BiFunction<TrafficEngine, LiveJob, T> atEnd) {
        for (Port port : rankPorts) {
            if (!Lids.isValid(port.lid(), port.lmc())) {
                throw new InputException(port + " has the invalid LID " + port.lid() + ", so nothing can reach it");
            }
        }
        TrafficEngines.requireMemory(routes, settings);
        try (TrafficEngine network = TrafficEngines.open(Subnet.configured(routes), lanes, settings)) {
            LiveJob job = network.start(JobSetup.of(rankPorts, workload).withServiceLevels(routes.serviceLevels()));
            while (!network.runToEnd(eventsPerSlice)) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("the simulation was interrupted");
                }
                afterSlice.accept(network, job);
            }
            return atEnd.apply(network, job);
        }
    }
}
