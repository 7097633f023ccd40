package org.ibtwin.twin.verbs;

import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.sim.internal.engine.WorkRequest;
import org.ibtwin.wire.Service;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.packet.Packet;

/** Puts the {@link SendRequest}s of one queue pair into the engine's terms, with the checks that its adapter makes. */
final class WorkRequests {
    private final QueuePair pair;

    WorkRequests(QueuePair pair) {
        this.pair = pair;
    }

    /** Refuses what a driver would, before it reaches the queue. */
    void requireSuitable(SendRequest request) {
        boolean isDatagram = pair.service() == Service.UD;
        if (request.isLocal() ? isDatagram : !Opcode.exists(pair.service(), request.operation)) {
            throw new VerbsException(pair + " cannot do " + (request.isLocal() ? request.kind : request.operation));
        }
        if (isDatagram == (request.destination == null)) {
            throw new VerbsException(pair + (isDatagram ? " needs an address: use to(...)" : " takes no address"));
        }
        if (request.destination instanceof SendRequest.Unicast to
                && !to.address().port().equals(pair.port())) {
            throw new VerbsException(pair + " is on " + pair.port() + ", but the address is for "
                    + to.address().port());
        }
    }

    WorkRequest of(SendRequest request, WorkQueue.Ticket ticket) {
        WorkRequest work = request.isLocal() ? local(request) : transfer(request);
        work.context = ticket;
        work.fenced = request.isFenced;
        return work;
    }

    private WorkRequest local(SendRequest request) {
        WorkRequest work = new WorkRequest(request.operation, 0);
        SendRequest.Loan loan = request.loan;
        if (loan == null) {
            work.localAction = () -> statusOf(invalidate(request.immediateOrKey));
        } else {
            Segment part = request.segments.getFirst();
            int key = loan.window().renew(part);
            work.localAction = () -> statusOf(loan.window().bind(pair, key, part, loan.rights()));
        }
        return work;
    }

    /** Any queue pair of the domain may end a loan of type 2. */
    private boolean invalidate(int key) {
        Grant grant = pair.domain.grants.get(key);
        return grant != null
                && grant.onlyThrough() != null
                && grant.onlyThrough().memory.invalidate(key);
    }

    private WorkRequest transfer(SendRequest request) {
        ScatterList local = new ScatterList(pair.domain, request.segments);
        WorkRequest work = new WorkRequest(request.operation, local.capacityBytes());
        work.into = local;
        work.remoteAddress = request.remote.address();
        work.remoteKey = request.remote.key();
        work.immediate = request.immediateOrKey;
        work.compare = request.compare;
        work.swapOrAdd = request.swapOrAdd;
        work.preparation = () -> prepare(work, local);
        if (request.destination != null) {
            address(work, request.destination);
        }
        return work;
    }

    private void address(WorkRequest work, SendRequest.Destination destination) {
        switch (destination) {
            case SendRequest.Unicast(AddressHandle address, int number, int qkey) -> {
                work.destination = address.toEngine(pair.pkeyIndex());
                work.destinationQp = number;
                work.qkey = qkey < 0 ? pair.qkey() : qkey;
            }
            case SendRequest.Multicast(MulticastGroup group) -> {
                work.destination =
                        new AddressHandle(pair.port(), group.lid(), group.serviceLevel()).toEngine(pair.pkeyIndex());
                work.destinationQp = Ranges.MAX_24_BITS;
                work.qkey = group.qkey();
                Opcode opcode = Opcode.of(Service.UD, work.operation, true, true);
                work.grh = Packet.grh(pair.port().gid(), Memberships.parse(group.gid()), opcode, (int) work.bytes)
                        .toBytes();
            }
        }
    }

    private CompletionStatus prepare(WorkRequest work, ScatterList local) {
        if (!hasRightLength(work, local)) {
            return CompletionStatus.LOCAL_LENGTH_ERROR;
        }
        if (!work.operation.fetches()) {
            if (!local.isReadable()) {
                return CompletionStatus.LOCAL_PROTECTION_ERROR;
            }
            work.payload = local.gather();
        }
        return CompletionStatus.SUCCESS;
    }

    private boolean hasRightLength(WorkRequest work, ScatterList local) {
        if (pair.service() == Service.UD) {
            return work.bytes <= pair.domain.device.cluster.settings().mtuBytes();
        }
        return work.operation.isAtomic() ? work.bytes == Long.BYTES : local.fitsOneMessage();
    }

    private static CompletionStatus statusOf(boolean hasWorked) {
        return hasWorked ? CompletionStatus.SUCCESS : CompletionStatus.WINDOW_BIND_ERROR;
    }
}
