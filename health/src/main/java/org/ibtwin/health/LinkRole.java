package org.ibtwin.health;

import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;

/** What a link is for. A cable list that has no link of some role says nothing about that role. */
enum LinkRole {
    BETWEEN_SWITCHES,
    TO_HOST,
    /** Between the chips of one director. */
    INSIDE_CHASSIS,
    /** Inside one chip. */
    AGGREGATION;

    static LinkRole of(Link link) {
        return between(link.a().node(), link.b().node());
    }

    static LinkRole between(Node a, Node b) {
        if (a.kind() == NodeKind.AGGREGATION_NODE || b.kind() == NodeKind.AGGREGATION_NODE) {
            return AGGREGATION;
        }
        if (!a.isSwitch() || !b.isSwitch()) {
            return TO_HOST;
        }
        boolean oneChassis = !a.equals(b) && a.systemImageGuid() != 0 && a.systemImageGuid() == b.systemImageGuid();
        return oneChassis ? INSIDE_CHASSIS : BETWEEN_SWITCHES;
    }
}
