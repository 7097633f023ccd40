package org.ibtwin.health;

import java.util.Optional;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Routes;
import org.jspecify.annotations.Nullable;

/** What to check beside the fabric itself. Immutable. */
public final class CheckOptions {
    private final @Nullable Routes routes;
    private final @Nullable CablePlan plan;
    private final @Nullable PartitionTables partitions;

    private CheckOptions(@Nullable Routes routes, @Nullable CablePlan plan, @Nullable PartitionTables partitions) {
        this.routes = routes;
        this.plan = plan;
        this.partitions = partitions;
    }

    /** Checks only the nodes, their addresses and the cables. */
    public static CheckOptions defaults() {
        return new CheckOptions(null, null, null);
    }

    /** Checks these routes, which are for the fabric or for its {@link org.ibtwin.fabric.LidAssignment}. */
    public CheckOptions withRoutes(Routes routes) {
        return new CheckOptions(routes, plan, partitions);
    }

    public CheckOptions withPlan(CablePlan plan) {
        return new CheckOptions(routes, plan, partitions);
    }

    /** Checks these partitions, which were applied to the same fabric. */
    public CheckOptions withPartitions(PartitionTables partitions) {
        return new CheckOptions(routes, plan, partitions);
    }

    public Optional<Routes> routes() {
        return Optional.ofNullable(routes);
    }

    public Optional<CablePlan> plan() {
        return Optional.ofNullable(plan);
    }

    public Optional<PartitionTables> partitions() {
        return Optional.ofNullable(partitions);
    }
}
