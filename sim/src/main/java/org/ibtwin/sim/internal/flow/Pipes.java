package org.ibtwin.sim.internal.flow;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.LinkDelays;
import org.ibtwin.sim.internal.engine.LongCables;
import org.ibtwin.sim.internal.host.HostInterface;
import org.ibtwin.sim.internal.host.HostKinds;
import org.ibtwin.sim.internal.phy.Line;
import org.jspecify.annotations.Nullable;

/** A subnet as the flow engine last read it: a {@link Pipe} for each cabled port, and the tables that lead through them. */
final class Pipes {
    /** A link that makes less than one error in this time is as good as perfect. */
    private static final double DAY_PS = 86_400e12;

    final Ledger ledger = new Ledger();
    final PortKinds kinds;
    final LinkDelays delays;

    private final Subnet subnet;
    private final LongCables longCables;
    private final Pipe[] byPort;
    private final PKeys[] keysByPort;
    private final byte[][] tables;
    private final Map<Node, Crowd> crowds = new HashMap<>();
    private final Map<Port, HostEnd> hostEnds = new HashMap<>();
    private final Map<Port, Line> lines = new LinkedHashMap<>();

    Pipes(Subnet subnet, SimulationSettings settings) {
        this.subnet = subnet;
        this.longCables = new LongCables(settings);
        List<Port> ports = subnet.fabric().ports();
        byPort = new Pipe[ports.size()];
        keysByPort = new PKeys[ports.size()];
        tables = new byte[subnet.fabric().switches().size()][];
        kinds = new PortKinds(subnet, this);
        HostKinds hostKinds = new HostKinds(settings);
        for (Host host : subnet.fabric().hosts()) {
            for (Port port : host.linkedPorts()) {
                hostEnds.put(
                        port, new HostEnd(host, new HostInterface(hostKinds.of(port), settings.seed(), port.index())));
            }
        }
        delays = new LinkDelays(subnet.fabric(), subnet.physicalLayer(settings).phys(), settings);
        for (Port port : ports) {
            if (port.isLinked()) {
                byPort[port.index()] = new Pipe(
                        port,
                        delays.fromPs(port),
                        delays.roundTripPs(port),
                        hostEnds.get(port),
                        hostEnds.get(port.peer()));
            }
        }
    }

    /** Reads a node again. */
    void adopt(Node node, FairShares shares) {
        ledger.flush();
        if (node.isSwitch()) {
            tables[node.switchIndex()] = subnet.unicastTable(node);
        }
        for (Port port : node.linkedPorts()) {
            Pipe pipe = from(port);
            pipe.adopt(subnet);
            shares.setCapacity(pipe.resource, pipe.capacity(longCables));
            Line line = subnet.line(port);
            if (line != null) {
                lines.put(port, line);
            }
            if (!node.isSwitch()) {
                keysByPort[port.index()] = subnet.trafficTables().pkeys(port);
            }
        }
    }

    /** A line gives no word when it gets worse, so this must be asked again and again. */
    void refuseBitErrors() {
        lines.forEach((port, line) -> {
            if (line.errorsPerPs() * DAY_PS >= 1) {
                throw Unmodelled.refusal("bit errors, such as those of " + port.link());
            }
        });
    }

    HostEnd hostEnd(Port hostPort) {
        return Objects.requireNonNull(hostEnds.get(hostPort));
    }

    /** Returns the piles in the switch from which a pipe leaves. */
    Crowd crowdBefore(Pipe pipe) {
        return crowds.computeIfAbsent(pipe.port.node(), _ -> new Crowd());
    }

    /** Returns the pipe that leaves a cabled port. */
    Pipe from(Port port) {
        return byPort[port.index()];
    }

    PKeys keysOf(Port adapterPort) {
        return keysByPort[adapterPort.index()];
    }

    /** Returns the number of the port that a switch's table has for a LID, or 0 if it names no cabled one. */
    int entry(Node node, int lid) {
        byte[] table = tables[node.switchIndex()];
        int number = lid < table.length ? Byte.toUnsignedInt(table[lid]) : 0;
        return node.hasPort(number) && node.port(number).isLinked() ? number : 0;
    }

    boolean works(Pipe pipe) {
        return pipe.isActive() && from(pipe.port.peer()).accepts();
    }

    /** Returns the lane of traffic that came in by a port of this number. */
    int lane(Pipe exit, int inputNumber, int serviceLevel) {
        return subnet.lane(exit.port.node(), inputNumber, exit.port.number(), serviceLevel);
    }

    /** Returns why traffic cannot leave by a lane of a pipe, or null if it can. */
    Loss.@Nullable Cause lossAt(Pipe exit, int lane, int pkey) {
        if (!works(exit) || lane >= subnet.operationalLanes(exit.port) || !exit.takeLane(lane)) {
            return Loss.Cause.DISCARDED;
        }
        return exit.letsOut(pkey) ? null : Loss.Cause.FILTERED_OUT;
    }

    PortTraffic traffic(Port port) {
        ledger.flush();
        return from(port).traffic(from(port.peer()));
    }
}
