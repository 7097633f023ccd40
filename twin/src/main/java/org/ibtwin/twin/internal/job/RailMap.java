package org.ibtwin.twin.internal.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/** Orders a job's ports by their rails. A port's place in its host does not tell its rail, once some hosts lack an adapter. */
public final class RailMap {
    /** A host's first, second or later port on a rail. */
    private record Seat(int rail, int turn) {}

    private final List<Port> ports;
    private final List<List<Port>> hosts;

    public RailMap(Fabric fabric, List<Port> ports) {
        this.ports = ports;
        this.hosts = JobHosts.byHost(fabric, ports);
    }

    /**
     * Returns the available ports, with all those of some hosts {@linkplain #linedUp lined up}, so that a job which
     * takes the first of each host leaves out the odd rails.
     *
     * @param some a port or more of each of those hosts
     */
    public static List<Port> linedUpAround(Fabric fabric, List<Port> available, List<Port> some) {
        Set<Port> ofTheirHosts = new HashSet<>();
        JobHosts.hostsOf(fabric, some).forEach(host -> ofTheirHosts.addAll(host.linkedPorts()));
        List<Port> theirs = available.stream().filter(ofTheirHosts::contains).toList();
        Iterator<Port> linedUp = new RailMap(fabric, theirs).linedUp().iterator();
        List<Port> all = new ArrayList<>(available);
        all.replaceAll(port -> ofTheirHosts.contains(port) ? linedUp.next() : port);
        return all;
    }

    /**
     * Host by host, a ring would change rail at every step and load the spines as no real collective library does. On each
     * rail the hosts keep their order, and the first port stays first, since it may be a root.
     */
    public List<Port> railByRail() {
        List<List<Port>> rails = new ArrayList<>(byLeaves());
        while (!rails.getFirst().contains(ports.getFirst())) {
            rails.add(rails.removeFirst());
        }
        return rails.stream().flatMap(List::stream).toList();
    }

    /** Returns the ports of each rail, as the cabling tells them. */
    List<List<Port>> byLeaves() {
        LeafRails rails = new LeafRails(hosts);
        Map<Integer, List<Port>> byRail = new TreeMap<>();
        ports.forEach(port ->
                byRail.computeIfAbsent(rails.of(port), _ -> new ArrayList<>()).add(port));
        return List.copyOf(byRail.values());
    }

    /**
     * Where hosts differ, swaps ports within each so that the rails that most have come first, and in the same places on
     * all. Hosts on the same leaves are all treated alike, as NCCL would, so one whose cables are crossed keeps that cost.
     */
    public List<Port> linedUp() {
        List<List<Node>> cabled = hosts.stream()
                .map(host -> host.stream().map(port -> port.peer().node()).toList())
                .toList();
        Map<List<Node>, List<Node>> usualOrders = new HashMap<>();
        commonestFirst(cabled).forEach(leaves -> usualOrders.putIfAbsent(sorted(leaves), leaves));
        if (areAlikeAndApart(usualOrders.values())) {
            return ports;
        }
        LeafRails rails = new LeafRails(hosts);
        List<List<Seat>> taken = cabled.stream()
                .map(leaves -> seatsOf(requireNonNull(usualOrders.get(sorted(leaves))), rails))
                .toList();
        List<Seat> common = commonestFirst(taken.stream().flatMap(List::stream).toList());
        Map<Port, Port> replacements = new HashMap<>();
        for (int index = 0; index < hosts.size(); index++) {
            List<Port> host = hosts.get(index);
            List<Port> seated = seated(host, taken.get(index), common);
            for (int place = 0; place < host.size(); place++) {
                replacements.put(host.get(place), seated.get(place));
            }
        }
        return ports.stream()
                .map(port -> requireNonNull(replacements.get(port)))
                .toList();
    }

    private static List<Node> sorted(List<Node> leaves) {
        return leaves.stream().sorted((a, b) -> a.index() - b.index()).toList();
    }

    /** Tells whether groups of hosts have as many ports each, and no leaf in common. */
    private static boolean areAlikeAndApart(Collection<List<Node>> groups) {
        List<Node> leaves =
                groups.stream().flatMap(group -> group.stream().distinct()).toList();
        return groups.stream().map(List::size).distinct().count() == 1
                && Set.copyOf(leaves).size() == leaves.size();
    }

    private static List<Seat> seatsOf(List<Node> leaves, LeafRails rails) {
        Map<Integer, Integer> turns = new HashMap<>();
        List<Seat> seats = new ArrayList<>();
        leaves.forEach(leaf -> seats.add(new Seat(rails.of(leaf), turns.merge(rails.of(leaf), 1, Integer::sum))));
        return seats;
    }

    /** A port whose seat comes too late for its host's size fills a gap. */
    private static List<Port> seated(List<Port> host, List<Seat> own, List<Seat> common) {
        Map<Seat, Port> bySeat = new LinkedHashMap<>();
        for (int place = 0; place < host.size(); place++) {
            bySeat.put(own.get(place), host.get(place));
        }
        List<@Nullable Port> placed = new ArrayList<>();
        common.subList(0, host.size()).forEach(seat -> placed.add(bySeat.remove(seat)));
        Deque<Port> spare = new ArrayDeque<>(bySeat.values());
        return placed.stream().map(port -> port == null ? spare.remove() : port).toList();
    }

    /** Returns each value once. Those that are equally common keep their order. */
    private static <T> List<T> commonestFirst(List<T> values) {
        Map<T, Integer> counts = new LinkedHashMap<>();
        values.forEach(value -> counts.merge(value, 1, Integer::sum));
        return counts.entrySet().stream()
                .sorted((a, b) -> b.getValue() - a.getValue())
                .map(Map.Entry::getKey)
                .toList();
    }
}
