package org.ibtwin.twin.internal.job;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.ibtwin.workload.Collective;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/** A workload that keeps the programs of its latest run, so that they can be asked afterwards how it went. */
public final class Watched implements Workload {
    private final Workload workload;
    private final RankProgram[] programs;

    public Watched(Workload workload) {
        this.workload = workload;
        this.programs = new RankProgram[workload.ranks()];
    }

    Workload workload() {
        return workload;
    }

    /** Returns the programs by rank, or none unless all have started. */
    public Optional<List<RankProgram>> programs() {
        return Arrays.asList(programs).contains(null) ? Optional.empty() : Optional.of(List.of(programs));
    }

    @Override
    public int ranks() {
        return programs.length;
    }

    @Override
    public RankProgram start(Rank rank) {
        programs[rank.index()] = workload.start(rank);
        return programs[rank.index()];
    }

    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return workload.shareDone(nowPs, deliveredBytes);
    }

    @Override
    public OptionalLong postingPs() {
        return workload.postingPs();
    }

    @Override
    public List<List<Integer>> reductionGroups() {
        return workload.reductionGroups();
    }

    @Override
    public Optional<Collective> collective() {
        return workload.collective();
    }
}
