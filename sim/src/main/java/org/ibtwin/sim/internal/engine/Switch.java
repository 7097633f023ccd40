package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.LinkLayer;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.TrafficTables;
import org.jspecify.annotations.Nullable;

/** A switch's live forwarding tables, and its ports. */
final class Switch {
    final Node node;
    final List<SwitchPort> cabledPorts = new ArrayList<>();
    final @Nullable Marker marker;

    /** The most that a lane's queue holds, which only matters without credits. */
    final int queueBlocks;

    private final Packets packets;
    private final int mostSwitchesOnPath;
    private final @Nullable AdaptiveChoice adaptive;

    /** By port number; null where there is no cable. */
    private final @Nullable SwitchPort[] ports;

    private byte[] table = new byte[0];
    private @Nullable TrafficTables tables;

    Switch(Node node, Blueprint blueprint, @Nullable GroupKeeper groups) {
        SimulationSettings settings = blueprint.settings();
        this.node = node;
        packets = blueprint.shard(blueprint.site(node.linkedPorts().getFirst())).packets;
        queueBlocks = blueprint.dropsWhenFull() ? blueprint.bufferBlocks() : Integer.MAX_VALUE;
        mostSwitchesOnPath = blueprint.fabric().switches().size();
        ports = new SwitchPort[node.portCount() + 1];
        Bus bus = settings.linkLayer().filter(LinkLayer::sharesOneBus).isPresent() ? new Bus() : null;
        for (Port port : node.linkedPorts()) {
            ports[port.number()] = new SwitchPort(this, port, bus, blueprint);
            cabledPorts.add(port(port.number()));
        }
        marker = settings.congestionControl()
                .map(control -> new Marker(node, control, blueprint))
                .orElse(null);
        adaptive =
                groups == null ? null : new AdaptiveChoice(node.switchIndex(), ports, groups, blueprint.packetBlocks());
    }

    void adopt(Subnet subnet) {
        table = subnet.unicastTable(node);
        tables = subnet.trafficTables();
    }

    TrafficTables tables() {
        return Objects.requireNonNull(tables);
    }

    /**
     * Returns the one port to send a packet out of, or null if there is none such.
     *
     * <p>InfiniBand has no hop limit, and a packet in a forwarding loop can circle for ever. One that has passed more
     * switches than there are is dropped, so that the run ends.
     */
    @Nullable
    SwitchPort route(long nowPs, int packet, int switchesPassed) {
        SwitchPort fixed = switchesPassed <= mostSwitchesOnPath ? tableOutput(packets.destinationLid(packet)) : null;
        return adaptive != null && fixed != null && packets.has(packet, Packets.ADAPTIVE)
                ? adaptive.choose(nowPs, packet, fixed)
                : fixed;
    }

    /** Takes a packet that has come in whole and is no unicast one. Returns false if it has nowhere to go. */
    boolean distribute(long nowPs, int packet, SwitchPort input) {
        if (packets.cargo(packet) instanceof Reduction reduction) {
            return reduction.pass(nowPs, packet, this, input);
        }
        if (!packets.hasGrh(packet) || packets.switchesPassed(packet) > mostSwitchesOnPath) {
            return false;
        }
        List<SwitchPort> outputs = new ArrayList<>();
        for (SwitchPort output : ports) {
            if (output != null
                    && output.slot != input.slot
                    && tables().forwardsMulticast(output.port, packets.destinationLid(packet))) {
                outputs.add(output);
            }
        }
        return Fanout.copy(nowPs, packet, input, outputs);
    }

    @Nullable
    SwitchPort tableOutput(int lid) {
        int number = entry(lid);
        return number < ports.length ? ports[number] : null;
    }

    int entry(int lid) {
        return entry(table, lid);
    }

    static int entry(byte[] table, int lid) {
        return lid < table.length ? table[lid] & 0xFF : ForwardingTables.NO_ROUTE;
    }

    /** Returns a cabled port. */
    SwitchPort port(int number) {
        return Objects.requireNonNull(ports[number]);
    }
}
