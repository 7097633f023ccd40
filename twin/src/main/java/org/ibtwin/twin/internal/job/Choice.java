package org.ibtwin.twin.internal.job;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.Measure;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * The traffic that a job's words come to.
 *
 * @param description spells out each default that was taken
 * @param skipped ports that get no rank, though later ones may
 */
public record Choice(
        Workload workload, String description, RankOrder order, List<Notice> notices, Gauge gauge, Set<Port> skipped) {

    /** How far the order of the ports may be changed to suit the traffic. */
    public enum RankOrder {
        AS_GIVEN,
        /** As given, and the ranks of one host never talk to each other. */
        BETWEEN_HOSTS,
        /** Ranks in the same place of their hosts work together. */
        ON_RAILS,
        /** Besides, most traffic is between ranks that are close in number. */
        RINGS_ON_RAILS;

        public boolean isOnRails() {
            return this == ON_RAILS || this == RINGS_ON_RAILS;
        }
    }

    /** Reads a workload's own figures from a run in which no message failed. One cut short has none. */
    @FunctionalInterface
    public interface Gauge {
        List<Measure> read(long completionPs, List<RankProgram> programs);

        /** Returns when the last computation ended, for a workload in which no message need follow that. */
        default long computedUntilPs(List<RankProgram> programs) {
            return 0;
        }
    }

    /** Returns those of the ports that it was chosen for which get a rank. */
    public List<Port> rankPorts(List<Port> available) {
        return usable(available).stream().limit(workload.ranks()).toList();
    }

    /** Returns those that have a rank, or would have one in a larger job. */
    public List<Port> usable(List<Port> available) {
        return available.stream().filter(port -> !skipped.contains(port)).toList();
    }

    static Choice of(Workload workload, String description) {
        return new Choice(workload, description, RankOrder.AS_GIVEN, List.of(), (_, _) -> List.of(), Set.of());
    }

    Choice onRails(boolean isRing) {
        return new Choice(
                workload, description, isRing ? RankOrder.RINGS_ON_RAILS : RankOrder.ON_RAILS, notices, gauge, skipped);
    }

    Choice betweenHosts() {
        return new Choice(workload, description, RankOrder.BETWEEN_HOSTS, notices, gauge, skipped);
    }

    public Choice noting(List<Notice> more) {
        return new Choice(
                workload,
                description,
                order,
                Stream.concat(notices.stream(), more.stream()).toList(),
                gauge,
                skipped);
    }

    public Choice describedAs(String description) {
        return new Choice(workload, description, order, notices, gauge, skipped);
    }

    Choice skipping(Set<Port> ports) {
        return new Choice(workload, description, order, notices, gauge, ports);
    }

    Choice readBy(Gauge gauge) {
        return new Choice(workload, description, order, notices, gauge, skipped);
    }
}
