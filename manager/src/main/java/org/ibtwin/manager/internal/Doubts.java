package org.ibtwin.manager.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;

/** What a discovery could not settle. A change in mid-sweep causes these too, so they count only if they last. */
final class Doubts {
    private static final int PORTS_NAMED = 3;

    enum Kind {
        SILENT_PEER("silent-node", "nothing answers behind %s, although the link is up"),
        SILENT_PORT("unreadable-port", "could not read all about %s"),
        SILENT_MANAGER("silent-manager", "ignoring the manager that does not answer at %s"),
        BAD_NODE_INFO("bad-node-info", "left out the node with an impossible NodeInfo behind %s"),
        DUPLICATE_GUID(
                "duplicate-guid",
                "left out the node behind %s: its link changed during the sweep, or it has the GUID of another"),
        TOO_MANY("too-many-nodes", "left out what lies behind %s: there are more nodes than LIDs"),
        TOO_FAR("too-far", "left out what lies behind %s: a directed route has at most 63 hops");

        private final String code;
        private final String message;

        Kind(String code, String message) {
            this.code = code;
            this.message = message;
        }
    }

    private record Place(Kind kind, long nodeGuid, int port) {}

    private final Map<Place, DevicePort> ports = new TreeMap<>(
            Comparator.comparing(Place::kind).thenComparingLong(Place::nodeGuid).thenComparingInt(Place::port));
    private final List<Request> unanswered = new ArrayList<>();

    void add(Kind kind, DevicePort port) {
        ports.put(new Place(kind, port.device.guid(), port.number), port);
    }

    void add(Kind kind, DevicePort port, Request question) {
        add(kind, port);
        unanswered.add(question);
    }

    List<Request> unanswered() {
        return unanswered;
    }

    boolean areAllAmong(Doubts earlier) {
        return earlier.ports.keySet().containsAll(ports.keySet());
    }

    /** Returns one notice for each kind. */
    List<Notice> notices() {
        Map<Kind, List<DevicePort>> byKind = new LinkedHashMap<>();
        ports.forEach((place, port) ->
                byKind.computeIfAbsent(place.kind(), _ -> new ArrayList<>()).add(port));
        List<Notice> notices = new ArrayList<>();
        byKind.forEach((kind, places) -> notices.add(
                new Notice(kind.code, kind.message.replace("%s", Listing.of(places, PORTS_NAMED))).withItems(places)));
        return notices;
    }
}
