package org.ibtwin.fabric.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.End;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;

/** Finds the nodes and ports that the ends of a plan may stand for. */
public final class PlanNames {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,5}");

    /** As a managed switch names its sockets: {@code 1/16}, {@code IB1/16}, or with two ports a cage {@code 1/16/2}. */
    private static final Pattern SOCKET = Pattern.compile("(?i)(?:ib ?)?1/(\\d{1,3})(?:/([12]))?");

    private static final List<Integer> PORT_COUNTS_WITH_TWIN_CAGES = List.of(64, 65);
    private static final Pattern ADAPTER_AND_PORT =
            Pattern.compile("(?i)(.+?)(?:(?<![/: ])[/: ]++(?:port ?|p)?(\\d{1,3}))?");

    private final NodeLookup lookup;
    private final boolean snapshot;
    private final Set<Node> matchedByGuid = new HashSet<>();
    private final Map<Node, List<Node>> adaptersOfHost = new HashMap<>();
    private final Map<String, List<Node>> nodesByName = new HashMap<>();
    private final Map<Long, List<Node>> nodesByGuid = new HashMap<>();

    public PlanNames(Fabric fabric, CablePlan plan) {
        lookup = NodeLookup.of(fabric);
        snapshot = plan.snapshot();
        fabric.hosts().forEach(host -> host.adapters().forEach(node -> adaptersOfHost.put(node, host.adapters())));
        if (snapshot) {
            ends(plan).forEach(end -> matchedByGuid.addAll(withGuid(end)));
        }
    }

    public static Stream<End> ends(CablePlan plan) {
        return plan.cables().stream().flatMap(cable -> Stream.of(cable.from(), cable.to()));
    }

    /**
     * A dump goes by GUID, since hosts get renamed. A list goes by name, since people edit the names in an exported
     * one and leave its GUIDs. The other settles what that leaves open.
     */
    public List<Node> nodes(End end) {
        List<Node> byGuid = withGuid(end);
        List<Node> named = nodesByName.computeIfAbsent(end.node(), this::withName);
        List<Node> byBoth = byGuid.stream().filter(named::contains).toList();
        if (!byBoth.isEmpty()) {
            return byBoth;
        }
        if (snapshot) {
            return byGuid.isEmpty() ? filter(named, node -> !matchedByGuid.contains(node)) : byGuid;
        }
        return named.isEmpty() ? byGuid : named;
    }

    /** Tells whether the end gives a GUID that no node has. */
    public boolean hasStrangeGuid(End end) {
        return end.guid() != 0 && withGuid(end).isEmpty();
    }

    /** From now on, a name that no node has stands for these. */
    public void substitute(String name, List<Node> nodes) {
        nodesByName.put(name, nodes);
    }

    /** Returns all adapters of the node's host, or just the node if it is of no host. */
    public List<Node> machineOf(Node node) {
        return adaptersOfHost.getOrDefault(node, List.of(node));
    }

    /** Returns the ports that would meet the plan. There are several where it names only a host, or no port. */
    public List<Port> ports(End end) {
        List<Node> nodes = nodes(end);
        List<Port> all = sockets(nodes);
        String text = end.port();
        if (text.isEmpty()) {
            return all;
        }
        if (NUMBER.matcher(text).matches()) {
            List<Port> numbered = withNumber(all, text);
            // "Port 2" of a host may be its second adapter, and no dump says which that is.
            return numbered.isEmpty() && nodes.size() > 1 ? all : numbered;
        }
        List<Port> labelled = filter(all, port -> port.label().equalsIgnoreCase(text));
        if (!labelled.isEmpty()) {
            return labelled;
        }
        return nodes.stream().anyMatch(Node::isSwitch)
                ? filter(all, port -> isSocket(port, text))
                : ofAdapter(nodes, text);
    }

    private List<Node> withGuid(End end) {
        return end.guid() == 0
                ? List.of()
                : nodesByGuid.computeIfAbsent(end.guid(), guid -> lookup.nodes(Guids.format(guid)));
    }

    private List<Node> withName(String name) {
        List<Node> nodes = lookup.nodes(name);
        if (NUMBER.matcher(name).matches()) {
            // The lookup would take it for a LID, which may have changed since the plan was made.
            return filter(nodes, node -> (node.name() + " ").startsWith(name + " "));
        }
        return nodes.isEmpty() ? lookup.nodes(name.replaceFirst("^(\\d*+[^.\\d ][^. ]*+)\\.\\S+", "$1")) : nodes;
    }

    private static boolean isSocket(Port port, String text) {
        Matcher socket = SOCKET.matcher(text);
        if (!socket.matches()) {
            return false;
        }
        int cage = Integer.parseInt(socket.group(1));
        boolean twinCages = PORT_COUNTS_WITH_TWIN_CAGES.contains(port.node().portCount());
        if (socket.group(2) == null) {
            return !twinCages && port.number() == cage;
        }
        return twinCages && port.number() == 2 * (cage - 1) + Integer.parseInt(socket.group(2));
    }

    /** Reads {@code mlx5_0}, {@code mlx5_0/1}, or as UFM writes it, {@code HOST mlx5_0}. */
    private static List<Port> ofAdapter(List<Node> adapters, String text) {
        Matcher parts = ADAPTER_AND_PORT.matcher(text);
        if (!parts.matches()) {
            return List.of();
        }
        String ending = " " + parts.group(1).toLowerCase(Locale.ROOT);
        List<Port> ports = sockets(filter(
                adapters,
                node -> (" " + node.description().strip())
                        .toLowerCase(Locale.ROOT)
                        .endsWith(ending)));
        return parts.group(2) == null ? ports : withNumber(ports, parts.group(2));
    }

    private static List<Port> sockets(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.number() > 0)
                .toList();
    }

    private static List<Port> withNumber(List<Port> ports, String digits) {
        int number = Integer.parseInt(digits);
        return filter(ports, port -> port.number() == number);
    }

    private static <T> List<T> filter(List<T> items, Predicate<T> wanted) {
        return items.stream().filter(wanted).toList();
    }
}
