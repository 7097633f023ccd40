package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.sim.SimulationSettings;
import org.jspecify.annotations.Nullable;

/**
 * What waits on one {@link Approach}, first in and first out. Places in its stream count from the start of the run.
 *
 * <p>It fills as a fluid, but only whole packets delay a message: behind a very slow link, most messages have none.
 */
final class LinkQueue {
    /** Its part of the unseen buffers is slow to work out, and is kept until its rate has changed by this share. */
    private static final double RESIZE_SHARE = 0.1;

    final Outlet outlet;

    private final Timeline timeline;
    private final FairShares shares;
    private final SimulationSettings settings;
    private final int packetBytes;
    private final List<Jet> jets = new ArrayList<>();
    private final Review review;

    /** That of the jet that came last. */
    private Approach approach;

    private @Nullable Drain drain;
    private boolean needsDrain;
    private double enteredBytes;
    private long sincePs;

    // As of the last review
    private Demand demand = Demand.NONE;
    private double seenBytes;
    private double nearBytes;
    private double farBytes;
    private double sizedAtRate;

    /** The room that it has gained, because the other ways have backed up too. */
    private double backUpBytes;

    LinkQueue(FlowNetwork network, SimulationSettings settings, Approach approach) {
        this.timeline = network.timeline;
        this.shares = network.shares;
        this.settings = settings;
        this.packetBytes = Packing.fullPacketBytes(settings);
        this.outlet = new Outlet(timeline);
        this.review = new Review(shares, this::review);
        this.approach = approach;
    }

    void join(Jet jet, Approach way) {
        catchUp();
        approach = way;
        sizedAtRate = 0;
        jets.add(jet);
        review.request();
    }

    /** Only a jet that has ended leaves a drain. One that moved on could be drawn back by it, again and again. */
    void leave(Jet jet, boolean hasEnded) {
        catchUp();
        needsDrain |= hasEnded;
        jets.remove(jet);
        review.request();
    }

    void onRateChange() {
        review.request();
    }

    boolean isIdle() {
        return jets.isEmpty() && drain == null;
    }

    /** Returns the place that must leave before a packet gets over one of the {@link Approach#blockedLinks}. */
    double blockingPlaceBytes() {
        catchUp();
        return Math.min(lastPacketEndBytes(), enteredBytes - nearBytes);
    }

    void catchUp() {
        long passedPs = timeline.nowPs() - sincePs;
        if (passedPs > 0 && !jets.isEmpty()) {
            double roomBytes = seenBytes + nearBytes + farBytes;
            double queuedBytes = enteredBytes - outlet.leftBytes();
            backUp(queuedBytes + demand.offeredRate() * passedPs - roomBytes - backUpBytes, passedPs);
            double offeredBytes = Math.clamp(roomBytes + backUpBytes - queuedBytes, 0, demand.offeredRate() * passedPs);
            // Jets that get more than they offer here take it from other branches, so the queue is never below empty.
            admit(Math.max(offeredBytes, -queuedBytes));
        }
        sincePs = timeline.nowPs();
    }

    /** Senders run ahead only from the time at which it turns traffic away. */
    private void backUp(double turnedAwayBytes, long passedPs) {
        double surplusRate = demand.offeredRate() - outlet.rate();
        double fullPs = surplusRate > 0 ? Math.clamp(turnedAwayBytes / surplusRate, 0, (double) passedPs) : 0;
        backUpBytes = Math.min(backUpBytes + demand.backUpRate() * fullPs, demand.mostBackUpBytes());
    }

    /** The jets take turns at the packets. */
    private void admit(double newBytes) {
        long before = lastPacket();
        enteredBytes += newBytes;
        for (long packet = Math.max(before, lastPacket() - jets.size()) + 1; packet <= lastPacket(); packet++) {
            jets.get((int) (packet % jets.size())).noteLastPacket(outlet, (double) packet * packetBytes);
        }
    }

    private long lastPacket() {
        return (long) (enteredBytes / packetBytes);
    }

    private double lastPacketEndBytes() {
        return (double) lastPacket() * packetBytes;
    }

    private void review() {
        catchUp();
        if (jets.isEmpty()) {
            backUpBytes = 0;
            reviewDrain();
            return;
        }
        demand = Demand.NONE;
        for (Jet jet : jets) {
            demand = demand.plus(jet.demand());
        }
        double rate = demand.servedRate() + (drain == null ? 0 : drain.rate());
        outlet.goOn(Math.min(outlet.leftBytes(), enteredBytes), rate);
        seenBytes = approach.seenBytes(settings);
        if (Math.abs(rate - sizedAtRate) > RESIZE_SHARE * rate) {
            sizedAtRate = rate;
            nearBytes = approach.nearBuffers(rate) * settings.bufferBytes();
            farBytes = approach.farBuffers(rate, demand.offeredRate()) * settings.bufferBytes();
        }
    }

    /** Less than a packet, and what jets have left that moved on, goes at the last rate and takes none from others. */
    private void reviewDrain() {
        if (drain != null) {
            outlet.goOn(outlet.leftBytes(), drain.rate());
        } else if (needsDrain && outlet.awaits(lastPacketEndBytes())) {
            Drain started = new Drain(timeline, shares, approach, review);
            drain = started;
            needsDrain = false;
            outlet.whenThrough(lastPacketEndBytes(), () -> {
                started.end();
                drain = null;
            });
        }
    }
}
