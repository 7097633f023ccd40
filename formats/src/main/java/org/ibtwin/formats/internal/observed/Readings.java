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
        ports.values().forEach(port -> snapshot.add(port.build()));
        nodes.values().forEach(node -> snapshot.add(node.build()));
        managers.forEach(snapshot::add);
        paths.forEach(snapshot::add);
        return snapshot.build();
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
