package org.ibtwin.sim.internal.engine;

import java.util.Arrays;
import java.util.Objects;
import org.ibtwin.fabric.PortGroups;
import org.jspecify.annotations.Nullable;

/**
 * Picks among the ports that a switch may use for a destination.
 *
 * <p>A switch cannot see the way down, and by load alone flows lock on to ports and collide there. So the packets for
 * one leaf go in rounds, each by the lightest port that has not had its turn. A round ends early if only ports are left
 * that are much heavier than another.
 */
public final class AdaptiveChoice {
    /** Flows that share a slot of the table move together. Its size is an estimate. */
    private static final int FLOWLET_BITS = 12;

    /** Evenly spread traffic still queues by this many packets now and then. */
    public static final int SLACK_PACKETS = 4;

    private static final int DEAD = Integer.MAX_VALUE;

    private final int switchIndex;
    private final @Nullable SwitchPort[] ports;
    private final GroupKeeper keeper;
    private final int thresholdBlocks;
    private final int slackBlocks;
    private final long ageingPs;
    private final byte[] flowletPorts;
    private final long[] flowletSeenPs;

    /** For each group, a bit for each member that has had its turn in this round. */
    private long[] served = {};

    private final int wordsPerGroup;

    /** Where the next search starts, so that equal ports take turns. */
    private int start;

    AdaptiveChoice(int switchIndex, @Nullable SwitchPort[] ports, GroupKeeper keeper, int packetBlocks) {
        this.switchIndex = switchIndex;
        this.ports = ports;
        this.keeper = keeper;
        this.thresholdBlocks = Math.ceilDiv((int) keeper.rules.thresholdBytes(), LinkEnd.BLOCK_BYTES);
        this.slackBlocks = SLACK_PACKETS * packetBlocks;
        this.ageingPs = keeper.rules.ageingPs();
        this.flowletPorts = new byte[ageingPs > 0 ? 1 << FLOWLET_BITS : 0];
        this.flowletSeenPs = new long[flowletPorts.length];
        this.wordsPerGroup = Math.ceilDiv(ports.length - 1, Long.SIZE);
    }

    /** Returns the port for a packet, which is the static one unless its group has a better. */
    SwitchPort choose(long nowPs, int packet, SwitchPort fixed) {
        Packets packets = fixed.packets;
        int lid = packets.destinationLid(packet);
        PortGroups groups = fixed.isActive() ? keeper.groups() : keeper.lastResorts(switchIndex);
        int[] group = groups.ports(switchIndex, lid);
        if (group.length < 2) {
            return fixed;
        }
        if (ageingPs == 0) {
            return better(packet, group, roundOf(groups, lid), fixed);
        }
        int slot = ((packets.sourceLid(packet) << 16 | lid) * 0x9E37_79B9) >>> (Integer.SIZE - FLOWLET_BITS);
        SwitchPort last = portIn(group, flowletPorts[slot] & 0xFF);
        long pausePs = nowPs - flowletSeenPs[slot];
        flowletSeenPs[slot] = nowPs;
        if (last != null && last.isActive() && pausePs < ageingPs) {
            return last;
        }
        SwitchPort chosen = better(packet, group, roundOf(groups, lid), last == null ? fixed : last);
        flowletPorts[slot] = (byte) chosen.slot;
        return chosen;
    }

    /** A slot may hold the port of a flow with another group. That stands for one of this group, so that neither moves. */
    private @Nullable SwitchPort portIn(int[] group, int noted) {
        if (noted == 0) {
            return null;
        }
        return ports[Arrays.binarySearch(group, noted) >= 0 ? noted : group[noted % group.length]];
    }

    private SwitchPort better(int packet, int[] group, int round, SwitchPort usual) {
        Packets packets = usual.packets;
        int lane = Math.max(0, usual.laneFor(packets.inputPort(packet), packets.serviceLevel(packet)));
        int lightest = 0;
        int leastLoad = DEAD;
        int due = 0;
        int dueLoad = DEAD;
        start = (start + 1) & Integer.MAX_VALUE;
        for (int i = 0, at = start % group.length; i < group.length; i++, at = at + 1 == group.length ? 0 : at + 1) {
            int load = load(port(group[at]), lane);
            if (load < leastLoad) {
                lightest = at;
                leastLoad = load;
            }
            if (load < dueLoad && (served[round + at / Long.SIZE] & 1L << at) == 0) {
                due = at;
                dueLoad = load;
            }
        }
        if (leastLoad == DEAD || load(usual, lane) < leastLoad + thresholdBlocks) {
            return usual;
        }
        if (packets.isAnswer(packet)) {
            return port(group[lightest]); // It is too small to count as a turn.
        }
        if (dueLoad > leastLoad + slackBlocks) {
            Arrays.fill(served, round, round + wordsPerGroup, 0);
            due = lightest;
        }
        served[round + due / Long.SIZE] |= 1L << due;
        return port(group[due]);
    }

    private SwitchPort port(int number) {
        return Objects.requireNonNull(ports[number]);
    }

    private static int load(SwitchPort port, int lane) {
        return port.isActive() ? port.load(lane) : DEAD;
    }

    /** Returns where the bits of a LID's group start. */
    private int roundOf(PortGroups groups, int lid) {
        int round = groups.groupByLid(switchIndex)[lid] * wordsPerGroup;
        if (round >= served.length) {
            served = new long[groups.groups(switchIndex).length * wordsPerGroup];
        }
        return round;
    }
}
