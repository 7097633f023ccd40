package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.ibtwin.sim.internal.engine.PathEvent;
import org.ibtwin.sim.internal.engine.Stall;

/** The times at which the links or the routes of a fabric have changed. They tell an outage from a stray error. */
final class Changes {
    private final NavigableSet<Long> timesPs = new TreeSet<>();

    Changes(List<Event> timeline) {
        timeline.stream()
                .filter(event -> event.kind().isCause() || event.kind() == Event.Kind.REROUTE)
                .forEach(event -> timesPs.add(event.timePs()));
    }

    /** Leaves out the stalls that needed no timeout and that no change has begun or ended. */
    List<PathEvent> withoutStrays(List<PathEvent> events) {
        return events.stream()
                .filter(event -> event.kind() != PathEvent.Kind.MENDED || meetsOne(event))
                .toList();
    }

    /** A stall starts at its last ACK, which may come after the change: the later, the slower the connection. */
    private boolean meetsOne(PathEvent end) {
        Long latestPs = timesPs.floor(end.timePs());
        long lagPs = Math.max(Stall.LONG_PS, (end.timePs() - end.sincePs()) / 10);
        return latestPs != null && latestPs >= end.sincePs() - lagPs;
    }
}
