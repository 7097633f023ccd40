package org.ibtwin.sim.internal.engine;

import java.util.Objects;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/** A switch's live forwarding table, and its ports. */
final class Switch {
    private byte[] table = new byte[0];
    private final int mostSwitchesOnPath;

    /** By port number; null where there is no cable. */
    private final @Nullable SwitchPort[] ports;

    Switch(Node node, Blueprint blueprint) {
        mostSwitchesOnPath = blueprint.fabric().switches().size();
        ports = new SwitchPort[node.portCount() + 1];
        for (Port port : node.linkedPorts()) {
            ports[port.number()] = new SwitchPort(this, port, blueprint);
        }
    }

    /**
     * Returns the port to send a packet out of, or null to drop it.
     *
     * <p>InfiniBand has no hop limit, and a packet in a forwarding loop can circle for ever. One that has passed more
     * switches than there are is dropped, so that the run ends.
     */
    @Nullable
    SwitchPort route(int destinationLid, int switchesPassed) {
        int number = entry(destinationLid);
        return number < ports.length && switchesPassed <= mostSwitchesOnPath ? ports[number] : null;
    }

    int entry(int lid) {
        return lid < table.length ? table[lid] & 0xFF : ForwardingTables.NO_ROUTE;
    }

    void setTable(byte[] table) {
        this.table = table;
    }

    /** Returns a cabled port. */
    SwitchPort port(int number) {
        return Objects.requireNonNull(ports[number]);
    }
}
