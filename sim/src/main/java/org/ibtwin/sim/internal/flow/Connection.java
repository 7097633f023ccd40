package org.ibtwin.sim.internal.flow;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.ibtwin.sim.internal.engine.Stall;
import org.ibtwin.sim.internal.engine.Tally;
import org.jspecify.annotations.Nullable;

/**
 * A reliable connection as one stream of bytes, with go-back-N. While a path is cut it sends on, as an adapter does,
 * and goes back when the gap is noticed: at once if it is still sending when the path is mended and the NAK gets back, and
 * else at a timeout. Under adaptive routing, only a long gap is noticed.
 */
final class Connection implements Pump.Owner {
    private final FlowRank sender;
    private final FlowRank receiver;
    private final Timeline timeline;
    private final Tally tally;
    private final Supplier<Route> router;
    private final Pump pump;

    private Route route;
    private @Nullable Recovery recovery;
    private @Nullable Backlog backlog;
    private @Nullable Hole hole;

    // Messages are chained from the oldest that is not acknowledged to the newest.
    private @Nullable Message oldest;
    private @Nullable Message undelivered;
    private @Nullable Message sending;
    private @Nullable Message newest;

    // Places in the stream. All before has:
    private double passedBytes; // arrived, and waits in no queue
    private double arrivedBytes; // arrived, or will once it is through the queues
    private double countedBytes; // counted as delivered
    private double sentBytes; // been sent in this attempt
    private double everSentBytes; // been sent at least once
    private long postedBytes; // been posted
    private double acknowledgedBytes; // been acknowledged

    // A new path may be shorter than the old, but nothing overtakes.
    private long lastArrivalPs;
    private long lastAckPs;

    Connection(FlowRank sender, FlowRank receiver, Supplier<Route> router) {
        this.sender = sender;
        this.receiver = receiver;
        this.timeline = sender.job.network.timeline;
        this.tally = sender.job.tally;
        this.router = router;
        this.route = router.get();
        this.pump = new Pump(sender.job, this);
    }

    void post(Message message) {
        message.startBytes = postedBytes;
        postedBytes = message.endBytes();
        if (oldest == null) {
            oldest = message;
        } else {
            Objects.requireNonNull(newest).behind = message;
        }
        newest = message;
        undelivered = undelivered == null ? message : undelivered;
        if (sending == null) {
            sending = message;
            proceed();
        }
    }

    /** Follows a change to these nodes. */
    void reroute(BitSet nodes) {
        if (route.dependsOn(nodes)) {
            boolean wasArriving = pump.isRunning() && route.out().arrives() && recovery == null;
            takeStock();
            Path former = route.out();
            route = router.get();
            if (backlog != null && backlog.hasLostPacket()) {
                backlog.clear();
                arrivedBytes = passedBytes;
                former.countCutOff();
            } else if (wasArriving && !former.isActive() && route.isAdaptive()) {
                losePacketOn(former);
            }
            proceed();
        }
    }

    /** Tells whether a new one would do just as well. */
    boolean isIdle() {
        return oldest == null && lastAckPs <= timeline.nowPs();
    }

    void count() {
        pump.count();
    }

    /** Gives up all messages that are not acknowledged. */
    void fail() {
        takeStock();
        pump.release();
        if (recovery != null) {
            recovery.cancel();
        }
        if (backlog != null) {
            backlog.clear();
        }
        for (; oldest != null; oldest = oldest.behind) {
            sender.giveUp(oldest);
        }
        sender.connections.drop(this, Objects.requireNonNull(newest));
    }

    @Override
    public void onPumpedOut() {
        takeStock();
        proceed();
    }

    @Override
    public long waitingBytes() {
        return postedBytes - Objects.requireNonNull(sending).endBytes();
    }

    /** Pauses the pump, and books what it has moved. */
    private void takeStock() {
        if (!pump.isRunning()) {
            return;
        }
        Message message = Objects.requireNonNull(sending);
        double before = sentBytes;
        sentBytes = message.startBytes + pump.pause();
        sender.waiting.stop(timeline.nowPs(), message.packing, sentBytes - before);
        long packets = message.packing.packets();
        if (before < everSentBytes) {
            tally.countRetransmitted(between(message, packets, before, Math.min(sentBytes, everSentBytes)));
        }
        everSentBytes = Math.max(everSentBytes, sentBytes);
        if (route.out().arrives() && before <= arrivedBytes && arrivedBytes < sentBytes) {
            tally.countPackets(between(message, packets, countedBytes, sentBytes));
            tally.countBytes(between(message, message.packing.payloadBytes(), countedBytes, sentBytes));
            countedBytes = Math.max(countedBytes, sentBytes);
            arrivedBytes = sentBytes;
            closeHole();
            enqueue(pump.tickets());
        } else if (route.isWhole()) {
            acknowledge();
        }
    }

    private void enqueue(List<Ticket> tickets) {
        if (backlog == null && tickets.isEmpty()) {
            pass(arrivedBytes);
        } else {
            backlog = backlog == null ? new Backlog(this::pass) : backlog;
            backlog.add(arrivedBytes, tickets);
        }
    }

    private void pass(double endBytes) {
        passedBytes = endBytes;
        deliver();
        if (route.isWhole()) {
            acknowledge();
        }
        if (oldest == null && recovery != null) { // The way back was cut, and mended, while the data waited.
            recovery.succeed(lastAckPs, false);
            recovery = null;
        }
    }

