package org.ibtwin.twin;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.workload.Workload;

/**
 * A {@link Job} that has been placed on hosts.
 *
 * @param description the traffic in words, with every default that was taken
 * @param hosts how many machines the ranks are on
 */
public record JobPlan(String description, List<Port> rankPorts, int hosts, Workload workload, List<Notice> notices) {
    public JobPlan {
        rankPorts = List.copyOf(rankPorts);
        notices = List.copyOf(notices);
    }

    public JobResult resultOf(SimulationResult run) {
        return new JobResult(description, rankPorts, hosts, workload.collective(), run, notices);
    }
}
