package org.ibtwin.twin;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.workload.Collective;

/**
 * How a {@link Job} ran.
 *
 * @param description the traffic in words, with every default that was taken
 * @param hosts how many machines the ranks are on
 */
public record JobResult(
        String description,
        List<Port> rankPorts,
        int hosts,
        Optional<Collective> collective,
        SimulationResult simulation,
        List<Notice> notices) {
    public JobResult {
        rankPorts = List.copyOf(rankPorts);
        notices = List.copyOf(notices);
    }

    /** Tells whether every message arrived and was acknowledged. */
    public boolean isComplete() {
        return simulation.failedMessages() == 0;
    }

    /** Returns nccl-tests' algbw, for a collective that completed. */
    public OptionalDouble algorithmGbps() {
        return collective.isPresent() && isComplete()
                ? OptionalDouble.of(collective.get().algorithmGbps(simulation.completionPs()))
                : OptionalDouble.empty();
    }

    /** Returns nccl-tests' busbw, for a collective that completed. */
    public OptionalDouble busGbps() {
        return collective.isPresent() && isComplete()
                ? OptionalDouble.of(collective.get().busGbps(simulation.completionPs()))
                : OptionalDouble.empty();
    }
}
