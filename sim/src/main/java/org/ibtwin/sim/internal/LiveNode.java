package org.ibtwin.sim.internal;

import java.util.HashMap;
import java.util.Map;
import org.ibtwin.fabric.Node;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/** What can change about one node, beside its ports. Whatever few runs touch is made on first use. */
final class LiveNode {
    boolean failed;
    boolean portStateChanged = true;
    LinearTable unicast = new LinearTable();
    LaneMaps lanes;

    /** When the node's agent will have served the MADs that it has. */
    long busyUntilPs;

    private final int portCount;
    private @Nullable Map<Long, Struct> blocks;

    LiveNode(Node node) {
        this.portCount = node.portCount();
        this.lanes = new LaneMaps(portCount);
    }

    void forgetSettings() {
        unicast = new LinearTable();
        lanes = new LaneMaps(portCount);
        blocks = null;
    }

    /** Returns the last value that was set of an attribute that is merely kept, or null if none was. */
    @Nullable
    Struct kept(int attribute, int modifier) {
        return blocks == null ? null : blocks.get(key(attribute, modifier));
    }

    void keep(int attribute, int modifier, Struct value) {
        if (blocks == null) {
            blocks = new HashMap<>();
        }
        blocks.put(key(attribute, modifier), value.copy());
    }

    private static long key(int attribute, int modifier) {
        return (long) attribute << Integer.SIZE | Integer.toUnsignedLong(modifier);
    }
}
