package org.ibtwin.sim.internal.flow;

import org.ibtwin.sim.SimulationSettings;

/**
 * How much a {@link LinkQueue} holds before its switch sends traffic another way.
 *
 * <p>A switch evens out its ports by bytes and not by time. So whatever backs up on the other ways, a slow one gets as
 * much.
 */
final class Room {
    /** Its part of the unseen buffers is slow to work out, and is kept until the rate has changed by this share. */
    static final double RESIZE_SHARE = 0.1;

    /** A jet offers a packet here in each round of the ports. After two, its own keep all the others busy. */
    private static final double STARTING_PACKETS = 2;

    private final int bufferBytes;
    private final int packetBytes;

    // As of the last review
    private Demand demand = Demand.NONE;
    private Demand.Pressure atFork = Demand.Pressure.NONE;
    private double lightestPackets;
    private double seenBytes;
    private double nearBytes;
    private double farBytes;
    private double servedRate;
    private double sizedAtRate;

    // Gained because the other ways have backed up
    private double leadBytes;
    private double forkBytes;
    private double piledBytes;
    private double driftedBytes;

    /** No more drifts than this. The switch before sees its own packets that wait, and would send less this way. */
    private double strangersBytes;

    /** What a jet has offered since it joined, as a mean over the jets. */
    private double meanOfferedBytes;

    Room(SimulationSettings settings) {
        this.bufferBytes = settings.bufferBytes();
        this.packetBytes = Packing.fullPacketBytes(settings);
    }

    double bytes() {
        return seenBytes
                + nearBytes
                + farBytes
                + leadBytes
                + forkBytes
                + visibleOf(piledBytes + driftedBytes)
                - startingBytes();
    }

    /** Returns the part that lies in the unseen buffers just before the full link. */
    double nearBytes() {
        return nearBytes;
    }

    /** Takes on a jet besides so many others. The next review works out all of the room again. */
    void addJet(int others) {
        sizedAtRate = 0;
        meanOfferedBytes = Math.min(meanOfferedBytes, STARTING_PACKETS * packetBytes) * others / (others + 1);
    }

    /**
     * @param servedRate the queue's part of the full link, with what drains
     * @param strangersBytes what waits of inputs by which no jet comes; it matters only where a pile may drift
     */
    void review(Approach approach, Demand present, double servedRate, double strangersBytes) {
        this.servedRate = servedRate;
        this.strangersBytes = strangersBytes;
        demand = present;
        atFork = present.atFork().plus(approach.forkRelief());
        double turnedAway = Math.max(0, 1 - servedRate / present.offeredRate());
        double haste = present.burstRate() / present.offeredRate() * (1 + approach.bypass.excessLoad() * turnedAway);
        lightestPackets = approach.lightestPackets(packetBytes, haste);
        piledBytes = present.piles().bytes();
        seenBytes = approach.seenBytes(packetBytes, lightestPackets, present, servedRate);
        if (Math.abs(servedRate - sizedAtRate) > RESIZE_SHARE * servedRate) {
            sizedAtRate = servedRate;
            nearBytes = approach.nearBuffers(servedRate) * bufferBytes;
            farBytes = approach.farBuffers(servedRate, present.offeredRate()) * bufferBytes;
        }
    }

    /**
     * Lets the other ways back up or empty for a while.
     *
     * @param wantedBytes what the queue would hold by now if it turned nothing away
     * @param growthRate how fast it would grow then
     */
    void advance(long passedPs, int jets, double wantedBytes, double growthRate) {
        meanOfferedBytes += demand.offeredRate() * passedPs / jets;
        forkBytes = atFork.after(forkBytes, (double) passedPs);
        piledBytes = demand.piles().pressure().after(piledBytes, (double) passedPs);
        strangersBytes = Math.max(0, strangersBytes - servedRate * passedPs);
        driftedBytes = Math.min(strangersBytes, demand.piles().drift().after(driftedBytes, (double) passedPs));
        // Senders run ahead only from the time at which it turns traffic away.
        double fullPs = growthRate > 0 ? Math.clamp((wantedBytes - bytes()) / growthRate, 0, (double) passedPs) : 0;
        leadBytes = demand.lead().after(leadBytes, fullPs);
    }

    /** With no traffic, the other ways soon run empty. */
    void relax() {
        leadBytes = 0;
        forkBytes = 0;
        piledBytes = 0;
        driftedBytes = 0;
    }

    /** The lightest port is a packet below the mean, and packets in flight take their part of the buffer behind it. */
    private double visibleOf(double bytes) {
        Pile.Sight piles = demand.piles();
        double mostBytes = Math.max(0, piles.behindBytes() - lightestPackets * packetBytes) + piles.inputBytes();
        return Math.clamp(bytes - packetBytes, 0, mostBytes);
    }

    /** Returns what is missing of the room while the jets are so new that the other ports still have a packet less in flight. */
    private double startingBytes() {
        return lightestPackets > 0 ? Math.clamp(STARTING_PACKETS * packetBytes - meanOfferedBytes, 0, packetBytes) : 0;
    }
}