    /** Sets the pump and the timer for what is next. */
    private void proceed() {
        boolean hasGap = arrivedBytes < sentBytes;
        boolean reachesReceiver = route.out().arrives() && sentBytes < postedBytes;
        boolean drawsNak = reachesReceiver && hasGap && wouldNoticeGap() && !hasLostNak();
        if ((!route.isWhole() || hasGap) && oldest != null && recovery == null) {
            recovery = new Recovery(sender, receiver, this::timeOut);
        }
        if (recovery != null && route.isWhole() && (drawsNak || (reachesReceiver && !hasGap))) {
            resume(recovery);
        } else if (recovery != null && drawsNak) {
            recovery.loseNak(arrivedBytes, route.out().latencyPs() + noticePs());
        }
        while (sending != null && sending.endBytes() <= sentBytes) {
            sending = sending.behind;
        }
        if (sending == null) {
            pump.release();
        } else {
            sender.waiting.start(timeline.nowPs());
            pump.run(nextTask(sending));
        }
    }

    /** The next packet draws an ACK or a NAK, which tells the sender where the receiver stands. */
    private void resume(Recovery ended) {
        double lostBytes = sentBytes - arrivedBytes;
        boolean hasHole = lostBytes > 0 && route.isAdaptive();
        if (hasHole) {
            hole = holeSince(ended.sincePs()).widenedBy(lostBytes);
            closeHole();
        }
        ended.succeed(timeline.nowPs() + route.roundTripPs(), !hasHole && arrivedBytes < everSentBytes);
        recovery = null;
        acknowledge();
        goBack();
    }

    /** It stops where new data begin and where a hole is noticed, so that both have their exact time. */
    private Pump.Task nextTask(Message message) {
        double stopBytes = sentBytes < countedBytes ? countedBytes : Double.POSITIVE_INFINITY;
        if (hole != null && sentBytes < hole.noticedAtBytes()) {
            stopBytes = Math.min(stopBytes, hole.noticedAtBytes());
        }
        boolean bringsNew = route.out().arrives() && sentBytes == arrivedBytes && sentBytes == countedBytes;
        return new Pump.Task(
                route,
                message.packing,
                sentBytes - message.startBytes,
                Math.min(stopBytes, (double) message.endBytes()) - message.startBytes,
                bringsNew ? 1 : 0);
    }

    private boolean hasLostNak() {
        return recovery != null && recovery.hasLostNak(arrivedBytes);
    }

    private boolean wouldNoticeGap() {
        return !route.isAdaptive() || postedBytes - arrivedBytes > earlyBytes();
    }

    /** Returns how long it takes to send so many more packets that the receiver asks for the gap. */
    private long noticePs() {
        double bytes =
                Packing.fullPacketBytes(sender.job.settings) + Math.max(0, earlyBytes() - (sentBytes - arrivedBytes));
        double rate = pump.lastRate();
        return rate > 0 ? Pump.timePs(bytes, rate) : 0;
    }

    /** Switches avoid a dead link at once, but what was on it is gone. Data flow on while a receiver waits to ask for it. */
    private void losePacketOn(Path dead) {
        dead.countCutOff();
        if (wouldNoticeGap()) {
            hole = holeSince(timeline.nowPs());
            return;
        }
        double endBytes = (double) Objects.requireNonNull(sending).endBytes();
        sentBytes = Math.min(sentBytes + sender.job.settings.mtuBytes(), endBytes);
        everSentBytes = Math.max(everSentBytes, sentBytes);
    }

    /** Returns the one that is open, or else a new one. */
    private Hole holeSince(long sincePs) {
        return hole == null ? new Hole(sincePs, arrivedBytes + earlyBytes()) : hole;
    }

    private void closeHole() {
        if (hole != null && arrivedBytes >= hole.noticedAtBytes()) {
            sender.job.resume(new Stall(sender.index(), receiver.index(), hole.sincePs(), timeline.nowPs()), false);
            hole = null;
        }
    }

    /** Returns how much the receiver takes past a gap before it sends a NAK. */
    private double earlyBytes() {
        return route.isAdaptive() ? Hole.roomBytes(sender.job.settings) : 0;
    }

    private void timeOut() {
        takeStock();
        if (Objects.requireNonNull(recovery).retry()) {
            hole = null; // What is sent again fills it.
            goBack();
            proceed();
        } else {
            fail();
        }
    }

    private void goBack() {
        sentBytes = acknowledgedBytes;
        sending = oldest;
    }

    private void deliver() {
        for (; undelivered != null && undelivered.endBytes() <= passedBytes; undelivered = undelivered.behind) {
            lastArrivalPs =
                    Math.max(lastArrivalPs, timeline.nowPs() + route.out().latencyPs());
            undelivered.boundFor(Message.Stage.ARRIVED).scheduleAt(lastArrivalPs);
        }
    }

    private void acknowledge() {
        acknowledgedBytes = passedBytes;
        for (; oldest != null && oldest.endBytes() <= acknowledgedBytes; oldest = oldest.behind) {
            lastAckPs = Math.max(lastAckPs, timeline.nowPs() + route.roundTripPs());
            sender.acknowledge(oldest, lastAckPs);
        }
    }

    /** Returns how much of a message's total lies between two places in the stream. */
    private static long between(Message message, long total, double fromBytes, double toBytes) {
        return message.packing.between(total, fromBytes - message.startBytes, toBytes - message.startBytes);
    }
}
