package org.ibtwin.sim.internal.engine;

import java.util.function.Consumer;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.Arbitration;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.TrafficTables;
import org.ibtwin.sim.internal.phy.Line;
import org.jspecify.annotations.Nullable;

/** What few ports have. It lies apart from the port, so that the others neither test for it nor fill the cache. */
final class PortFeatures {
    private static final int SERVICE_LEVELS = 16;

    @Nullable
    Line line;

    @Nullable
    Bus bus;

    @Nullable
    Arbiter arbiter;

    @Nullable
    PKeys inboundFilter;

    @Nullable
    PKeys outboundFilter;

    @Nullable
    Consumer<Sighting> tap;

    /** By input port and service level; null while each level takes the lane of its own number. */
    private byte @Nullable [] laneMap;

    /** Takes over a port's settings, and returns whether it has any of these. */
    boolean adopt(Port port, Subnet subnet) {
        TrafficTables tables = subnet.trafficTables();
        Arbitration arbitration = tables.arbitration(port);
        if (arbitration == null) {
            arbiter = null;
        } else if (arbiter == null || !arbiter.tables.equals(arbitration)) {
            arbiter = new Arbiter(arbitration);
        }
        line = subnet.line(port);
        inboundFilter = tables.inboundFilter(port);
        outboundFilter = tables.outboundFilter(port);
        laneMap = subnet.hasDefaultLanes(port.node()) ? null : readLaneMap(port, subnet);
        return bus != null
                || line != null
                || arbiter != null
                || inboundFilter != null
                || outboundFilter != null
                || tap != null
                || laneMap != null;
    }

    /** What a lane that is never served would hold until its lifetime ends is dropped at once. */
    int laneFor(int inputPort, int serviceLevel) {
        int lane = laneMap == null ? serviceLevel : laneMap[inputPort * SERVICE_LEVELS + serviceLevel];
        return arbiter == null || arbiter.serves(lane) ? lane : Subnet.DISCARD_LANE;
    }

    /** Lets the link act on a packet that starts now, and returns how much later it gets across for that. */
    long carry(long nowPs, LinkPort from, int packet) {
        Packets packets = from.packets;
        long packetPs = from.serialisationPs(packets.wireBytes(packet));
        long lateByPs = bus == null ? 0 : bus.book(nowPs, packetPs) - nowPs;
        if (line != null) {
            Line.Passage passage = line.carry(nowPs, packetPs);
            lateByPs += passage.delayPs();
            if (passage.isDamaged()) {
                packets.set(packet, Packets.DAMAGED);
            }
            if (passage.breaksIntegrity()) {
                from.shard.afterWindow(nowPs, from.port, line::trap);
            }
        }
        Consumer<Sighting> watcher = tap;
        if (watcher != null) {
            Sighting sighting = Sighting.of(nowPs, from.port, packets, packet);
            from.shard.afterWindow(nowPs, from.port, () -> watcher.accept(sighting));
        }
        return lateByPs;
    }

    private static byte[] readLaneMap(Port port, Subnet subnet) {
        Node node = port.node();
        byte[] map = new byte[(node.isSwitch() ? node.portCount() + 1 : 1) * SERVICE_LEVELS];
        for (int at = 0; at < map.length; at++) {
            int lane = subnet.lane(node, at / SERVICE_LEVELS, port.number(), at % SERVICE_LEVELS);
            map[at] = (byte) (lane < subnet.operationalLanes(port) ? lane : Subnet.DISCARD_LANE);
        }
        return map;
    }
}
