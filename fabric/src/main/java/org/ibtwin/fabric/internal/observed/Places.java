package org.ibtwin.fabric.internal.observed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * Finds in a fabric what a file names. A GUID decides where both have one. Else a name does, and a LID only where there
 * is nothing else, since LIDs change. What fits several nodes is not found.
 */
public final class Places {
    private static final Pattern PCI_ADDRESS =
            Pattern.compile("(?:\\p{XDigit}{4,5}:)?(\\p{XDigit}{2}):(\\p{XDigit}{2})\\.(\\d)");
    private final Map<Long, List<Node>> byGuid = new HashMap<>();
    private final Map<Long, List<Node>> byPortGuid = new HashMap<>();
    private final Map<Integer, List<Node>> byLid = new HashMap<>();
    private final Map<String, List<Node>> byDescription = new HashMap<>();
    private final Map<String, List<Host>> hosts = new HashMap<>();

    public Places(Fabric fabric) {
        fabric.nodes().forEach(this::addNode);
        for (Port port : fabric.endPorts()) {
            for (int offset = 0; port.lid() != Lids.NONE && offset < port.lidCount(); offset++) {
                add(byLid, port.lid() + offset, port.node());
            }
        }
        fabric.hosts().stream().filter(Host::isNamed).forEach(host -> add(hosts, shortName(host.name()), host));
    }

    public Optional<Node> find(NodeRef ref) {
        return only(byPortGuid.get(ref.portGuid()))
                .or(() -> only(byGuid.get(ref.guid())))
                .or(() -> only(byGuid.get(ref.portGuid())).filter(node -> !isOtherHardware(node, ref)))
                .or(() -> findWithoutGuid(ref).filter(node -> !isOtherHardware(node, ref)));
    }

    public Optional<Port> find(PortRef ref) {
        return find(ref.node()).flatMap(node -> portOf(node, ref));
    }

    /** Finds a host by its name, with or without its domain. */
    public Optional<Host> host(String name) {
        List<Host> alike = hosts.getOrDefault(shortName(name), List.of());
        return only(alike)
                .or(() -> alike.stream()
                        .filter(host -> host.name().equalsIgnoreCase(name))
                        .findFirst());
    }

    private Optional<Node> findWithoutGuid(NodeRef ref) {
        Optional<Node> named = only(byDescription.get(ref.description().strip()))
                .or(() -> host(ref.host()).flatMap(host -> adapterOf(host, ref)));
        return named.or(() -> only(byLid.get(ref.lid())));
    }

    /** A replaced adapter keeps its name, and may get the old one's LID. */
    private static boolean isOtherHardware(Node node, NodeRef ref) {
        if (node.guidOrigin() == GuidOrigin.NAME) {
            return false;
        }
        if (ref.guid() != 0 && (node.isSwitch() || node.guidOrigin() == GuidOrigin.NODE)) {
            return ref.guid() != node.guid();
        }
        return ref.portGuid() != 0
                && ref.portGuid() != node.guid()
                && node.ports().stream().allMatch(port -> port.guid() != 0 && port.guid() != ref.portGuid());
    }

    private static Optional<Node> adapterOf(Host host, NodeRef ref) {
        String device = ref.device();
        if (ref.isEthernet()) {
            return Optional.empty();
        }
        if (device.isEmpty()) {
            return ref.lid() == Lids.NONE ? only(host.adapters()) : Optional.empty();
        }
        Matcher address = PCI_ADDRESS.matcher(device);
        Optional<Node> named = only(host.adapters().stream()
                .filter(adapter -> address.matches()
                        ? hasLabelOf(address, adapter)
                        : adapter.description().strip().endsWith(" " + device))
                .toList());
        return named.or(() -> only(host.adapters()).filter(adapter -> mayBe(adapter, device)));
    }

    /** ibdiagnet labels an adapter's ports with its PCI address, in decimal. */
    private static boolean hasLabelOf(Matcher address, Node adapter) {
        String start = "B" + Integer.parseInt(address.group(1), 16) + "D" + Integer.parseInt(address.group(2), 16) + "F"
                + address.group(3) + "/";
        return adapter.ports().stream().anyMatch(port -> port.label().startsWith(start));
    }

    /** A host's only adapter is the one meant, unless both go by the driver's names. */
    private static boolean mayBe(Node adapter, String device) {
        return !(device.startsWith("mlx") && adapter.description().contains(" mlx"));
    }

    private static Optional<Port> portOf(Node node, PortRef ref) {
        NodeRef name = ref.node();
        // Old tools print the node's GUID for each of its ports.
        boolean goesByNumber = name.portGuid() == name.guid() && node.hasPort(ref.number());
        if (!node.isSwitch() && !goesByNumber) {
            Optional<Port> addressed = node.ports().stream()
                    .filter(port -> name.portGuid() != 0 && port.guid() == name.portGuid())
                    .findFirst();
            if (addressed.isPresent()) {
                return addressed;
            }
        }
        // An adapter answers for its own port when it is asked for port 0.
        if (ref.number() > 0) {
            return node.hasPort(ref.number()) ? Optional.of(node.port(ref.number())) : Optional.empty();
        }
        return node.isSwitch()
                ? Optional.of(node.port(0))
                : only(node.linkedPorts())
                        .or(() -> only(node.linkedPorts().stream()
                                .filter(port -> port.lid() == name.lid())
                                .toList()));
    }

    private void addNode(Node node) {
        add(byGuid, node.guid(), node);
        for (Port port : node.isSwitch() ? List.of(node.port(0)) : node.ports()) {
            if (port.guid() != 0) {
                add(byPortGuid, port.guid(), node);
            }
        }
        for (String name : List.of(node.description().strip(), node.alias())) {
            if (!name.isEmpty()) {
                add(byDescription, name, node);
            }
        }
    }

    private static String shortName(String host) {
        int dot = host.indexOf('.');
        boolean isAddress = host.chars().allMatch(c -> c == '.' || Character.isDigit(c));
        return (dot < 0 || isAddress ? host : host.substring(0, dot)).toLowerCase(Locale.ROOT);
    }

    private static <K, V> void add(Map<K, List<V>> map, K key, V value) {
        List<V> values = map.computeIfAbsent(key, _ -> new ArrayList<>(1));
        if (values.isEmpty() || !values.getLast().equals(value)) {
            values.add(value);
        }
    }

    private static <T> Optional<T> only(@Nullable List<T> found) {
        return found != null && found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
    }
}
