package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.CongestionControl;

/**
 * A switch's half of congestion control. Only the root of a congestion tree marks packets: a port with a long queue
 * that is not itself held up by the next switch. A port that faces an adapter always counts as a root.
 */
final class Marker {
    /** Steps by the golden ratio never repeat. A count would keep marking the same sender, as a port serves them in turn. */
    private static final int PHASE_STEP = 0x9E37_79B9;

    /** A port that waits for each credit has less than this. */
    static final int LEAST_CREDIT_PACKETS = 2;

    private final int thresholdBlocks;
    private final CongestionControl control;
    private final long markedPhases;
    private final int[] phaseByPort;

    /** A port with less credit than this is held up. */
    private final int[] leastCreditByPort;

    Marker(Node node, CongestionControl control, Blueprint blueprint) {
        this.thresholdBlocks = blueprint.bufferBlocks() * (16 - control.threshold()) / 16;
        this.control = control;
        this.markedPhases = (1L << Integer.SIZE) / (control.markingRate() + 1);
        this.phaseByPort = new int[node.portCount() + 1];
        this.leastCreditByPort = new int[node.portCount() + 1];
        for (Port port : node.linkedPorts()) {
            leastCreditByPort[port.number()] = port.peer().node().isSwitch() ? leastCredit(port, blueprint) : 0;
        }
    }

    /** Tells whether to mark the packet that is leaving a queue which still holds so much. */
    boolean marks(int packet, SwitchPort output, int lane, int queuedBlocks) {
        if (queuedBlocks < thresholdBlocks
                || output.credits(lane) < leastCreditByPort[output.slot]
                || output.packets.isAnswer(packet)
                || !control.appliesTo(output.packets.serviceLevel(packet))) {
            return false;
        }
        phaseByPort[output.slot] += PHASE_STEP;
        return Integer.toUnsignedLong(phaseByPort[output.slot]) < markedPhases;
    }

    /** Credit that is on a long cable holds nothing up. */
    private static int leastCredit(Port port, Blueprint blueprint) {
        long unhinderedBlocks = blueprint.bufferBlocks() - blueprint.blocksInFlight(port);
        return (int) Math.min(
                blueprint.bufferBlocks() / 4 + 1,
                Math.max((long) LEAST_CREDIT_PACKETS * blueprint.packetBlocks(), unhinderedBlocks / 2));
    }
}
