package org.ibtwin.sim.internal.flow;

import org.jspecify.annotations.Nullable;

/**
 * One message from a rank to another. It is its own event for each stage of its way, since these are most of a run's
 * events, and a young JVM pays for each lambda and each fresh page of memory.
 */
final class Message extends HostEvent {
    enum Stage {
        /** It has reached its sender's adapter. */
        POSTED,
        /** Its last byte has reached its receiver's adapter. */
        ARRIVED,
        /** It has reached its receiver's program. */
        RECEIVED,
        /** It has crossed the link inside a host. */
        COPIED
    }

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
    Message behind;

    private Stage nextStage = Stage.POSTED;

    Message(FlowRank sender, FlowRank receiver, Packing packing, int tag, int serviceLevel, long orderKey) {
        super(sender.job);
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

    /** Becomes the event of its next stage. */
    HostEvent boundFor(Stage stage) {
        if (isSet()) {
            throw new IllegalStateException("a message is bound for " + stage + " before it is " + nextStage);
        }
        nextStage = stage;
        return this;
    }

    /** Returns the event that tells the sender's program. The ACK travels while the receiver still stores the data. */
    HostEvent completion() {
        return new HostEvent(sender.job) {
            @Override
            void happen() {
                sender.tellAcknowledged(Message.this);
            }
        };
    }

    @Override
    void happen() {
        switch (nextStage) {
            case POSTED -> sender.dispatch(this);
            case ARRIVED -> receiver.receive(this);
            case RECEIVED -> receiver.tellReceived(this);
            case COPIED -> sender.tellCopied(this);
        }
    }
}
