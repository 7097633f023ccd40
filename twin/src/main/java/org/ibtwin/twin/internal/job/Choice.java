package org.ibtwin.twin.internal.job;

import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.Measure;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * The traffic that a job's words come to.
 *
 * @param description spells out each default that was taken
 * @param talksToNeighbours whether most traffic is between ranks that are close in number, as in a ring
 */
public record Choice(
        Workload workload, String description, boolean talksToNeighbours, List<Notice> notices, Gauge gauge) {

    /** Reads a workload's own figures from a run in which no message failed. One cut short has none. */
    @FunctionalInterface
    public interface Gauge {
        List<Measure> read(long completionPs, List<RankProgram> programs);

        /** Returns when the last computation ended, for a workload in which no message need follow that. */
        default long computedUntilPs(List<RankProgram> programs) {
            return 0;
        }

        /** Returns what only a run can tell of how far to trust it. */
        default List<Notice> doubts(List<RankProgram> programs) {
            return List.of();
        }
    }

    static Choice of(Workload workload, String description) {
        return new Choice(workload, description, false, List.of(), (_, _) -> List.of());
    }

    Choice amongNeighbours(boolean talksToNeighbours) {
        return new Choice(workload, description, talksToNeighbours, notices, gauge);
    }

    public Choice noting(List<Notice> more) {
        return new Choice(
                workload,
                description,
                talksToNeighbours,
                Stream.concat(notices.stream(), more.stream()).toList(),
                gauge);
    }

    public Choice describedAs(String description) {
        return new Choice(workload, description, talksToNeighbours, notices, gauge);
    }

    Choice readBy(Gauge gauge) {
        return new Choice(workload, description, talksToNeighbours, notices, gauge);
    }
}
