package org.ibtwin.health.internal.history;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;

/** Gives GUIDs to the ports that a tool named by LID alone, as perfquery does: one day that LID is another's. */
final class LidPinning {
    private LidPinning() {}

    static boolean isNeededBy(Snapshot snapshot) {
        return snapshot.ports().stream().anyMatch(LidPinning::hasLidAlone);
    }

    /** @param fabric as it was at the time of the snapshot */
    static Snapshot apply(Snapshot snapshot, Fabric fabric) {
        Places places = new Places(fabric);
        return snapshot.withPorts(snapshot.ports().stream()
                .map(reading -> places.find(reading.port())
                        .filter(_ -> hasLidAlone(reading))
                        .map(port -> reading.toBuilder().port(PortRef.of(port)).build())
                        .orElse(reading))
                .toList());
    }

    private static boolean hasLidAlone(PortReading reading) {
        NodeRef node = reading.port().node();
        return node.lid() != Lids.NONE && node.equals(NodeRef.UNKNOWN.withLid(node.lid()));
    }
}
