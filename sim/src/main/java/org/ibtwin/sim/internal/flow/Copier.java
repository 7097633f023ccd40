package org.ibtwin.sim.internal.flow;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.ibtwin.sim.HostLink;
import org.ibtwin.sim.internal.host.Copies;
import org.ibtwin.sim.internal.host.HostLinkEnd;

/** What a rank sends over the link inside its host. */
final class Copier {
    private final HostLink link;
    private final HostLinkEnd end;
    private final Map<Long, Watch> watchByOrderKey = new HashMap<>();

    /** The messages that wait in {@link Copies}, which a booked one might pass. */
    private int watched;

    Copier(HostLink link, HostLinkEnd end) {
        this.link = link;
        this.end = end;
    }

    void post(Message message, HostLinkEnd far) {
        long bytes = message.packing.payloadBytes();
        OptionalLong duePs = watched == 0 ? end.tryToBook(link, message.postedPs, bytes, far) : OptionalLong.empty();
        if (duePs.isPresent()) {
            message.boundFor(Message.Stage.COPIED).scheduleAt(duePs.getAsLong());
            return;
        }
        Watch watch = watchByOrderKey.computeIfAbsent(message.orderKey, _ -> new Watch(message.sender.job, far));
        watched++;
        watch.copies.post(message.postedPs, bytes, message);
    }

    /** Waits for the oldest message of a connection. */
    private final class Watch extends HostEvent {
        private final Timeline timeline;
        private final Copies<Message> copies;

        Watch(FlowJob job, HostLinkEnd far) {
            super(job);
            this.timeline = job.network.timeline;
            this.copies = new Copies<>(link, end, far, this::scheduleAt);
        }

        @Override
        void happen() {
            Message message = copies.takeIfDue(timeline.nowPs());
            if (message != null) {
                watched--;
                message.sender.tellCopied(message);
            }
        }
    }
}
