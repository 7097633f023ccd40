package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Subnet;

/**
 * The in-switch reductions of one job, on either engine.
 *
 * @param <T> what the engine makes of a tree
 */
public final class Reductions<T> {
    private final JobSetup setup;
    private final Subnet subnet;
    private final Function<ReductionTree, T> maker;
    private final List<ReductionTree> trees = new ArrayList<>();
    private final List<T> all = new ArrayList<>();
    private final Map<Port, T> byMember = new HashMap<>();

    public Reductions(JobSetup setup, Subnet subnet, Function<ReductionTree, T> maker) {
        this.setup = setup;
        this.subnet = subnet;
        this.maker = maker;
    }

    public void add(ReductionTree tree) {
        T reduction = maker.apply(tree);
        trees.add(tree);
        all.add(reduction);
        tree.members().forEach(member -> byMember.put(member, reduction));
    }

    /** A workload that names no groups gets its tree when the first rank needs it, on whatever thread. */
    public synchronized T of(Port member) {
        if (all.isEmpty()) {
            add(ReductionTree.of(
                    setup.portsByRank().stream().map(List::getFirst).toList(), subnet, List.of()));
        }
        T reduction = byMember.get(member);
        if (reduction == null) {
            throw new IllegalArgumentException("the rank on " + member + " is in no group, and so cannot reduce");
        }
        return reduction;
    }

    public List<ReductionTree> trees() {
        return trees;
    }

    public List<T> all() {
        return all;
    }
}
