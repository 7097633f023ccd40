package org.ibtwin.workload;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What ranks send and when. A workload is immutable, and can be run many times.
 *
 * <p>It lists no messages. Each rank has a {@link RankProgram} that posts them as the run goes on, so the memory that
 * a run takes does not grow with its length.
 */
public interface Workload {
    int ranks();

    /** Starts one rank at time 0. Programs run on different threads, so they must share no mutable state. */
    RankProgram start(Rank rank);

    /** Estimates how far a run has come, from 0 to 1. The default, 0, says that there is no telling. */
    default double shareDone(long nowPs, long deliveredBytes) {
        return 0;
    }

    /** Returns for how long the ranks post, if they do so at a pace of their own, whatever arrives. */
    default OptionalLong postingPs() {
        return OptionalLong.empty();
    }

    /**
     * Returns the groups of ranks whose data {@link Rank#reduce} adds up, each by itself. Their trees of switches are made at
     * the start, and keep out of each other's way. No rank may be in two. If there are none, all ranks are one group.
     */
    default List<List<Integer>> reductionGroups() {
        return List.of();
    }

    /** Returns how to state this workload's speed as nccl-tests would, if it is a collective. */
    default Optional<Collective> collective() {
        return Optional.empty();
    }
}
