package org.ibtwin.twin.internal.job;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;

/** Finds a run in which congestion control had trees to act on, and did nothing. */
public final class UnmarkedTrees {
    private UnmarkedTrees() {}

    /** Takes all jobs of a run, and their service levels. Where it leaves some of those alone, a tree may be theirs. */
    public static Optional<Notice> in(List<SimulationResult> jobs, SimulationSettings settings, List<Integer> levels) {
        String text =
                "there is a congestion tree, but no sender got a BECN, since no root held more than the threshold for"
                        + " long enough; try a higher cc-threshold, a lower cc-marking-rate or a larger buffer";
        return settings.congestionControl()
                .filter(control -> levels.stream().allMatch(control::appliesTo)
                        && jobs.stream().anyMatch(job -> !job.congestionTrees().isEmpty())
                        && jobs.stream().allMatch(job -> job.congestionNotifications() == 0))
                .map(_ -> new Notice("cc-never-marked", text));
    }
}
