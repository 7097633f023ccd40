package org.ibtwin.sim.internal;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.TrafficEngine;
import org.ibtwin.workload.Workload;

/** One workload with the fabric to itself: no faults, and no manager. */
public record LoneJob(Routes routes, List<Port> rankPorts, Workload workload, SimulationSettings settings) {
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
        try (TrafficEngine network = TrafficEngines.open(Subnet.configured(routes), routes.virtualLanes(), settings)) {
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
