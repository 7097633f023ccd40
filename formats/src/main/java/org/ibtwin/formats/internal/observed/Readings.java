package org.ibtwin.formats.internal.observed;

import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.jspecify.annotations.Nullable;

/** A snapshot in the making, in which all that is said of one port or node comes together. */
final class Readings {
    private static final int MOST_HOSTS_ALIKE = 20_000;

    private final Map<PortRef, PortReading.Builder> ports = new LinkedHashMap<>();
    private final Map<NodeRef, NodeReading.Builder> nodes = new LinkedHashMap<>();
    private final Set<ManagerReading> managers = new LinkedHashSet<>();
    private final Set<PathReading> paths = new LinkedHashSet<>();
    private final Set<Object> subjects = new HashSet<>();
    private final Snapshot.Builder snapshot;
    private @Nullable Fabric fabric;

    Readings(String source, String tool, Optional<Instant> time) {
        this.snapshot = Snapshot.of(source, tool);
        time.ifPresent(snapshot::time);
    }

    PortReading.Builder port(PortRef port) {
        return ports.computeIfAbsent(port, PortReading::of);
    }

    NodeReading.Builder node(NodeRef node) {
        return nodes.computeIfAbsent(node, NodeReading::of);
    }

    void add(ManagerReading manager) {
        managers.add(manager);
    }

    void add(PathReading path) {
        paths.add(path);
    }

    /** Takes over what another file says of the same moment. The first fabric counts. */
    void addAll(Snapshot other) {
        other.fabric().filter(_ -> fabric == null).ifPresent(this::fabric);
        other.ports().forEach(reading -> port(reading.port()).fillFrom(reading));
        other.nodes().forEach(reading -> node(reading.node()).fillFrom(reading));
        managers.addAll(other.managers());
        paths.addAll(other.paths());
    }

    void time(Instant time) {
        snapshot.time(time);
    }

    void fabric(Fabric fabric) {
        this.fabric = fabric;
        snapshot.fabric(fabric);
    }

    void zeroElsewhere(Set<PortCounter> counters, int sweptNodes) {
        snapshot.zeroElsewhere(counters).sweptNodes(sweptNodes);
    }

    /** Notes that something was read, and tells whether that is the first time. */
    boolean isFirstTime(Object subject) {
        return subjects.add(subject);
    }

    /** Call it once. With a fabric, each port and node gets the one name that it has there. */
    Snapshot build() {
        if (fabric != null) {
            rename(new Places(fabric));
        }
        ports.forEach((name, port) -> eachHost(name.node())
                .forEach(
                        node -> snapshot.add(port.port(node.port(name.number())).build())));
        nodes.forEach((name, reading) ->
                eachHost(name).forEach(node -> snapshot.add(reading.node(node).build())));
        managers.forEach(snapshot::add);
        paths.forEach(snapshot::add);
        return snapshot.build();
    }

    /** Under a heading of dshbak or {@code clush -b} stands what all its hosts printed alike. */
    private static List<NodeRef> eachHost(NodeRef node) {
        if (!node.host().contains("[") && !node.host().contains(",")) {
            return List.of(node);
        }
        try {
            List<String> hosts = HostList.expand(node.host());
            return hosts.size() > MOST_HOSTS_ALIKE
                    ? List.of(node)
                    : hosts.stream().map(node::withHost).toList();
        } catch (InputException e) {
            // It is some other heading, and the diagnosis says that no such host is known.
            return List.of(node);
        }
    }

    private void rename(Places places) {
        UnaryOperator<PortRef> inFabric =
                name -> places.find(name).map(PortRef::of).orElse(name);
        List<PortReading> oldPorts =
                ports.values().stream().map(PortReading.Builder::build).toList();
        ports.clear();
        oldPorts.forEach(reading -> port(inFabric.apply(reading.port())).fillFrom(reading));

        List<NodeReading> oldNodes =
                nodes.values().stream().map(NodeReading.Builder::build).toList();
        nodes.clear();
        for (NodeReading reading : oldNodes) {
            Optional<Node> node = places.find(reading.node());
            // An aggregation node only repeats the firmware and the temperature of its switch.
            if (node.filter(found -> found.kind() == NodeKind.AGGREGATION_NODE).isEmpty()) {
                node(node.map(NodeRef::of).orElse(reading.node())).fillFrom(reading);
            }
        }

        List<ManagerReading> oldManagers = List.copyOf(managers);
        managers.clear();
        oldManagers.forEach(old -> add(new ManagerReading(inFabric.apply(old.port()), old.state(), old.priority())));
    }
}
