package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.ibtwin.sim.SimulationSettings;
import org.jspecify.annotations.Nullable;

/**
 * What waits on one {@link Approach}. Places in its stream count from the start of the run.
 *
 * <p>It fills as a fluid, but only whole packets delay a message: behind a very slow link, most messages have none.
 */
final class LinkQueue {
    /** After it has been renewed so often, a queue's order owes little to what went before, which can be skipped. */
    private static final int RENEWALS = 4;

    final Outlet outlet;

    private final Timeline timeline;
    private final FairShares shares;
    private final Room room;
    private final int packetBytes;
    private final List<Jet> jets = new ArrayList<>();
    private final List<LinkQueue> rivals;
    private final Review review;
    private final Lineup lineup = new Lineup();
    private final SplittableRandom chance;

    /** That of the jet that came last. */
    private Approach approach;

    private @Nullable Drain drain;
    private boolean needsDrain;
    private double enteredBytes;
    private double leftThenBytes;
    private long sincePs;

    private Demand demand = Demand.NONE;

    /** @param rivals all queues for the same full link, which this one is among */
    LinkQueue(
            FlowNetwork network,
            SimulationSettings settings,
            Approach approach,
            List<LinkQueue> rivals,
            SplittableRandom chance) {
        this.timeline = network.timeline;
        this.shares = network.shares;
        this.room = new Room(settings);
        this.rivals = rivals;
        this.chance = chance;
        this.packetBytes = Packing.fullPacketBytes(settings);
        this.outlet = new Outlet(timeline);
        this.review = new Review(shares, this::review);
        this.approach = approach;
    }

    void join(Jet jet, Approach way) {
        catchUp();
        approach = way;
        room.addJet(jets.size());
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

    /** Lets in first what has come meanwhile, since that may pass the slot. */
    boolean holds(Lineup.Slot slot) {
        catchUp();
        return outlet.awaits(slot.placeBytes());
    }

    /** Returns what must leave before a packet gets over one of the {@link Approach#blockedLinks}. */
    Lineup.Slot blockingSlot() {
        catchUp();
        return new Lineup.Slot(approach.input(), Math.min(lastPacketEndBytes(), enteredBytes - room.nearBytes()));
    }

    void catchUp() {
        long passedPs = timeline.nowPs() - sincePs;
        if (passedPs > 0 && !jets.isEmpty()) {
            double queuedBytes = enteredBytes - outlet.leftBytes();
            double wantedBytes = demand.sentRate() * passedPs;
            room.advance(passedPs, jets.size(), queuedBytes + wantedBytes, demand.offeredRate() - outlet.rate());
            double offeredBytes = Math.clamp(room.bytes() - queuedBytes, 0, wantedBytes);
            // Jets that get more than they offer here take it from other branches, so the queue is never below empty.
            admit(Math.max(offeredBytes, -queuedBytes));
        }
        sincePs = timeline.nowPs();
        leftThenBytes = Math.min(outlet.leftBytes(), enteredBytes);
    }

    /** Whose packet finds room is chance. */
    private void admit(double newBytes) {
        long before = lastPacket();
        enteredBytes += newBytes;
        double queuedBytes = Math.max(0, enteredBytes - outlet.leftBytes());
        long linedUp = jets.size() + (long) (RENEWALS * Math.min(queuedBytes / packetBytes, Lineup.MOST_SLOTS));
        for (long packet = Math.max(before, lastPacket() - linedUp) + 1; packet <= lastPacket(); packet++) {
            double endBytes = (double) packet * packetBytes;
            Jet owner = jets.get(chance.nextInt(jets.size()));
            lineup.passTo(Math.max(leftThenBytes, endBytes - queuedBytes));
            owner.lineUp(lineup, endBytes);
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
            room.relax();
            reviewDrain();
            return;
        }
        Map<Pipe, Demand> byInput = new LinkedHashMap<>();
        for (Jet jet : jets) {
            byInput.merge(jet.input(), jet.demand(), Demand::plus);
        }
        demand = Demand.ofInputs(byInput.values());
        double servedRate = servedRate();
        outlet.goOn(
                Math.min(outlet.leftBytes(), enteredBytes),
                Math.min(rateInTurns(), Math.max(servedRate, demand.offeredRate())));
        boolean mayDrift = demand.piles().drift().mostBytes() > 0;
        room.review(approach, demand, servedRate, mayDrift ? strangersBytes(byInput.keySet()) : 0);
    }

    /** Returns what waits in the buffers of inputs other than these. */
    private double strangersBytes(Set<Pipe> inputs) {
        lineup.passTo(leftThenBytes);
        return (double) packetBytes * lineup.countBesides(inputs);
    }

    /**
     * A switch serves its inputs in turn, however many flows each brings. A rival that comes or goes changes the rate of
     * every flow on the link, and so has this reviewed.
     */
    private double rateInTurns() {
        InputTurns turns = new InputTurns();
        for (LinkQueue rival : rivals) {
            if (!rival.isIdle()) {
                turns.add(rival.approach, rival.servedRate(), rival.demand.offeredRate());
            }
        }
        return turns.rateOf(approach, servedRate());
    }

    private double servedRate() {
        double rate = drain == null ? 0 : drain.rate();
        for (Jet jet : jets) {
            rate += jet.rate();
        }
        return rate;
    }

    /** Less than a packet, and what jets have left that moved on, goes at the last rate and takes none from others. */
    private void reviewDrain() {
        if (drain != null) {
            outlet.goOn(outlet.leftBytes(), rateInTurns());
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
