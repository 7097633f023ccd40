package org.ibtwin.twin;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.workload.Collective;

/**
 * How a {@link Job} ran.
 *
 * @param description the traffic in words, with every default that was taken
 * @param hosts how many machines the ranks are on
 * @param hostList those machines in the order of their placement, as a {@link HostList}
 * @param completionPs when the last message had arrived, and the last rank had done computing
 * @param measures the workload's own figures, if it ran to its end
 */
public record JobResult(
        String description,
        List<Port> rankPorts,
        int hosts,
        String hostList,
        long completionPs,
        Optional<Collective> collective,
        List<Measure> measures,
        SimulationResult simulation,
        List<Notice> notices) {
    public JobResult {
        rankPorts = List.copyOf(rankPorts);
        measures = List.copyOf(measures);
        notices = List.copyOf(notices);
    }

    /** Tells whether every message arrived and was acknowledged. */
    public boolean isComplete() {
        return simulation.failedMessages() == 0;
    }

    /** Returns nccl-tests' algbw, for a collective that completed. */
    public OptionalDouble algorithmGbps() {
        return collective.isPresent() && isComplete()
                ? OptionalDouble.of(collective.get().algorithmGbps(completionPs))
                : OptionalDouble.empty();
    }

    /** Returns nccl-tests' busbw, for a collective that completed. */
    public OptionalDouble busGbps() {
        return collective.isPresent() && isComplete()
                ? OptionalDouble.of(collective.get().busGbps(completionPs))
                : OptionalDouble.empty();
    }
}
