package org.ibtwin.sim.internal.engine;

import java.util.function.Supplier;
import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.wire.internal.Operation;
import org.jspecify.annotations.Nullable;

/** What a program asks of a send queue. It is filled in before it starts, and not changed after. */
public final class WorkRequest {
    public final Operation operation;
    public final long bytes;

    /** Comes back in the completion. */
    public @Nullable Object context;

    /** What a SEND or a WRITE carries; null for traffic that has sizes and no bytes. */
    public byte @Nullable [] payload;

    /** Where the answer to a READ or an atomic goes. */
    public Buffer into;

    public long remoteAddress;
    public int remoteKey;

    /** Or the key to invalidate. */
    public int immediate;

    public long compare;
    public long swapOrAdd;

    // Of a datagram.
    public @Nullable Address destination;
    public int destinationQp;
    public int qkey;

    /** The global route header of a datagram for a multicast group. */
    public byte @Nullable [] grh;

    /** Runs in the adapter as the request is about to start, and may fill in the payload. A failure ends it in its turn. */
    public Supplier<CompletionStatus> preparation = () -> CompletionStatus.SUCCESS;

    /** Whether it waits until all before it are done. */
    public boolean fenced;

    /** If set, nothing is sent: once all before it are done, this runs in the adapter and gives the status. */
    public @Nullable Supplier<CompletionStatus> localAction;

    public WorkRequest(Operation operation, long bytes) {
        this.operation = operation;
        this.bytes = bytes;
        this.into = Buffer.ofSize(bytes);
    }
}
