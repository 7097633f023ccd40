package org.ibtwin.sim;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.internal.LoneJob;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.workload.Workload;

/** Runs a workload over a routed fabric, on the engine that the settings name. The same input gives the same result on any machine. */
public final class Simulation {
    /** Hears from a run now and then, on the thread that started it. */
    @FunctionalInterface
    public interface Listener {
        void onProgress(long nowPs, long deliveredBytes);
    }

    private Simulation() {}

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
        int lanes = Math.max(routes.virtualLanes(), Subnet.USUAL_LANES); // A program may name any service level.
        return new LoneJob(routes, rankPorts, workload, settings, lanes)
                .run(listener)
                .alsoNoting(settings.warnings(routes.fabric()));
    }
}
