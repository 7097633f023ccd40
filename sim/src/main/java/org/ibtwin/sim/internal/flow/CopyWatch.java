package org.ibtwin.sim.internal.flow;

import org.ibtwin.sim.internal.host.Copies;

/** Waits for the oldest of the {@link Copies} of a connection. */
final class CopyWatch extends HostEvent {
    private final Timeline timeline;
    private final Copies<Message> copies;

    CopyWatch(FlowJob job, Copies<Message> copies) {
        super(job);
        this.timeline = job.network.timeline;
        this.copies = copies;
    }

    void post(Message message) {
        if (copies.post(timeline.nowPs(), message.packing.payloadBytes(), message)) {
            scheduleAt(copies.duePs());
        }
    }

    @Override
    void happen() {
        Message message = copies.takeIfDue(timeline.nowPs());
        if (!copies.isEmpty()) {
            scheduleAt(copies.duePs());
        }
        if (message != null) {
            message.sender.tellCopied(message);
        }
    }
}
