package org.ibtwin.sim.internal.flow;

import org.jspecify.annotations.Nullable;

/** One message from a rank to another. */
final class Message {
    final FlowRank sender;
    final FlowRank receiver;
    final Packing packing;
    final int tag;
    final int serviceLevel;
    final long orderKey;
    final long postedPs;

    /** Where it starts among all that its connection puts on the wire. */
    long startBytes;

    /** The one behind it on its connection. */
    @Nullable
    Message next;

    Message(FlowRank sender, FlowRank receiver, Packing packing, int tag, int serviceLevel, long orderKey) {
        this.sender = sender;
        this.receiver = receiver;
        this.packing = packing;
        this.tag = tag;
        this.serviceLevel = serviceLevel;
        this.orderKey = orderKey;
        this.postedPs = sender.job.network.nowPs();
    }

    long endBytes() {
        return startBytes + packing.wireBytes();
    }
}
