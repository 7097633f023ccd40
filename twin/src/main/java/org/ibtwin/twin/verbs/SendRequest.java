package org.ibtwin.twin.verbs;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.wire.internal.Operation;
import org.jspecify.annotations.Nullable;

/** Work for a send queue, as {@code ibv_send_wr}. Immutable, so it can be posted again. */
public final class SendRequest {
    /** Where a datagram goes: to a queue pair, or to a group. */
    sealed interface Destination {}

    record Unicast(AddressHandle address, int queuePair, int qkey) implements Destination {}

    record Multicast(MulticastGroup group) implements Destination {}

    record Loan(MemoryWindow window, Set<Access> rights) {}

    final Completion.Kind kind;
    final List<Segment> segments;

    // These are set on a fresh copy, before anyone sees it.
    Operation operation;
    RemoteAddress remote = new RemoteAddress(0, 0);
    long compare;
    long swapOrAdd;
    int immediateOrKey;
    long id;
    boolean isSignaled = true;
    boolean isFenced;

    @Nullable
    Destination destination;

    @Nullable
    Loan loan;

    private SendRequest(Completion.Kind kind, Operation operation, List<Segment> segments) {
        this.kind = kind;
        this.operation = operation;
        this.segments = segments;
    }

    /** Sends these segments, one after the other, into the peer's next receive. */
    public static SendRequest send(Segment... from) {
        return new SendRequest(Completion.Kind.SEND, Operation.SEND, List.of(from));
    }

    public static SendRequest write(RemoteAddress to, Segment... from) {
        return remote(Completion.Kind.RDMA_WRITE, Operation.RDMA_WRITE, to, from);
    }

    public static SendRequest read(RemoteAddress from, Segment... into) {
        return remote(Completion.Kind.RDMA_READ, Operation.RDMA_READ, from, into);
    }

    /** Replaces an aligned little-endian word if it is as expected. Its original value lands in 8 local bytes. */
    public static SendRequest compareAndSwap(RemoteAddress word, long expected, long replacement, Segment original) {
        SendRequest request = remote(Completion.Kind.COMPARE_AND_SWAP, Operation.COMPARE_AND_SWAP, word, original);
        request.compare = expected;
        request.swapOrAdd = replacement;
        return request;
    }

    /** Adds to an aligned little-endian word. Its original value lands in 8 local bytes. */
    public static SendRequest fetchAndAdd(RemoteAddress word, long addend, Segment original) {
        SendRequest request = remote(Completion.Kind.FETCH_AND_ADD, Operation.FETCH_AND_ADD, word, original);
        request.swapOrAdd = addend;
        return request;
    }

    /** Binds a window to a part of a region, once all earlier requests are done. Posting it changes the window's key. */
    public static SendRequest bind(MemoryWindow window, Segment part, Access... rights) {
        SendRequest request = new SendRequest(Completion.Kind.BIND_WINDOW, Operation.SEND, List.of(part));
        request.loan = new Loan(window, Set.copyOf(List.of(rights)));
        return request;
    }

    /** Invalidates the key of a local window of type 2, once all earlier requests are done. */
    public static SendRequest invalidate(int key) {
        SendRequest request = new SendRequest(Completion.Kind.LOCAL_INVALIDATE, Operation.SEND, List.of());
        request.immediateOrKey = key;
        return request;
    }

    /** Sets the number that comes back in the completion. */
    public SendRequest withId(long number) {
        return with(copy -> copy.id = number);
    }

    /** Adds a value to a SEND or a WRITE, for the peer's completion. Such a WRITE uses up one of the peer's receives. */
    public SendRequest withImmediate(int value) {
        if (kind != Completion.Kind.RDMA_WRITE && (kind != Completion.Kind.SEND || invalidates())) {
            throw new VerbsException("only a WRITE, or a SEND that invalidates nothing, carries an immediate value");
        }
        return with(copy -> {
            copy.operation = operation.isSend() ? Operation.SEND_WITH_IMMEDIATE : Operation.RDMA_WRITE_WITH_IMMEDIATE;
            copy.immediateOrKey = value;
        });
    }

    /** Has a SEND invalidate the key of a window of type 2 at the peer. */
    public SendRequest withInvalidate(int key) {
        if (kind != Completion.Kind.SEND || operation.hasImmediate()) {
            throw new VerbsException("only a SEND without an immediate value invalidates a key");
        }
        return with(copy -> {
            copy.operation = Operation.SEND_WITH_INVALIDATE;
            copy.immediateOrKey = key;
        });
    }

    /** Has it complete only if it fails. It keeps its place in the send queue until a later completion is polled. */
    public SendRequest unsignaled() {
        return with(copy -> copy.isSignaled = false);
    }

    /** Has it wait until all earlier requests are done, as it must if it sends what a READ before it brings. */
    public SendRequest fenced() {
        return with(copy -> copy.isFenced = true);
    }

    /** Addresses a datagram. A Q_Key with its top bit set stands for the sender's own. */
    public SendRequest to(AddressHandle address, int queuePair, int qkey) {
        Ranges.require("a queue pair's number", queuePair, 0, Ranges.MAX_24_BITS);
        return with(copy -> copy.destination = new Unicast(address, queuePair, qkey));
    }

    /** Addresses a datagram to the members of a group on other ports. The sender's port must have joined it too. */
    public SendRequest to(MulticastGroup group) {
        return with(copy -> copy.destination = new Multicast(group));
    }

    /** Tells whether the adapter does it all by itself, and sends nothing. */
    boolean isLocal() {
        return kind == Completion.Kind.BIND_WINDOW || kind == Completion.Kind.LOCAL_INVALIDATE;
    }

    private boolean invalidates() {
        return operation == Operation.SEND_WITH_INVALIDATE;
    }

    private static SendRequest remote(Completion.Kind kind, Operation operation, RemoteAddress at, Segment... local) {
        SendRequest request = new SendRequest(kind, operation, List.of(local));
        request.remote = at;
        return request;
    }

    private SendRequest with(Consumer<SendRequest> change) {
        SendRequest copy = new SendRequest(kind, operation, segments);
        copy.remote = remote;
        copy.compare = compare;
        copy.swapOrAdd = swapOrAdd;
        copy.immediateOrKey = immediateOrKey;
        copy.id = id;
        copy.isSignaled = isSignaled;
        copy.isFenced = isFenced;
        copy.destination = destination;
        copy.loan = loan;
        change.accept(copy);
        return copy;
    }
}
