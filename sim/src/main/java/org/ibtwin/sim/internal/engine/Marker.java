package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.Node;
import org.ibtwin.sim.CongestionControl;

/**
 * A switch's half of congestion control. Only the root of a congestion tree marks packets: a port with a long queue
 * that is not itself held up by the next switch. A port that faces an adapter always counts as a root.
 */
final class Marker {
    private final int thresholdBlocks;
    private final int heldUpBlocks;
    private final CongestionControl control;
    private final int[] unmarkedByPort;

    Marker(Node node, CongestionControl control, int bufferBlocks) {
        this.thresholdBlocks = bufferBlocks * (16 - control.threshold()) / 16;
        this.heldUpBlocks = bufferBlocks / 4;
        this.control = control;
        this.unmarkedByPort = new int[node.portCount() + 1];
    }

    /** Tells whether to mark the packet that is leaving a queue which still holds so much. */
    boolean marks(int packet, SwitchPort output, int lane, int queuedBlocks) {
        boolean isRoot = queuedBlocks >= thresholdBlocks
                && (output.credits(lane) > heldUpBlocks
                        || !output.port.peer().node().isSwitch());
        if (!isRoot
                || output.packets.isAnswer(packet)
                || !control.appliesTo(output.packets.serviceLevel(packet))
                || unmarkedByPort[output.slot]++ < control.markingRate()) {
            return false;
        }
        unmarkedByPort[output.slot] = 0;
        return true;
    }
}
