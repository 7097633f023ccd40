package org.ibtwin.fabric.internal.observed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
        if (ref.device().isEmpty()) {
            return ref.lid() == Lids.NONE ? only(host.adapters()) : Optional.empty();
        }
        String ending = " " + ref.device();
        return only(host.adapters().stream()
                .filter(adapter -> adapter.description().strip().endsWith(ending))
                .toList());
    }

    private static Optional<Port> portOf(Node node, PortRef ref) {
        NodeRef name = ref.node();
        if (!node.isSwitch()) {
            Optional<Port> addressed = node.ports().stream()
                    .filter(port -> name.portGuid() != 0 && port.guid() == name.portGuid())
                    .findFirst();
            if (addressed.isPresent()) {
                return addressed;
            }
        }
        if (ref.number() != PortRef.UNNUMBERED) {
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
