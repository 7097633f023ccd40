package org.ibtwin.sim.internal.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.Operation;

/** One rank's part in a {@link Reduction}: it sends its buffers up the tree, and takes the sums as they come down. */
final class Reducer extends Source {
    private static final Opcode OPCODE = Opcode.UC_SEND_ONLY;
    private static final int PERMISSIVE_LID = 0xFFFF;

    private record Buffer(long bytes, int tag, long postedPs, long firstPsn, long endPsn) {}

    private final RunningRank rank;
    private final Reduction tree;
    private final Crossing<Buffer> posted;
    private final Crossing<Buffer> reduced;
    private final Deque<Buffer> unsent = new ArrayDeque<>();
    private final Deque<Buffer> unanswered = new ArrayDeque<>();

    /** A sum queues with the input that came last, and inputs take turns, so sums can pass each other. */
    private final boolean[] hasSum = new boolean[ReductionTree.WINDOW];

    private long unpostedPsn;
    private long nextPsn;
    private long expectedPsn;
    private long deadlinePs = Calendar.NEVER;
    private boolean hasFailed;

    Reducer(RunningRank rank, Reduction tree) {
        super(pathOf(rank));
        this.rank = rank;
        this.tree = tree;
        this.posted = new Crossing<>(rank, Events.CONTRIBUTED);
        this.reduced = new Crossing<>(rank, Events.REDUCED);
    }

    void post(long nowPs, long bytes, int tag) {
        long firstPsn = unpostedPsn;
        unpostedPsn += Math.max(1, Math.ceilDiv(bytes, rank.job.mtuBytes));
        rank.tally.countHostEvents(1);
        posted.add(rank.contributedPs(bytes), new Buffer(bytes, tag, nowPs, firstPsn, unpostedPsn));
    }

    /** Starts on the oldest posted buffer, which has reached the adapter. */
    void release(long nowPs) {
        Buffer buffer = posted.remove();
        unsent.add(buffer);
        unanswered.add(buffer);
        if (hasFailed) {
            abandon(nowPs);
        } else {
            restartTimer(nowPs);
            update(nowPs);
        }
    }

    void receive(long nowPs, int packet) {
        Packets packets = rank.port.packets;
        if (hasFailed) {
            return;
        }
        rank.tally.countPacket(packets.payloadBytes(packet), packets.agePs(packet, nowPs));
        hasSum[Reduction.placeOf(packets.psn(packet))] = true;
        while (hasSum[Reduction.placeOf(expectedPsn)]) {
            step(nowPs);
        }
        restartTimer(nowPs);
        update(nowPs);
    }

    /** Counts the oldest sum, which is now in memory, and returns its tag. */
    int finish(long nowPs) {
        Buffer buffer = reduced.remove();
        rank.tally.countReceived(rank.index(), buffer.bytes(), buffer.postedPs(), nowPs);
        rank.tally.countAcknowledged();
        return buffer.tag();
    }

    long expire(long nowPs) {
        if (deadlinePs <= nowPs) {
            rank.tally.countMissedSum(rank.index(), nowPs - patiencePs(), nowPs);
            abandon(nowPs);
        }
        return deadlinePs;
    }

    void abandon(long nowPs) {
        hasFailed = true;
        deadlinePs = Calendar.NEVER;
        unanswered.forEach(buffer -> rank.scheduleCounted(nowPs, Events.FAILED, buffer.tag()));
        unanswered.clear();
        unsent.clear();
        update(nowPs);
    }

    @Override
    boolean hasPacket() {
        return !unsent.isEmpty() && nextPsn - expectedPsn < ReductionTree.WINDOW;
    }

    @Override
    int nextWireBytes() {
        return OPCODE.packetBytes(nextPayloadBytes());
    }

    @Override
    int nextPacket(long nowPs, Packets packets) {
        int packet = packets.create(nowPs, tree, path, OPCODE, nextPayloadBytes(), nextPsn);
        if (++nextPsn == unsent.getFirst().endPsn()) {
            unsent.remove();
        }
        return packet;
    }

    private void step(long nowPs) {
        hasSum[Reduction.placeOf(expectedPsn)] = false;
        if (++expectedPsn == unanswered.getFirst().endPsn()) {
            Buffer buffer = unanswered.remove();
            rank.tally.countHostEvents(1);
            rank.port.report(rank.inPlacePs(nowPs, Operation.SEND, buffer.bytes(), rank.port), reduced, buffer);
        }
    }

    private int nextPayloadBytes() {
        Buffer buffer = unsent.getFirst();
        return (int) Math.min(rank.job.mtuBytes, buffer.bytes() - (nextPsn - buffer.firstPsn()) * rank.job.mtuBytes);
    }

    private void restartTimer(long nowPs) {
        deadlinePs = unanswered.isEmpty() ? Calendar.NEVER : nowPs + patiencePs();
        rank.armTimer(deadlinePs);
    }

    /** It waits as long as a connection would with all its retries. */
    private long patiencePs() {
        Retries retries = rank.job.retries;
        return retries.ackTimeoutPs() * (retries.retryCount() + 1);
    }

    private static Path pathOf(RunningRank rank) {
        AdapterPort port = rank.port;
        int level = rank.job.setup.serviceLevels().of(port.port, port.lid());
        return new Path(port, port.lid(), PERMISSIVE_LID, level, rank.job.pkeyOf(port), 0);
    }
}
