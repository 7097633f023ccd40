package org.ibtwin.workload.internal.collective;

import java.util.List;
import java.util.Optional;
import org.ibtwin.workload.Collective;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * One collective among all ranks of a job.
 *
 * @param algorithm counts only for an AllReduce
 */
public record OneCollective(Collectives all, CollectiveKind kind, AllReduceAlgorithm algorithm, long bytes)
        implements Workload {
    @Override
    public int ranks() {
        return all.group().size();
    }

    @Override
    public RankProgram start(Rank rank) {
        return Performer.start(rank, script(rank));
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        double buffers = algorithm == AllReduceAlgorithm.IN_SWITCH
                ? InSwitch.buffersMoved(all.group())
                : kind.buffersMoved(ranks());
        return Math.min(1, deliveredBytes / Math.max(1, buffers * bytes));
    }

    @Override
    public List<List<Integer>> reductionGroups() {
        return kind == CollectiveKind.ALLREDUCE ? all.reductionGroups(algorithm) : List.of();
    }

    @Override
    public Optional<Collective> collective() {
        return Optional.of(new Collective(bytes, kind.busFactor(ranks())));
    }

    private Step script(Rank rank) {
        return switch (kind) {
            case ALLREDUCE -> all.allReduce(rank, bytes, algorithm);
            case ALLGATHER -> all.allGather(rank, bytes);
            case REDUCESCATTER -> all.reduceScatter(rank, bytes);
            case BROADCAST -> all.broadcast(rank, bytes);
            case ALLTOALL -> all.allToAll(rank, bytes);
        };
    }
}
