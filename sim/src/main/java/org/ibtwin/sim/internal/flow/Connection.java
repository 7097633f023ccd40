package org.ibtwin.sim.internal.flow;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.ibtwin.sim.internal.engine.EarlyPackets;
import org.ibtwin.sim.internal.engine.Tally;
import org.jspecify.annotations.Nullable;

/**
 * A reliable connection as one stream of bytes, with go-back-N. While a path is cut it sends on, as an adapter does,
 * and goes back when the gap is noticed: at once if it is still sending when the path is mended and the NAK gets back, and
 * else at a timeout. Under adaptive routing the receiver keeps what follows a gap, and notices only when that is much.
 */
final class Connection implements Pump.Owner {
    private final FlowRank sender;
    private final FlowRank receiver;
    private final Timeline timeline;
    private final Tally tally;
    private final Supplier<Route> router;
    private final Pump pump;
    private final Kept kept = new Kept();

    private Route route;
    private @Nullable Recovery recovery;
    private @Nullable Backlog backlog;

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
                losePacketsOn(former);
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
        if (before < everSentBytes) {
            tally.countRetransmitted(
                    between(message, message.packing.packets(), before, Math.min(sentBytes, everSentBytes)));
        }
        everSentBytes = Math.max(everSentBytes, sentBytes);
        if (route.out().arrives() && before <= arrivedBytes && arrivedBytes < sentBytes) {
            countDelivered(message, countedBytes);
            sentBytes = kept.fillTo(sentBytes); // The ACK takes the sender past it.
            countedBytes = Math.max(countedBytes, sentBytes);
            arrivedBytes = sentBytes;
            enqueue(pump.tickets());
            return;
        }
        if (keepsFrom(before)) {
            countDelivered(message, before);
            kept.add(before, sentBytes);
        }
        if (route.isWhole()) {
            acknowledge();
        }
    }

    private void countDelivered(Message message, double fromBytes) {
        tally.countPackets(between(message, message.packing.packets(), fromBytes, sentBytes));
        tally.countBytes(between(message, message.packing.payloadBytes(), fromBytes, sentBytes));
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
        boolean drawsNak = reachesReceiver && hasGap && sentBytes >= noticedAtBytes() && !hasLostNak();
        if ((!route.isWhole() || hasGap) && oldest != null && recovery == null) {
            recovery = new Recovery(sender, receiver, this::timeOut);
        }
        if (recovery != null && route.isWhole() && (drawsNak || (reachesReceiver && !hasGap))) {
            resume(recovery);
        } else if (recovery != null && drawsNak) {
            recovery.loseNak(arrivedBytes, route.out().latencyPs() + packetPs());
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
        ended.succeed(timeline.nowPs() + route.roundTripPs(), arrivedBytes < everSentBytes);
        recovery = null;
        acknowledge();
        goBack();
    }

    /** It stops where new data begin or end, and where a gap is noticed, so that each has its exact time. */
    private Pump.Task nextTask(Message message) {
        double stopBytes = Math.min(ifAhead(countedBytes), ifAhead(kept.startBytes()));
        if (arrivedBytes < sentBytes) {
            stopBytes = Math.min(stopBytes, ifAhead(noticedAtBytes()));
        }
        boolean isNext = route.out().arrives() && sentBytes == arrivedBytes && sentBytes == countedBytes;
        boolean bringsNew = isNext || keepsFrom(sentBytes);
        return new Pump.Task(
                route,
                message.packing,
                sentBytes - message.startBytes,
                Math.min(stopBytes, (double) message.endBytes()) - message.startBytes,
                bringsNew ? 1 : 0);
    }

    private double ifAhead(double placeBytes) {
        return sentBytes < placeBytes ? placeBytes : Double.POSITIVE_INFINITY;
    }

    private boolean hasLostNak() {
        return recovery != null && recovery.hasLostNak(arrivedBytes);
    }

    /** Tells whether what is sent from a place on is new to the receiver, and stored there beyond a gap. */
    private boolean keepsFrom(double placeBytes) {
        return route.out().arrives()
                && arrivedBytes < placeBytes
                && placeBytes < noticedAtBytes()
                && Math.max(countedBytes, kept.endBytes()) <= placeBytes;
    }

    /** Returns where the receiver has no more room for what follows a gap, and sends a NAK. */
    private double noticedAtBytes() {
        return arrivedBytes + (route.isAdaptive() ? (double) EarlyPackets.MOST * packetBytes() : 0);
    }

    private long packetPs() {
        double rate = pump.lastRate();
        return rate > 0 ? Pump.timePs(packetBytes(), rate) : 0;
    }

    private int packetBytes() {
        return Packing.fullPacketBytes(sender.job.settings);
    }

    /** Switches avoid a dead link at once, but what was on it is gone. */
    private void losePacketsOn(Path dead) {
        int lost = sender.job.cutOffs.packetsLostOn(dead, pump.lastRate(), pump.piledBytes(), packetBytes());
        double endBytes = (double) Objects.requireNonNull(sending).endBytes();
        sentBytes = Math.min(sentBytes + (double) lost * packetBytes(), endBytes);
        everSentBytes = Math.max(everSentBytes, sentBytes);
    }

    private void timeOut() {
        takeStock();
        if (Objects.requireNonNull(recovery).retry()) {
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
