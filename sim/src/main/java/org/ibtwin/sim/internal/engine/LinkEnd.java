package org.ibtwin.sim.internal.engine;

import org.ibtwin.fabric.Port;

/**
 * One end of a cable: it reaches the other, and returns the credit for its own input buffer.
 *
 * <p>Credit would be a third of all events, and most of it goes to senders that have plenty. So while the buffer is so
 * empty that the sender cannot run short within a round trip, its credit is saved up and sent as one. That moves no
 * packet by a picosecond. One count serves, so only the first lane does it, which most traffic takes.
 */
abstract sealed class LinkEnd permits LinkPort {
    private static final int BLOCK_BITS = 6;
    static final int BLOCK_BYTES = 1 << BLOCK_BITS;

    /** Credit for less than this waits to go with the next, as it does in a real port's periodic updates. */
    private static final int LEAST_CREDIT_BLOCKS = 16;

    final Port port;
    final Shard shard;
    final long delayPs;

    private final int peerShard;
    private final int peerUnit;
    private final int peerSlot;

    private int owedLane;
    private int owedBlocks;
    private int savedBlocks;

    /** How many more blocks may come in before the sender could miss what is saved up. */
    private int slackBlocks;

    /** Until then, a packet that leaves more slowly than it came holds buffer space that the slack counts as free. */
    private long slowUntilPs;

    LinkEnd(Port port, Blueprint blueprint) {
        Site peer = blueprint.site(port.peer());
        this.port = port;
        this.shard = blueprint.shard(blueprint.site(port));
        this.delayPs = blueprint.delayPs(port);
        this.peerShard = peer.shard();
        this.peerUnit = peer.unit();
        this.peerSlot = peer.slot();
        this.slackBlocks = blueprint.slackBlocks(port);
    }

    static int blocks(int wireBytes) {
        return (wireBytes + BLOCK_BYTES - 1) >> BLOCK_BITS;
    }

    abstract long serialisationPs(int wireBytes);

    /** Has the far end handle an event, a link's delay after this time. */
    final void signal(long timePs, int kind, int argument) {
        shard.send(timePs + delayPs, peerShard, peerUnit, Events.of(kind, peerSlot, argument));
    }

    /** Notes that a packet has come into the buffer. */
    final void takeRoom(long nowPs, int wireBytes) {
        slackBlocks -= blocks(wireBytes);
        if (slackBlocks < 0) {
            sendSaved(nowPs);
        }
    }

    /** Tells the far end that a packet that came in here leaves the buffer at {@code freedPs}. */
    final void returnCredit(long nowPs, long freedPs, int lane, int wireBytes) {
        int blocks = blocks(wireBytes);
        if (owedBlocks == 0 || lane == owedLane) {
            blocks += owedBlocks;
            owedLane = lane;
            owedBlocks = blocks < LEAST_CREDIT_BLOCKS ? blocks : 0;
            if (owedBlocks > 0) {
                return;
            }
        }
        if (freedPs > nowPs + serialisationPs(wireBytes)) {
            slowUntilPs = Math.max(slowUntilPs, freedPs);
            sendSaved(nowPs);
        }
        if (slackBlocks >= 0 && lane == 0 && nowPs >= slowUntilPs) {
            savedBlocks += blocks;
        } else {
            sendCredit(freedPs, lane, blocks);
        }
    }

    /** Returns the credit that it has not yet sent to the far end. */
    final int owedBlocks(int lane) {
        return (lane == owedLane ? owedBlocks : 0) + (lane == 0 ? savedBlocks : 0);
    }

    private void sendSaved(long nowPs) {
        if (savedBlocks > 0) {
            sendCredit(nowPs, 0, savedBlocks);
            savedBlocks = 0;
        }
    }

    private void sendCredit(long timePs, int lane, int blocks) {
        slackBlocks += blocks;
        signal(timePs, Events.CREDIT, Events.credit(lane, blocks));
    }
}
