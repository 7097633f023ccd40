package org.ibtwin.twin.internal.compare;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.twin.internal.job.JobHosts;
import org.ibtwin.twin.internal.scenario.Planner;
import org.ibtwin.twin.internal.scenario.Scenario;

/** How large a job is on one candidate. Times can be compared only where the ranks are as many. */
record JobSize(int ranks, int hosts) {
    static void requireSame(List<Contender> contenders) {
        Contender first = contenders.getFirst();
        List<JobSize> wanted = of(first);
        for (Contender other : contenders.subList(1, contenders.size())) {
            List<JobSize> sizes = of(other);
            for (int i = 0; i < sizes.size(); i++) {
                JobSize one = wanted.get(i);
                if (sizes.get(i).ranks != one.ranks) {
                    throw new InputException("the job would have " + one + " on " + first.name() + ", but "
                            + sizes.get(i) + " on " + other.name() + "; " + one.remedy(sizes.get(i)));
                }
            }
        }
    }

    @Override
    public String toString() {
        return count(ranks, "rank") + " (" + count(hosts, "host") + ")";
    }

    private static List<JobSize> of(Contender contender) {
        return Contender.blame(
                contender.name(),
                () -> contender.scenarios().stream().flatMap(JobSize::of).toList());
    }

    private static Stream<JobSize> of(Scenario scenario) {
        return Planner.plansOf(scenario).stream()
                .map(plan -> plan.job().rankPorts())
                .map(ports -> new JobSize(
                        ports.size(),
                        JobHosts.hostsOf(scenario.fabric().fabric(), ports).size()));
    }

    private String remedy(JobSize other) {
        return (long) ranks * other.hosts == (long) other.ranks * hosts
                ? "give --hosts " + Math.min(hosts, other.hosts) + " to run the same job on all"
                : "each port is a rank, so name ports that all have, as in --hosts 'node[000-015] mlx5_0'";
    }
}
