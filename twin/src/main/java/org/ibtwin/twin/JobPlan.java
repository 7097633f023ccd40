package org.ibtwin.twin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.twin.internal.job.Choice;
import org.ibtwin.twin.internal.job.JobHosts;
import org.ibtwin.twin.internal.job.SlowWays;
import org.ibtwin.twin.internal.job.Watched;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/** A {@link Job} that has been placed on hosts. It serves one run at a time. */
public final class JobPlan {
    private final Choice choice;
    private final List<Port> rankPorts;
    private final List<Host> hosts;
    private final List<Assumption> assumptions;
    private final boolean isAdaptive;
    private final Watched workload;

    JobPlan(Choice choice, List<Port> rankPorts, List<Host> hosts, List<Assumption> assumptions, boolean isAdaptive) {
        this.choice = choice;
        this.rankPorts = List.copyOf(rankPorts);
        this.hosts = hosts;
        this.assumptions = assumptions;
        this.isAdaptive = isAdaptive;
        this.workload = new Watched(choice.workload());
    }

    /** Returns the traffic in words, with every default that was taken. */
    public String description() {
        return choice.description();
    }

    public List<Port> rankPorts() {
        return rankPorts;
    }

    /** Returns how many machines the ranks are on. */
    public int hosts() {
        return hosts.size();
    }

    public Workload workload() {
        return workload;
    }

    public List<Notice> notices() {
        return choice.notices();
    }

    /** Takes the result of the latest run of {@link #workload()}. */
    public JobResult resultOf(SimulationResult run) {
        return resultOf(run, List.of());
    }

    JobResult resultOf(SimulationResult run, List<Notice> more) {
        Optional<List<RankProgram>> programs = workload.programs().filter(_ -> run.failedMessages() == 0);
        long completionPs = Math.max(
                run.completionPs(),
                programs.map(choice.gauge()::computedUntilPs).orElse(0L));
        List<Measure> measures =
                programs.map(ended -> choice.gauge().read(completionPs, ended)).orElse(List.of());
        List<Notice> all = new ArrayList<>(notices());
        all.addAll(more);
        List<String> told = all.stream().map(Notice::message).toList(); // A run may repeat those of its settings.
        run.notices().stream()
                .filter(notice -> !told.contains(notice.message()))
                .forEach(all::add);
        if (isAdaptive) {
            SlowWays.in(run).ifPresent(all::add);
        }
        SimulationResult placed = run.alsoAssuming(assumptions);
        return new JobResult(
                description(),
                rankPorts,
                hosts.size(),
                JobHosts.listOf(hosts),
                completionPs,
                workload.collective(),
                measures,
                placed,
                all);
    }
}
