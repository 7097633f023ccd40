package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.jspecify.annotations.Nullable;

/**
 * The hosts that a user asks for.
 *
 * @param wanted a host list, a {@link HostCount}, or null for all
 */
public record JobHosts(@Nullable String wanted, Placement placement, long seed) {
    public static final String PICK_FIRST = "jobs pick in turn, so put those with few choices first";

    public boolean isList() {
        return wanted != null && count().isEmpty();
    }

    /** Returns the ports of all hosts that it could get. */
    public List<Port> pool(Fabric fabric) {
        if (isList()) {
            return NodeLookup.of(fabric).hostPorts(Objects.requireNonNull(wanted));
        }
        return count().map(count -> count.pool(fabric)).orElseGet(fabric::hostPorts);
    }

    public Optional<Notice> absentNames(Fabric fabric) {
        return count().flatMap(count -> count.absentNames(fabric));
    }

    /** Returns the ports in rank order. Hosts with a port that is taken are passed over, unless they are named. */
    public List<Port> ports(Fabric fabric, Set<Port> taken) {
        if (isList()) {
            List<Port> named = pool(fabric);
            if (placement == Placement.ORDERED) {
                return named;
            }
            List<List<Port>> hosts = byHost(fabric, named);
            return pick(fabric, hosts, hosts.size());
        }
        List<List<Port>> free = byHost(fabric, pool(fabric)).stream()
                .filter(ports -> Collections.disjoint(taken, ports))
                .toList();
        int count = count().map(HostCount::hosts).orElse(free.size());
        if (free.isEmpty() && !taken.isEmpty() && !picksFromList()) {
            throw new InputException("other jobs have all the hosts; give each job a number or a list of hosts");
        }
        if (count == 0) {
            throw new InputException("cannot take 0 hosts: a job needs at least one");
        }
        if (count > free.size()) {
            throw new InputException("cannot take " + count + " hosts: the " + (picksFromList() ? "list" : "fabric")
                    + " has only " + Listing.count(free.size(), "host")
                    + (taken.isEmpty() ? " with a cable" : " left free")
                    + absentNames(fabric).map(absent -> "; " + absent.message()).orElse("")
                    + (picksFromList() && !taken.isEmpty() ? "; " + PICK_FIRST : ""));
        }
        return pick(fabric, withoutStrays(fabric, free, count), count);
    }

    private Optional<HostCount> count() {
        return Optional.ofNullable(wanted).flatMap(HostCount::parse);
    }

    private boolean picksFromList() {
        return count().flatMap(HostCount::among).isPresent();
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
