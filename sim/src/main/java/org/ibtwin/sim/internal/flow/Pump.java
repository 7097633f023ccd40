package org.ibtwin.sim.internal.flow;

import java.util.List;
import java.util.Objects;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.workload.Rank;
import org.jspecify.annotations.Nullable;

/** Moves one message after another along a path at its fair rate, and with them the counters of the ports. */
final class Pump implements RateListener {
    private static final int ACK_BYTES = Opcode.RC_ACKNOWLEDGE.packetBytes(0);

    /** Keeps a time from overflowing. A job that reaches it is refused. */
    private static final double LONGEST_PS = 2.0 * Rank.MAX_TIME_PS;

    /**
     * What to move.
     *
     * @param route its ACKs are counted, but take no bandwidth
     * @param fromBytes where in the message to start, on the wire
     * @param toBytes where to stop
     * @param deliveries how often each byte of payload counts as delivered; 0 if it is lost or has arrived before
     */
    record Task(Route route, Packing packing, double fromBytes, double toBytes, int deliveries) {}

    interface Owner {
        /** Hears that the last byte of a task has left, and should {@link #pause} the pump. */
        void onPumpedOut();

        /** Returns the bytes on the wire of the messages that wait behind the task's. */
        default long waitingBytes() {
            return 0;
        }
    }

    private final Timeline timeline;
    private final FlowJob job;
    private final Owner owner;
    private final Inflow inflow;
    private final Timeline.Timer end;

    private @Nullable Task task;
    private @Nullable Claim claim;
    private @Nullable Path claimedPath;
    private long claimedBytes;
    private double rate;
    private long sincePs;
    private double bytesThen;
    private double countedBytes;

    Pump(FlowJob job, Owner owner) {
        this.timeline = job.network.timeline;
        this.job = job;
        this.owner = owner;
        this.inflow = job.inflow;
        this.end = new Timeline.Timer() {
            @Override
            void fire() {
                owner.onPumpedOut();
            }
        };
    }

    boolean isRunning() {
        return task != null;
    }

    /** If it needs what it had, it goes on at the same rate, and no other flow is disturbed. */
    void run(Task next) {
        if (!next.route.out().equals(claimedPath) || next.packing.payloadBytes() != claimedBytes) {
            claim(next);
        }
        task = next;
        bytesThen = next.fromBytes;
        countedBytes = next.fromBytes;
        sincePs = timeline.nowPs();
        rate = 0;
        inflow.open();
        Objects.requireNonNull(claim).hold();
    }

    /** Also holds while it is paused. */
    double lastRate() {
        return rate;
    }

    double piledBytes() {
        return claim == null ? 0 : claim.piledBytes();
    }

    List<Ticket> tickets() {
        return claim == null ? List.of() : claim.tickets();
    }

    /** Stops, and returns how far into the message it has come. It must then be {@link #run} or {@link #release}d. */
    double pause() {
        Task paused = requireTask();
        double bytes = end.isSet() || rate == 0 ? bytesNow() : paused.toBytes;
        count(paused, bytes);
        double payloadShare = payloadShare(paused);
        inflow.close(payloadShare * (bytesNow() - paused.fromBytes), payloadShare * rate);
        timeline.cancel(end);
        task = null;
        return bytes;
    }

    /** Leaves the links to others. */
    void release() {
        if (claim != null) {
            claim.release();
        }
    }

    double unsentBytes() {
        return requireTask().packing.wireBytes() - bytesNow() + owner.waitingBytes();
    }

    /** Tells whether its message, or all that it has left to send, is more than a buffer can bridge. */
    boolean outlasts(int bufferBytes) {
        return requireTask().packing.wireBytes() > bufferBytes || unsentBytes() > bufferBytes;
    }

    /** Brings the ports' counters up to date. */
    void count() {
        if (task != null) {
            count(task, bytesNow());
        }
    }

    @Override
    public void setRate(double bytesPerPs) {
        Task running = requireTask();
        bytesThen = bytesNow();
        sincePs = timeline.nowPs();
        inflow.changeRate(payloadShare(running) * (bytesPerPs - rate));
        rate = bytesPerPs;
        if (rate > 0) {
            timeline.set(end, sincePs + timePs(running.toBytes - bytesThen, rate));
        }
    }

    static long timePs(double bytes, double bytesPerPs) {
        return Math.round(Math.min(bytes / bytesPerPs, LONGEST_PS));
    }

    private void claim(Task next) {
        claimedPath = next.route.out();
        claimedBytes = next.packing.payloadBytes();
        if (claim == null || !claim.tryToServe(next.route, next.packing)) {
            double piledBytes = piledBytes();
            release();
            claim = newClaim(next.route, next.packing, piledBytes);
        }
    }

    private Claim newClaim(Route route, Packing packing, double piledBytes) {
        if (!route.branches().isEmpty()) {
            return new Spray(job, route, packing, this, piledBytes);
        }
        return NeighbourClaim.suits(route)
                ? new NeighbourClaim(job, route.out(), packing, this)
                : new WholeClaim(job.network.shares, route.out(), packing, this);
    }

    private void count(Task running, double bytes) {
        double part = (bytes - countedBytes) / running.packing.wireBytes();
        Objects.requireNonNull(claim).count(bytes - countedBytes, part * running.packing.packets());
        if (running.route.out().arrives()) {
            running.route.back().countAcks(part * running.packing.acks() * ACK_BYTES, part * running.packing.acks());
        }
        countedBytes = bytes;
    }

    private double bytesNow() {
        return Math.min(requireTask().toBytes, bytesThen + rate * (timeline.nowPs() - sincePs));
    }

    private Task requireTask() {
        if (task == null) {
            throw new IllegalStateException("the pump is paused");
        }
        return task;
    }

    private static double payloadShare(Task task) {
        return (double) task.deliveries * task.packing.payloadBytes() / task.packing.wireBytes();
    }
}
