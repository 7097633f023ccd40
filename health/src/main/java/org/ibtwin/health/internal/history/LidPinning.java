package org.ibtwin.health.internal.history;

import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;

/** Gives GUIDs to what a tool named by LID alone, as perfquery and perftest do: one day that LID is another's. */
final class LidPinning {
    private final Places places;

    /** @param fabric as it was at the time of the snapshot */
    LidPinning(Fabric fabric) {
        this.places = new Places(fabric);
    }

    static boolean isNeededBy(Snapshot snapshot) {
        Stream<PortRef> ports = Stream.concat(
                snapshot.ports().stream().map(PortReading::port),
                snapshot.paths().stream().flatMap(path -> path.ends().stream()));
        return Stream.concat(ports.map(PortRef::node), snapshot.nodes().stream().map(NodeReading::node))
                .anyMatch(LidPinning::hasLidAlone);
    }

    Snapshot apply(Snapshot snapshot) {
        return snapshot.withReadings(
                snapshot.ports().stream()
                        .map(port -> port.toBuilder().port(pinned(port.port())).build())
                        .toList(),
                snapshot.nodes().stream()
                        .map(node -> node.toBuilder().node(pinned(node.node())).build())
                        .toList(),
                snapshot.paths().stream().map(this::pinned).toList());
    }

    private PathReading pinned(PathReading path) {
        return new PathReading(
                path.ends().stream().map(this::pinned).toList(),
                path.test(),
                path.bytes(),
                path.latencyUs(),
                path.gbps(),
                path.failure());
    }

    private PortRef pinned(PortRef ref) {
        return hasLidAlone(ref.node()) ? places.find(ref).map(PortRef::of).orElse(ref) : ref;
    }

    private NodeRef pinned(NodeRef ref) {
        return hasLidAlone(ref) ? places.find(ref).map(NodeRef::of).orElse(ref) : ref;
    }

    private static boolean hasLidAlone(NodeRef node) {
        return node.lid() != Lids.NONE && node.hasNothingButLid();
    }
}
