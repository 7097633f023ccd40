package org.ibtwin.twin.internal.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * The rail of each port of a job. That is its place in its host, as for NCCL, so crossed cables keep their cost. A host
 * that lacks some of the adapters of another has gaps where their names would be.
 */
public final class RailMap {
    private final List<Port> ports;
    private final List<List<Port>> hosts;
    private final Map<Port, Integer> railOfPort = new HashMap<>();

    public RailMap(Fabric fabric, List<Port> ports) {
        this.ports = ports;
        this.hosts = JobHosts.byHost(fabric, ports);
        Map<Port, String> labels = labelsOf(fabric);
        Map<List<String>, List<List<Port>>> hostsByMake = new LinkedHashMap<>();
        for (List<Port> host : hosts) {
            List<String> make =
                    host.stream().map(port -> requireNonNull(labels.get(port))).toList();
            hostsByMake.computeIfAbsent(make, _ -> new ArrayList<>()).add(host);
        }
        List<List<String>> largestFirst = hostsByMake.keySet().stream()
                .sorted((a, b) -> b.size() - a.size())
                .toList();
        hostsByMake.forEach((make, alike) -> {
            List<Integer> rails = placesIn(largestFirst, make);
            for (List<Port> host : alike) {
                for (int place = 0; place < host.size(); place++) {
                    railOfPort.put(host.get(place), rails.get(place));
                }
            }
        });
    }

    /**
     * Host by host, a ring would change leaf at every step and load the spines as no real collective library does. So the
     * ports of each leaf go with the rail that is usual there, and the hosts keep their order.
     */
    public List<Port> railByRail() {
        Map<Node, List<Integer>> railsOfLeaf = new HashMap<>();
        for (List<Port> host : hosts) {
            Set<Node> seen = new HashSet<>();
            host.stream()
                    .filter(port -> seen.add(port.peer().node()))
                    .forEach(port -> railsOfLeaf
                            .computeIfAbsent(port.peer().node(), _ -> new ArrayList<>())
                            .add(railOf(port)));
        }
        railsOfLeaf.values().forEach(Collections::sort);
        Map<Integer, List<Port>> byRail = new TreeMap<>();
        for (Port port : ports) {
            List<Integer> rails = requireNonNull(railsOfLeaf.get(port.peer().node()));
            byRail.computeIfAbsent(rails.get((rails.size() - 1) / 2), _ -> new ArrayList<>())
                    .add(port);
        }
        return byRail.values().stream().flatMap(List::stream).toList();
    }

    /** Orders each host's ports so that the rails that most hosts have come first, and in the same places on all. */
    public List<Port> linedUp() {
        Map<Integer, Integer> hostsOnRail = new TreeMap<>();
        railOfPort.values().forEach(rail -> hostsOnRail.merge(rail, 1, Integer::sum));
        List<Integer> commonestFirst = hostsOnRail.entrySet().stream()
                .sorted((a, b) -> b.getValue() - a.getValue())
                .map(Map.Entry::getKey)
                .toList();
        return hosts.stream()
                .flatMap(host -> linedUp(host, commonestFirst).stream())
                .toList();
    }

    /** A port whose rail comes too late for its host's size fills a gap. */
    private List<Port> linedUp(List<Port> host, List<Integer> rails) {
        Map<Integer, Port> byRail = new LinkedHashMap<>();
        host.forEach(port -> byRail.put(railOf(port), port));
        List<@Nullable Port> placed = new ArrayList<>();
        rails.subList(0, host.size()).forEach(rail -> placed.add(byRail.remove(rail)));
        Deque<Port> spare = new ArrayDeque<>(byRail.values());
        return placed.stream().map(port -> port == null ? spare.remove() : port).toList();
    }

    private int railOf(Port port) {
        return requireNonNull(railOfPort.get(port));
    }

    /** Returns where these labels stand in the first make that has them all. */
    private static List<Integer> placesIn(List<List<String>> makes, List<String> labels) {
        List<String> whole = makes.stream()
                .filter(make -> make.containsAll(labels))
                .findFirst()
                .orElseThrow();
        return labels.stream().map(whole::indexOf).toList();
    }

    /** Returns names such as {@code mlx5_2:1}, which are alike on all hosts of one make, and differ within a host. */
    private static Map<Port, String> labelsOf(Fabric fabric) {
        Map<Port, String> labels = new HashMap<>();
        for (Host host : fabric.hosts()) {
            Map<String, Integer> uses = new HashMap<>();
            for (Port port : host.linkedPorts()) {
                Node adapter = port.node();
                String name = adapter.alias().isEmpty() ? adapter.description() : adapter.alias();
                String label = name.replace(host.name(), "") + ":" + port.number();
                labels.put(port, label + "#" + uses.merge(label, 1, Integer::sum));
            }
        }
        return labels;
    }
}
