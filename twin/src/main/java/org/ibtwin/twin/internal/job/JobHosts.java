package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that a user asks for.
 *
 * @param wanted a host list, a number of hosts, or null for all
 */
public record JobHosts(@Nullable String wanted, Placement placement, long seed) {
    private static final Pattern COUNT = Pattern.compile("(?is)(\\d{1,9})(?:\\s*of\\s+(.+))?");

    /** A number of hosts, as in {@code 8} or {@code 8 of gpu[01-64]}. */
    private record Count(int hosts, Optional<String> among) {}

    public boolean isList() {
        return wanted != null && count().isEmpty();
    }

    /** Returns the ports of all hosts that it could get. */
    public List<Port> candidates(Fabric fabric) {
        return isList()
                ? NodeLookup.of(fabric).hostPorts(Objects.requireNonNull(wanted))
                : pool(fabric).ports();
    }

    public Optional<Notice> absentNames(Fabric fabric) {
        return pool(fabric).absence();
    }

    /** Returns the ports in rank order. Hosts with a port that is taken are passed over, unless they are named. */
    public List<Port> ports(Fabric fabric, Set<Port> taken) {
        if (!isList()) {
            return pickFrom(pool(fabric), taken);
        }
        List<Port> named = candidates(fabric);
        if (placement == Placement.ORDERED) {
            return named;
        }
        List<List<Port>> hosts = byHost(fabric, named);
        return pick(fabric, hosts, hosts.size());
    }

    /** As {@link #ports}, and only members of the partition unless the hosts are named. */
    public List<Port> portsIn(Partition partition, PartitionTables tables, Set<Port> taken) {
        if (isList()) {
            return ports(tables.fabric(), taken);
        }
        Predicate<Port> isMember = port -> tables.membership(port, partition) != Membership.NONE;
        return pickFrom(pool(tables.fabric()).within(partition, isMember), taken).stream()
                .filter(isMember)
                .toList();
    }

    private List<Port> pickFrom(HostPool pool, Set<Port> taken) {
        Optional<Integer> asked = count().map(Count::hosts);
        if (asked.equals(Optional.of(0))) {
            throw new InputException("cannot take 0 hosts: a job needs at least one");
        }
        List<List<Port>> free = pool.freeHosts(taken, asked.orElse(1));
        int count = asked.orElse(free.size());
        return pick(pool.fabric(), withoutStrays(pool.fabric(), free, count), count);
    }

    private HostPool pool(Fabric fabric) {
        Optional<String> list = count().flatMap(Count::among);
        return list.isPresent() ? HostPool.of(fabric, list.get()) : HostPool.of(fabric);
    }

    private Optional<Count> count() {
        return Optional.ofNullable(wanted)
                .map(COUNT::matcher)
                .filter(Matcher::matches)
                .map(parts -> new Count(Integer.parseInt(parts.group(1)), Optional.ofNullable(parts.group(2))));
    }

    /** Where most hosts have names, an adapter without one is likely to be a part of some host, and no host. */
    private static List<List<Port>> withoutStrays(Fabric fabric, List<List<Port>> hosts, int wanted) {
        Set<Node> strays = fabric.hosts().stream()
                .filter(host -> !host.isNamed())
                .flatMap(host -> host.adapters().stream())
                .collect(Collectors.toSet());
        List<List<Port>> named = hosts.stream()
                .filter(ports -> !strays.contains(ports.getFirst().node()))
                .toList();
        return named.size() >= wanted && 2 * strays.size() < fabric.hosts().size() ? named : hosts;
    }

    /** Returns, for each of these ports, the index of its host in the fabric. */
    public static int[] hostIndexes(Fabric fabric, List<Port> ports) {
        int[] byNode = new int[fabric.nodes().size()];
        List<Host> hosts = fabric.hosts();
        for (int i = 0; i < hosts.size(); i++) {
            for (Node adapter : hosts.get(i).adapters()) {
                byNode[adapter.index()] = i;
            }
        }
        return ports.stream().mapToInt(port -> byNode[port.node().index()]).toArray();
    }

    private List<Port> pick(Fabric fabric, List<List<Port>> hosts, int count) {
        return placement.pick(fabric, hosts, count, seed).stream()
                .flatMap(List::stream)
                .toList();
    }

    public static List<List<Port>> byHost(Fabric fabric, List<Port> ports) {
        int[] hostIndexes = hostIndexes(fabric, ports);
        Map<Integer, List<Port>> hosts = new LinkedHashMap<>();
        for (int i = 0; i < ports.size(); i++) {
            hosts.computeIfAbsent(hostIndexes[i], _ -> new ArrayList<>()).add(ports.get(i));
        }
        return List.copyOf(hosts.values());
    }
}
