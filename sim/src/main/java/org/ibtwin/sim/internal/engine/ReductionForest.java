package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Subnet;

/** The trees of the jobs on one engine. Each new one gets the links that are least used. */
public final class ReductionForest {
    private final Subnet subnet;
    private final Map<LiveJob, List<ReductionTree>> treesByJob = new LinkedHashMap<>();

    public ReductionForest(Subnet subnet) {
        this.subnet = subnet;
    }

    /** Returns a tree for each group that the workload of a starting job names, in that order. */
    public List<ReductionTree> plant(LiveJob job, JobSetup setup) {
        treesByJob.keySet().removeIf(earlier -> !earlier.isRunning());
        List<ReductionTree> own = setup.reductionTrees().isEmpty() ? choose(setup) : setup.reductionTrees();
        if (!own.isEmpty()) {
            treesByJob.put(job, own);
        }
        return own;
    }

    private List<ReductionTree> choose(JobSetup setup) {
        List<ReductionTree> all = new ArrayList<>();
        treesByJob.values().forEach(all::addAll);
        int others = all.size();
        for (List<Integer> group : setup.workload().reductionGroups()) {
            List<Port> members = group.stream()
                    .map(rank -> setup.portsByRank().get(rank).getFirst())
                    .toList();
            all.add(ReductionTree.of(members, subnet, all));
        }
        return List.copyOf(all.subList(others, all.size()));
    }
}
