package org.ibtwin.manager.internal;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests through a bounded window, repeats those that get no answer, and runs a job's steps in turn.
 *
 * <p>A step runs when the requests before it have all ended, and only one runs at a time of being woken. So the time
 * that a step spends computing, as routing does, never counts against the time-outs of the next.
 */
final class Requests {
    /** Each try has a transaction id of its own, as the kernel demands. They differ in the low bits alone. */
    private static final int IDS_PER_REQUEST = ManagerOptions.MAX_RETRIES + 1;

    private final ManagerOptions options;
    private final long timeoutPs;
    private final Queue<Runnable> steps = new ArrayDeque<>();
    private final Queue<Iterator<Runnable>> sources = new ArrayDeque<>();
    private final Deque<Try> waiting = new ArrayDeque<>();

    /** By the id of the first try, in the order of their deadlines. */
    private final LinkedHashMap<Integer, Try> open = new LinkedHashMap<>();

    private int nextId;
    private long gets;
    private long sets;
    private long retries;
    private long unanswered;

    private static final class Try {
        final Request request;
        int firstId;
        int retries;
        long deadlinePs;

        Try(Request request) {
            this.request = request;
        }
    }

    Requests(ManagerOptions options) {
        this.options = options;
        this.timeoutPs = Session.picoseconds(options.timeout());
    }

    void send(Request request) {
        waiting.add(new Try(request));
    }

    void sendFirst(Request request) {
        waiting.addFirst(new Try(request));
    }

    /** Lets each item send its requests when the window has room, so that they never all exist at once. */
    <T> void forEach(Collection<T> items, Consumer<T> sender) {
        sources.add(
                items.stream().<Runnable>map(item -> () -> sender.accept(item)).iterator());
    }

    void then(Runnable step) {
        steps.add(step);
    }

    /** Gives up the job at hand. Answers that are on their way will be unexpected. */
    void cancel() {
        steps.clear();
        sources.clear();
        waiting.clear();
        open.clear();
    }

    boolean isFinished() {
        return haveEnded() && steps.isEmpty();
    }

    /** Returns when {@link #advance} next has something to do. */
    long duePs() {
        return open.isEmpty() ? 0 : open.firstEntry().getValue().deadlinePs;
    }

    void advance(long nowPs) {
        while (!open.isEmpty() && duePs() <= nowPs) {
            retry(open.pollFirstEntry().getValue());
        }
        if (haveEnded() && !steps.isEmpty()) {
            steps.remove().run();
        }
    }

    @Nullable
    Datagram poll(long nowPs) {
        if (open.size() >= options.window() || !refill()) {
            return null;
        }
        Try next = waiting.remove();
        if (next.retries == 0) {
            begin(next, nowPs);
        }
        next.deadlinePs = nowPs + timeoutPs;
        open.put(next.firstId, next);
        return next.request.toDatagram(
                next.firstId + next.retries, options.mKey().key());
    }

    /** Tells whether this answers an open request. An answer to any of its tries will do. */
    boolean takeAnswer(Mad mad) {
        Try answered = find(mad);
        if (answered == null || mad.method() != MadMethod.GET_RESPONSE) {
            return false;
        }
        if ((mad.status() & MadStatus.BUSY) != 0) {
            return true; // The time-out will bring another try.
        }
        open.remove(answered.firstId);
        if (mad.status() == MadStatus.OK) {
            answered.request.onAnswer().accept(mad.data());
        } else {
            answered.request.onFailure().accept(mad.status());
        }
        return true;
    }

    /** Tells whether this is an open request, or its header, which is how libibumad reports a time-out. */
    boolean takeBack(Mad mad) {
        Try lost = mad.isResponse() ? null : find(mad);
        if (lost == null) {
            return false;
        }
        Struct sent = lost.request.data();
        if (sent != null
                && mad.length() == Mad.BYTES
                && !sent.hasSameBytes(mad.data().slice(0, sent.length()))) {
            return false; // Another manager happens to use the same id.
        }
        if ((int) mad.transactionId() == lost.firstId + lost.retries) {
            open.remove(lost.firstId);
            retry(lost);
        }
        return true;
    }

    long gets() {
        return gets;
    }

    long sets() {
        return sets;
    }

    long retries() {
        return retries;
    }

    long unanswered() {
        return unanswered;
    }

    private boolean haveEnded() {
        return open.isEmpty() && waiting.isEmpty() && sources.isEmpty();
    }

    private boolean refill() {
        while (waiting.isEmpty() && !sources.isEmpty()) {
            if (sources.element().hasNext()) {
                sources.element().next().run();
            } else {
                sources.remove();
            }
        }
        return !waiting.isEmpty();
    }

    private void begin(Try first, long nowPs) {
        if (gets + sets == 0) {
            // Late answers to a manager that ran here before must not pass for ours.
            nextId = new Random(nowPs).nextInt() * IDS_PER_REQUEST;
        }
        first.firstId = nextId;
        nextId += IDS_PER_REQUEST;
        if (first.request.method() == MadMethod.GET) {
            gets++;
        } else {
            sets++;
        }
    }

    /** The high half of a transaction id belongs to the kernel. */
    private @Nullable Try find(Mad mad) {
        Try found = open.get((int) mad.transactionId() & -IDS_PER_REQUEST);
        boolean matches = found != null
                && mad.managementClass() == found.request.recipient().managementClass()
                && mad.attribute() == found.request.block().attribute()
                && mad.modifier() == found.request.block().modifier();
        return matches ? found : null;
    }

    private void retry(Try lost) {
        if (lost.retries < options.retries()) {
            lost.retries++;
            retries++;
            waiting.addFirst(lost);
        } else {
            unanswered++;
            lost.request.onFailure().accept(Request.NO_ANSWER);
        }
    }
}
