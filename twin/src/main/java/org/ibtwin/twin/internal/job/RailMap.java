package org.ibtwin.twin.internal.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * The rail of each port of a job, as the cabling tells it. A port's place in its host does not, once some hosts lack an
 * adapter or have one more. A leaf is on one rail, and no two leaves of a host are on the same.
 */
public final class RailMap {
    /** A host's first, second or later port on a rail. */
    private record Seat(int rail, int turn) {}

    private final List<Port> ports;
    private final List<List<Port>> hosts;
    private final Map<Node, Integer> railOfLeaf = new HashMap<>();

    public RailMap(Fabric fabric, List<Port> ports) {
        this.ports = ports;
        this.hosts = JobHosts.byHost(fabric, ports);
        List<List<Node>> leavesByHost = hosts.stream()
                .map(host -> host.stream().map(RailMap::leafOf).distinct().toList())
                .toList();
        Map<Node, List<List<Node>>> hostsOfLeaf = new LinkedHashMap<>();
        for (List<Node> host : leavesByHost) {
            host.forEach(leaf ->
                    hostsOfLeaf.computeIfAbsent(leaf, _ -> new ArrayList<>()).add(host));
        }
        // The hosts of the usual make have the first word.
        int usualLeaves = byFrequency(leavesByHost.stream()
                        .map(List::size)
                        .sorted(Comparator.reverseOrder())
                        .toList())
                .getFirst();
        hostsOfLeaf.forEach((leaf, users) -> {
            List<List<Node>> usual =
                    users.stream().filter(host -> host.size() == usualLeaves).toList();
            if (!usual.isEmpty()) {
                assign(leaf, medianPlace(leaf, usual), users);
            }
        });
        hostsOfLeaf.forEach((leaf, users) -> {
            if (!railOfLeaf.containsKey(leaf)) {
                assign(leaf, medianPlace(leaf, users), users);
            }
        });
    }

    /**
     * Host by host, a ring would change rail at every step and load the spines as no real collective library does. On each
     * rail the hosts keep their order.
     */
    public List<Port> railByRail() {
        Map<Integer, List<Port>> rails = new TreeMap<>();
        ports.forEach(port ->
                rails.computeIfAbsent(railOf(port), _ -> new ArrayList<>()).add(port));
        return rails.values().stream().flatMap(List::stream).toList();
    }

    /** Orders each host's ports so that as many as can be have the same place as the others on their rail. */
    public List<Port> linedUp() {
        List<Seat> seats = byFrequency(
                hosts.stream().flatMap(host -> seatsOf(host).keySet().stream()).toList());
        return hosts.stream().flatMap(host -> seated(host, seats).stream()).toList();
    }

    /** Returns all ports that share a rail with one of these. */
    Set<Port> onRailsOf(Set<Port> some) {
        Set<Integer> rails =
                ports.stream().filter(some::contains).map(this::railOf).collect(Collectors.toSet());
        return ports.stream().filter(port -> rails.contains(railOf(port))).collect(Collectors.toSet());
    }

    private void assign(Node leaf, int wantedRail, List<List<Node>> users) {
        BitSet taken = new BitSet();
        users.stream()
                .flatMap(List::stream)
                .filter(railOfLeaf::containsKey)
                .forEach(other -> taken.set(requireNonNull(railOfLeaf.get(other))));
        railOfLeaf.put(leaf, taken.get(wantedRail) ? taken.nextClearBit(0) : wantedRail);
    }

    /** A port whose seat lies beyond its host's size fills a gap. */
    private List<Port> seated(List<Port> host, List<Seat> seats) {
        Map<Seat, Port> own = seatsOf(host);
        List<@Nullable Port> placed = new ArrayList<>();
        seats.subList(0, host.size()).forEach(seat -> placed.add(own.remove(seat)));
        Deque<Port> spare = new ArrayDeque<>(own.values());
        return placed.stream().map(port -> port == null ? spare.remove() : port).toList();
    }

    private Map<Seat, Port> seatsOf(List<Port> host) {
        Map<Seat, Port> seats = new LinkedHashMap<>();
        Map<Integer, Integer> turns = new HashMap<>();
        host.forEach(port -> seats.put(new Seat(railOf(port), turns.merge(railOf(port), 1, Integer::sum)), port));
        return seats;
    }

    private int railOf(Port port) {
        return requireNonNull(railOfLeaf.get(leafOf(port)));
    }

    private static Node leafOf(Port port) {
        return port.peer().node();
    }

    private static int medianPlace(Node leaf, List<List<Node>> users) {
        List<Integer> places = new ArrayList<>();
        users.forEach(host -> places.add(host.indexOf(leaf)));
        Collections.sort(places);
        return places.get((places.size() - 1) / 2);
    }

    /** Returns each value once, the commonest first, and otherwise in their order. */
    private static <T> List<T> byFrequency(List<T> values) {
        Map<T, Integer> counts = new LinkedHashMap<>();
        values.forEach(value -> counts.merge(value, 1, Integer::sum));
        return counts.entrySet().stream()
                .sorted((a, b) -> b.getValue().compareTo(a.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
