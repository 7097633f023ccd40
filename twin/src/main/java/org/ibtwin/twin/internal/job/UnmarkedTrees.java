package org.ibtwin.twin.internal.job;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationResult;

/** Finds a run in which congestion control had trees to act on, and did nothing. */
public final class UnmarkedTrees {
    private UnmarkedTrees() {}

    /** Takes all jobs of a run under congestion control. */
    public static Optional<Notice> in(List<SimulationResult> jobs) {
        boolean isUnmarked =
                jobs.stream().anyMatch(job -> !job.congestionTrees().isEmpty())
                        && jobs.stream().allMatch(job -> job.congestionNotifications() == 0);
        return isUnmarked
                ? Optional.of(new Notice(
                        "cc-never-marked",
                        "there is a congestion tree, but no sender got a BECN; packets in flight take part of a buffer, so"
                                + " a queue may never reach the mark of a low cc-threshold"))
                : Optional.empty();
    }
}
