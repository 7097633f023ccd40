package org.ibtwin.sim.internal.flow;

/** A step in the life of a message. These are most of a run's events, and lambdas are slow in a young JVM. */
final class MessageEvent extends HostEvent {
    enum Kind {
        /** It has reached its sender's adapter. */
        POSTED,
        /** Its last byte has reached its receiver's adapter. */
        ARRIVED,
        /** It has reached its receiver's program. */
        RECEIVED,
        /** Its completion has reached its sender's program. */
        ACKNOWLEDGED,
        /** It has crossed the link inside a host. */
        COPIED
    }

    private final Kind kind;
    private final Message message;

    MessageEvent(Kind kind, Message message) {
        super(message.sender.job);
        this.kind = kind;
        this.message = message;
    }

    @Override
    void happen() {
        switch (kind) {
            case POSTED -> message.sender.dispatch(message);
            case ARRIVED -> message.receiver.receive(message);
            case RECEIVED -> message.receiver.tellReceived(message);
            case ACKNOWLEDGED -> message.sender.tellAcknowledged(message);
            case COPIED -> message.sender.tellCopied(message);
        }
    }
}
