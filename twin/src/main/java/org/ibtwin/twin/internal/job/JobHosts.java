package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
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
 * @param wanted a host list, a number of hosts as in {@code 8} or {@code 8 of gpu[01-64]}, or null for all
 */
public record JobHosts(@Nullable String wanted, Placement placement, long seed) {
    public static final String PICK_FIRST = "jobs pick in turn, so put those with few choices first";

    private static final int NAMES_SHOWN = 3;

    /** A number of hosts, and the list to pick them from if not all will do. */
    private record Count(int hosts, Optional<String> among) {
        private static final Pattern FORM = Pattern.compile("(?is)(\\d{1,9})(?:\\s*of\\s+(.+))?");

        static Optional<Count> parse(String text) {
            Matcher parts = FORM.matcher(text);
            return parts.matches()
                    ? Optional.of(new Count(Integer.parseInt(parts.group(1)), Optional.ofNullable(parts.group(2))))
                    : Optional.empty();
        }
    }

    public boolean isList() {
        return wanted != null && count().isEmpty();
    }

    /** Returns the ports of all hosts that it could get. */
    public List<Port> pool(Fabric fabric) {
        if (isList()) {
            return NodeLookup.of(fabric).hostPorts(Objects.requireNonNull(wanted));
        }
        return among().map(list -> present(NodeLookup.of(fabric), list)).orElseGet(fabric::hostPorts);
    }

    /** A scheduler's list names hosts that are switched off, which no dump shows. One that fits none is refused. */
    private static List<Port> present(NodeLookup lookup, String list) {
        List<String> known = HostList.expand(list).stream()
                .filter(name -> isKnown(lookup, name))
                .toList();
        return lookup.hostPorts(known.isEmpty() ? list : String.join(",", known));
    }

    private static boolean isKnown(NodeLookup lookup, String name) {
        return !lookup.nodes(name).isEmpty()
                || !lookup.nodes(name.replaceFirst(":[^:]*$", "")).isEmpty();
    }

    /** Tells of the names that are passed over in the list to pick from, since they may be mistyped. */
    public Optional<Notice> absentNames(Fabric fabric) {
        return among().map(list -> {
                    NodeLookup lookup = NodeLookup.of(fabric);
                    return HostList.expand(list).stream()
                            .filter(name -> !isKnown(lookup, name))
                            .toList();
                })
                .filter(absent -> !absent.isEmpty())
                .map(absent -> new Notice(
                                "hosts-absent",
                                "the fabric lacks " + Listing.count(absent.size(), "name") + " of the list: "
                                        + Listing.of(absent, NAMES_SHOWN))
                        .withItems(absent));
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
        int count = count().map(Count::hosts).orElse(free.size());
        if (free.isEmpty() && !taken.isEmpty()) {
            throw new InputException("other jobs have all the hosts; give each job a number or a list of hosts");
        }
        if (count == 0) {
            throw new InputException("cannot take 0 hosts: a job needs at least one");
        }
        if (count > free.size()) {
            throw new InputException("cannot take " + count + " hosts: the " + (among().isEmpty() ? "fabric" : "list")
                    + " has only " + Listing.count(free.size(), "host")
                    + (taken.isEmpty() ? " with a cable" : " left free")
                    + absentNames(fabric).map(absent -> "; " + absent.message()).orElse("")
                    + (taken.isEmpty() || among().isEmpty() ? "" : "; " + PICK_FIRST));
        }
        return pick(fabric, withoutStrays(fabric, free, count), count);
    }

    private Optional<Count> count() {
        return Optional.ofNullable(wanted).flatMap(Count::parse);
    }

    private Optional<String> among() {
        return count().flatMap(Count::among);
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
