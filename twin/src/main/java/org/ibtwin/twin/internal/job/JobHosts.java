package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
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

    public OptionalInt number() {
        return count().map(count -> OptionalInt.of(count.hosts)).orElse(OptionalInt.empty());
    }

    /** Returns the ports of all hosts that it could get. */
    public List<Port> candidates(Fabric fabric) {
        return isList()
                ? NodeLookup.of(fabric).hostPorts(Objects.requireNonNull(wanted))
                : flat(portsOf(pool(fabric).candidates()));
    }

    /** Tells where the hosts that a workload takes of those it can use may not be what was meant. */
    public List<Notice> notices(Fabric fabric, List<Port> usable, int hostsUsed) {
        Optional<Notice> absent = count().flatMap(Count::among)
                .flatMap(list -> HostPool.of(fabric, list).absence());
        return absent.or(() -> unusedPlacement(fabric, usable, hostsUsed)).stream()
                .toList();
    }

    private Optional<Notice> unusedPlacement(Fabric fabric, List<Port> usable, int hostsUsed) {
        if (wanted != null
                || !placement.dependsOnCount()
                || hostsUsed == hostsOf(fabric, usable).size()) {
            return Optional.empty();
        }
        return Optional.of(new Notice(
                "placement-without-count",
                "without a number of hosts, the placement only puts all in order, and"
                        + " this workload takes the first " + hostsUsed + "; give --hosts " + hostsUsed
                        + " to have it pick so many"));
    }

    /** Returns the ports in rank order. A number of hosts is picked from those that have no port taken. */
    public List<Port> ports(Fabric fabric, Set<Port> taken) {
        if (!isList()) {
            return pick(fabric, pool(fabric), taken);
        }
        List<Port> named = candidates(fabric);
        return placement == Placement.ORDERED ? named : inOrder(fabric, byHost(fabric, named));
    }

    /** As {@link #ports}, and only members of the partition unless the hosts are listed. */
    public List<Port> portsIn(Partition partition, PartitionTables tables, Set<Port> taken) {
        Fabric fabric = tables.fabric();
        return isList() ? ports(fabric, taken) : pick(fabric, pool(fabric).within(partition, tables), taken);
    }

    private List<Port> pick(Fabric fabric, HostPool pool, Set<Port> taken) {
        if (wanted == null) {
            return inOrder(fabric, portsOf(pool.candidates()));
        }
        int count = number().orElseThrow();
        if (count == 0) {
            throw new InputException("cannot take 0 hosts: a job needs at least one");
        }
        List<List<HostPool.Candidate>> tiers = pool.freeTiers(taken, count);
        List<List<Port>> picked = new ArrayList<>();
        for (List<HostPool.Candidate> tier : tiers) {
            picked.addAll(placement.pick(fabric, portsOf(tier), Math.min(tier.size(), count - picked.size()), seed));
        }
        if (tiers.getFirst().size() >= count) {
            return flat(picked);
        }
        // The tiers say which hosts, and the placement in what order.
        return inOrder(
                fabric,
                portsOf(pool.candidates()).stream()
                        .filter(Set.copyOf(picked)::contains)
                        .toList());
    }

    private List<Port> inOrder(Fabric fabric, List<List<Port>> hosts) {
        return flat(placement.pick(fabric, hosts, hosts.size(), seed));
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

    private static List<List<Port>> portsOf(List<HostPool.Candidate> hosts) {
        return hosts.stream().map(HostPool.Candidate::ports).toList();
    }

    private static List<Port> flat(List<List<Port>> hosts) {
        return hosts.stream().flatMap(List::stream).toList();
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

    /** Returns the hosts of these ports, each once, in the order of {@link #byHost}. */
    public static List<Host> hostsOf(Fabric fabric, List<Port> ports) {
        Set<Host> hosts = new LinkedHashSet<>();
        for (int index : hostIndexes(fabric, ports)) {
            hosts.add(fabric.hosts().get(index));
        }
        return List.copyOf(hosts);
    }

    public static String listOf(List<Host> hosts) {
        return HostList.compress(hosts.stream().map(Host::name).toList());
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
