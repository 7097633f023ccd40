package org.ibtwin.twin.internal.scenario;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.internal.engine.PathEvent;

/** Folds what a workload's connections went through into one event of each kind between two faults. */
record PathTimeline(String prefix, List<Port> rankPorts) {
    private record Group(int faultsBefore, String deed) {}

    /** Both lists are in order of time. */
    List<Event> fold(List<PathEvent> events, List<Long> faultTimesPs) {
        Map<Group, List<PathEvent>> groups = events.stream()
                .collect(Collectors.groupingBy(
                        event -> new Group(countUpTo(faultTimesPs, event.timePs()), deed(event.kind())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return groups.values().stream().map(this::fold).toList();
    }

    private Event fold(List<PathEvent> alike) {
        PathEvent first = alike.getFirst();
        long connections = alike.stream()
                .map(event -> List.of(event.sourceRank(), event.destinationRank()))
                .distinct()
                .count();
        String times = alike.size() > connections ? ", " + Listing.count(alike.size(), "time") : "";
        return new Event(
                first.timePs(),
                alike.getLast().timePs(),
                kind(first.kind()),
                prefix + who(first, connections) + " " + deed(first.kind()) + times);
    }

    private String who(PathEvent first, long count) {
        Port source = rankPorts.get(first.sourceRank());
        if (first.kind() == PathEvent.Kind.MISSED_SUM) {
            return count == 1 ? source.toString() : Listing.count(count, "rank");
        }
        return count == 1
                ? source + " -> " + rankPorts.get(first.destinationRank())
                : Listing.count(count, "connection");
    }

    private static int countUpTo(List<Long> timesPs, long timePs) {
        int found = Collections.binarySearch(timesPs, timePs);
        return found >= 0 ? found + 1 : -found - 1;
    }

    private static Event.Kind kind(PathEvent.Kind kind) {
        return switch (kind) {
            case TIMED_OUT, PATH_DOWN -> Event.Kind.DETECTION;
            case MIGRATED, SWITCHED_OVER -> Event.Kind.SWITCH_OVER;
            case RESUMED, MENDED, REARMED, PATH_UP -> Event.Kind.RECOVERY;
            case FAILED, REFUSED, MISSED_SUM -> Event.Kind.FAILURE;
        };
    }

    private static String deed(PathEvent.Kind kind) {
        return switch (kind) {
            case TIMED_OUT -> "got no ACK in time";
            case PATH_DOWN -> "gave up a path";
            case MIGRATED -> "migrated to the other path";
            case SWITCHED_OVER -> "moved to the other path";
            case RESUMED, MENDED -> "got data through again";
            case REARMED -> "re-armed for migration";
            case PATH_UP -> "found a path working again";
            case FAILED -> "ran out of retries";
            case REFUSED -> "had a write refused by the memory key";
            case MISSED_SUM -> "gave up waiting for the sum from the switches";
        };
    }
}
