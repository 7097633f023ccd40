package org.ibtwin.bridge.internal.ibsim;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Queue;
import java.util.SequencedMap;
import java.util.concurrent.atomic.LongAdder;
import org.ibtwin.bridge.internal.ibsim.SimulatedSubnet.Attachment;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.jspecify.annotations.Nullable;

/**
 * One connected tool. This does for it what the kernel does on a real host: it matches answers to requests, and hands
 * back those that time out. A MAD that the tool does not expect would crash the shim, so none is let through.
 */
final class Client {
    /** The shim does not pass on the tool's own time-out. The diagnostic tools give up after a second of silence. */
    private static final Duration TIMEOUT = Duration.ofMillis(750);

    /** The half of a transaction id that no driver writes to. */
    private static final Field TOOLS_ID = new Field(96, 32);

    /** What may wait for a tool that has stopped reading. */
    private static final int MOST_QUEUED = 1 << 14;

    private record Key(int managementClass, int id) {
        static Key of(Mad mad) {
            return new Key(mad.managementClass(), mad.whole().get(TOOLS_ID));
        }
    }

    private record Request(Datagram datagram, long deadlineNanos) {}

    private final int slot;
    private final UnixSocket socket;
    private final LongAdder dropped;
    private final Queue<byte[]> outgoing = new ArrayDeque<>();
    private final SequencedMap<Key, Request> unanswered = new LinkedHashMap<>();
    private @Nullable Attachment attachment;
    private boolean isManager;

    Client(int slot, UnixSocket socket, LongAdder dropped) {
        this.slot = slot;
        this.socket = socket;
        this.dropped = dropped;
    }

    /** Returns false if the subnet refuses. */
    boolean attach(SimulatedSubnet subnet, String host, int pid) {
        attachment = subnet.attach(host, pid, this::deliver).orElse(null);
        return attachment != null;
    }

    Attachment attachment() {
        return Objects.requireNonNull(attachment);
    }

    int slot() {
        return slot;
    }

    UnixSocket socket() {
        return socket;
    }

    void setManager(boolean isManager) {
        if (this.isManager != isManager) {
            this.isManager = isManager;
            attachment().setManager(isManager);
        }
    }

    /** Passes on what the tool has sent. */
    void send(Datagram datagram) {
        Mad mad = datagram.mad();
        if (mad.isResponse() || mad.method() == MadMethod.SEND) {
            attachment().send(datagram);
            return;
        }
        Key key = Key.of(mad);
        Datagram kept = datagram.with(mad.copy());
        unanswered.putLast(key, new Request(kept, System.nanoTime() + TIMEOUT.toNanos()));
        if (!attachment().send(datagram) && unanswered.remove(key) != null) {
            enqueue(DataMessage.timedOut(kept));
        }
    }

    /** Hands back the requests that have waited too long. */
    void expire(long nowNanos) {
        while (!unanswered.isEmpty() && unanswered.firstEntry().getValue().deadlineNanos() - nowNanos <= 0) {
            enqueue(DataMessage.timedOut(unanswered.pollFirstEntry().getValue().datagram()));
        }
    }

    boolean hasOutput() {
        return !outgoing.isEmpty();
    }

    void flush() {
        while (hasOutput() && socket.send(outgoing.element())) {
            outgoing.remove();
        }
    }

    void close() {
        if (attachment != null) {
            setManager(false);
            attachment.detach();
        }
        socket.close();
    }

    private void deliver(Datagram datagram) {
        Mad mad = datagram.mad();
        if (mad.isResponse()) {
            deliverAnswer(datagram);
        } else if (isManager && (mad.isSmp() || mad.managementClass() == MadClass.ADMINISTRATION)) {
            enqueue(DataMessage.encode(datagram));
        }
    }

    private void deliverAnswer(Datagram answer) {
        Mad mad = answer.mad();
        Request request = unanswered.remove(Key.of(mad));
        if (request == null) {
            return;
        }
        // The shim of a manager takes the repression of a trap for a request, and writes into its id.
        mad.setTransactionId(request.datagram().mad().transactionId());
        enqueue(DataMessage.encode(answer.with(ShimBuffer.fit(mad, attachment()::tableWasCut))));
    }

    private void enqueue(byte[] message) {
        if (outgoing.size() < MOST_QUEUED) {
            outgoing.add(message);
            flush();
        } else {
            dropped.increment();
        }
    }
}
