package org.ibtwin.sim.internal.engine;

import org.ibtwin.sim.CompletionStatus;
import org.ibtwin.sim.CongestionControl;
import org.jspecify.annotations.Nullable;

/**
 * A reliable connection from one rank to another. It exists only while it has messages or something to remember, so an
 * all-to-all holds a few for each rank and not one for each pair.
 */
final class RankConnection extends ReliableConnection implements Channel {
    final RunningRank receiver;
    final long orderKey;
    final RankResponder responder;

    private final RunningRank sender;
    private final Tally tally;
    private final boolean isHeartbeat;

    private @Nullable Path alternate;
    private @Nullable Throttle throttle;

    /** When it may be armed again, if it has migrated and is not. */
    private long rearmPs = Calendar.NEVER;

    private boolean hasMigrated;
    private boolean hasTimedOut;
    private boolean hasFailed;

    /** Opens it for a first message. It is armed if it has a second way. */
    RankConnection(RankMessage first, Way way, @Nullable Way second) {
        super(
                first.sender,
                second == null ? way.out() : armed(way.out()),
                first.sender.job.mtuBytes,
                0,
                first.sender.job.retries);
        this.sender = first.sender;
        this.receiver = first.receiver;
        this.orderKey = first.orderKey;
        this.tally = sender.tally;
        this.isHeartbeat = first.tag == RankMessage.HEARTBEAT;
        this.alternate = second == null ? null : second.out();
        this.responder = new RankResponder(receiver, way.back(), second == null ? way.back() : second.back());
        CongestionControl control = sender.job.settings.congestionControl().orElse(null);
        if (control != null
                && control.appliesTo(path.serviceLevel())
                && control.delays().getFirst() > 0) {
            throttle = newThrottle(0); // Its table has it pause before any BECN.
        }
    }

    @Override
    public void post(long nowPs, RankMessage message) {
        message.sendOn(this);
        send(nowPs, message);
    }

    @Override
    public boolean isSpent(long nowPs) {
        return hasFailed || (isIdle() && !hasMigrated && (throttle == null || throttle.index(nowPs) == 0));
    }

    @Override
    public void abandon(long nowPs) {
        fail(nowPs, CompletionStatus.FLUSHED);
    }

    @Override
    long touch() {
        return super.touch() + waitingSincePs() + rearmPs;
    }

    boolean hasFailed() {
        return hasFailed;
    }

    void slowDown(long nowPs) {
        tally.countCongestionNotification();
        throttle = throttle == null ? newThrottle(nowPs) : throttle;
        throttle.raise(nowPs);
    }

    private Throttle newThrottle(long nowPs) {
        return new Throttle(
                nowPs,
                sender.job.settings.congestionControl().orElseThrow(),
                path.port().serialisationPs(mtuBytes));
    }

    @Override
    void fail(long nowPs, CompletionStatus status) {
        hasFailed = true;
        if (status != CompletionStatus.FLUSHED && oldest instanceof RankMessage message && message.ticket == null) {
            note(nowPs, status == CompletionStatus.RETRIES_EXCEEDED ? PathEvent.Kind.FAILED : PathEvent.Kind.REFUSED);
            tally.countStall(new Stall(sender.index(), receiver.index(), waitingSincePs(), nowPs));
        }
        super.fail(nowPs, status);
    }

    @Override
    boolean migrate(long nowPs) {
        Path next = alternate;
        if (next == null || rearmPs != Calendar.NEVER) {
            return false;
        }
        alternate = path.withFlags(next.flags());
        moveTo(nowPs, next);
        hasMigrated = true;
        rearmPs = nowPs + sender.job.setup.failover().rearmPs();
        note(nowPs, PathEvent.Kind.MIGRATED);
        return true;
    }

    /** A receiver that keeps early packets asks only once for those that it had no room for. */
    @Override
    boolean heedsOvertakenNaks() {
        return sender.job.placesOutOfOrder && (path.flags() & Packets.ADAPTIVE) != 0;
    }

    @Override
    void onPacket(long nowPs, int packet, boolean isRepeat) {
        if (isRepeat && !isHeartbeat) {
            tally.countRetransmitted(1);
        }
        if (throttle != null) {
            long packetPs = path.port().serialisationPs(path.port().packets.wireBytes(packet));
            long pausePs = throttle.pausePs(nowPs, packetPs);
            if (pausePs > 0) {
                pauseUntil(nowPs + packetPs + pausePs);
            }
        }
    }

    @Override
    void onTimeout(long nowPs) {
        if (!hasTimedOut) {
            hasTimedOut = true;
            note(nowPs, PathEvent.Kind.TIMED_OUT);
        }
    }

    @Override
    void onProgress(long nowPs, boolean afterGoingBack) {
        if (afterGoingBack) {
            endStall(nowPs);
        }
        if (oldest instanceof RankMessage message
                && message.ticket != null
                && message.ticket.isCaughtUpBy(packetsAcknowledgedOf(message))) {
            message.ticket.bond().onCaughtUp(nowPs);
        }
        if (nowPs >= rearmPs) {
            rearmPs = Calendar.NEVER;
            path = armed(path);
            note(nowPs, PathEvent.Kind.REARMED);
        }
    }

    private void endStall(long nowPs) {
        if (!isHeartbeat) {
            Stall stall = new Stall(sender.index(), receiver.index(), waitingSincePs(), nowPs);
            tally.countStall(stall);
            stall.recovery(hasTimedOut).ifPresent(tally::note);
        }
        hasTimedOut = false;
    }

    private void note(long nowPs, PathEvent.Kind kind) {
        if (!isHeartbeat) {
            tally.note(new PathEvent(nowPs, kind, sender.index(), receiver.index()));
        }
    }

    private static Path armed(Path path) {
        return path.withFlags(path.flags() | Packets.ARMED);
    }
}
