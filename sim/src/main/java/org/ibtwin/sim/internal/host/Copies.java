package org.ibtwin.sim.internal.host;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import org.ibtwin.sim.HostLink;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one connection on the link inside a host. They go in order, and share each end with those of
 * other connections. A message is there once both ends have had time for it.
 */
public final class Copies<M> {
    private record Copy<M>(M message, SharedDirection.Work out, SharedDirection.Work in) {}

    private final HostLink link;
    private final SharedDirection.Queue sending;
    private final SharedDirection.Queue receiving;
    private final LongConsumer wakeAt;
    private final Deque<Copy<M>> underWay = new ArrayDeque<>(1);

    /** @param wakeAt has {@link #takeIfDue} called at a time; only one such call is awaited at once */
    public Copies(HostLink link, HostLinkEnd from, HostLinkEnd to, LongConsumer wakeAt) {
        this.link = link;
        this.sending = from.sending.new Queue();
        this.receiving = to.receiving.new Queue();
        this.wakeAt = wakeAt;
    }

    public void post(long nowPs, long bytes, M message) {
        long copyPs = link.serialisationPs(bytes);
        underWay.add(new Copy<>(message, sending.add(nowPs, copyPs), receiving.add(nowPs, copyPs)));
        if (underWay.size() == 1) {
            wakeAt.accept(duePs());
        }
    }

    public @Nullable M takeIfDue(long nowPs) {
        M message = duePs() <= nowPs ? underWay.remove().message : null;
        if (!underWay.isEmpty()) {
            wakeAt.accept(duePs());
        }
        return message;
    }

    /** Returns when the oldest is in its receiver's memory. What others post meanwhile can put that off. */
    private long duePs() {
        Copy<M> oldest = underWay.element();
        return Math.max(sending.endPs(oldest.out), receiving.endPs(oldest.in)) + link.latencyPs();
    }
}
