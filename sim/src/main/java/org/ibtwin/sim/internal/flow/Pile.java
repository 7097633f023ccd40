package org.ibtwin.sim.internal.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sender has put into the buffers before a full link that all its branches cross. It knows nothing of its fair
 * share, so it runs ahead until the buffers are full, and has sent all before its flow ends.
 */
final class Pile {
    /**
     * What a switch sees of piles on each of its other ports, and so lets wait for a slow one.
     *
     * @param bytes what it sees now
     * @param pressure how that goes on
     * @param drift how more of them comes over to its ports, as a {@link Bypass} tells
     * @param behindBytes the most that the buffer behind a port adds, however many piles lie in it
     * @param inputBytes the most that the switch's own buffers add, which also hold what waits for the slow port
     */
    record Sight(double bytes, Demand.Pressure pressure, Demand.Pressure drift, double behindBytes, double inputBytes) {
        static final Sight NONE = new Sight(0, Demand.Pressure.NONE, Demand.Pressure.NONE, 0, 0);

        Sight plus(Sight other) {
            return new Sight(
                    bytes + other.bytes,
                    pressure.plus(other.pressure),
                    drift.plus(other.drift),
                    Math.max(behindBytes, other.behindBytes),
                    inputBytes + other.inputBytes);
        }
    }

    private final Pipes pipes;
    private final Path path;
    private final int bufferBytes;
    private final int packetBytes;

    private Path.@Nullable Leg fullLeg;
    private Demand.Pressure pressure = Demand.Pressure.NONE;
    private double bytes;
    private double hasteRate;

    /** It is alone until it has met a full link. */
    private Crowd crowd = new Crowd();

    // By hop, its part of the buffers before the full link, and the rate for which that was worked out
    private double[] roomBytes = {};
    private double sizedAtRate;

    /** The size of all buffers by which it enters the switch of the full link. */
    private double nearestBytes;

    Pile(FlowJob job, Path path, double bytes) {
        this.pipes = job.network.pipes;
        this.path = path;
        this.bufferBytes = job.settings.bufferBytes();
        this.packetBytes = Packing.fullPacketBytes(job.settings);
        this.bytes = bytes;
        setCourse(0, bytes);
    }

    double bytes() {
        return bytes;
    }

    /** Returns how large it will be, if no rate changes. */
    double peakBytes() {
        return pressure.mostBytes();
    }

    /** Returns by how much the sender is faster than its flow. */
    double hasteRate() {
        return hasteRate;
    }

    void advance(long passedPs) {
        bytes = pressure.after(bytes, (double) passedPs);
    }

    /** Has it grow from now on, by what the sender's own link has to spare. */
    void startGrowing(Path.Leg full, double rate, double spareRate, double unsentBytes) {
        if (!full.equals(fullLeg)) {
            setCourse(0, 0);
            crowd = pipes.crowdBefore(full.pipe());
            fullLeg = full;
            sizedAtRate = 0;
        }
        double peakBytes = bytes + (unsentBytes - bytes) * spareRate / (rate + spareRate);
        double mostBytes = Math.max(bytes, isSized() ? roomBetween(0, full.hop()) : roughRoom(full, rate));
        setCourse(spareRate, Math.min(peakBytes, mostBytes));
        hasteRate = bytes < mostBytes ? spareRate : 0;
    }

    /** It outlasts its cause, since a sender at full rate leaves the link nothing with which to catch up. */
    void startShrinking() {
        setCourse(fullLeg == null ? 0 : -fullLeg.pipe().resource.spare(), bytes);
        hasteRate = 0;
    }

    /** It holds all that its flow has yet to send. */
    void startRunningOut(double rate, double unsentBytes) {
        bytes = unsentBytes;
        setCourse(-rate, bytes);
        hasteRate = -rate;
    }

    void clear() {
        fullLeg = null;
        bytes = 0;
        startShrinking();
    }

    /** Returns what reaches back to a port of the switch that sends by a hop. The buffers nearer the link fill first. */
    Sight seenAt(int hop, Bypass port, double rate, double turnedAwayRate) {
        if (fullLeg == null || fullLeg.hop() <= hop) {
            return Sight.NONE;
        }
        if (Math.abs(rate - sizedAtRate) >= Room.RESIZE_SHARE * rate) {
            resize(fullLeg, rate);
        }
        double slowShare = port.slowShare();
        double unseenBytes = (1 - slowShare) * unseenRoom(hop + 1, fullLeg.hop() - 1);
        double mostBytes = peakBytes() - unseenBytes;
        if (mostBytes <= 0) {
            return Sight.NONE;
        }
        double seenBytes = Math.max(0, bytes - unseenBytes);
        // What is seen grows evenly, and is complete when the pile is.
        double toComeBytes = peakBytes() - bytes;
        double seenRate = toComeBytes > 0 ? pressure.rate() * (mostBytes - seenBytes) / toComeBytes : pressure.rate();
        return new Sight(
                port.evenShare() * seenBytes,
                new Demand.Pressure(port.evenShare() * seenRate, port.evenShare() * mostBytes),
                port.drift(mostBytes, packetBytes, turnedAwayRate),
                (1 - slowShare) * bufferBytes,
                slowShare * roomBetween(hop - 1, hop));
    }

    private void setCourse(double growthRate, double peakBytes) {
        crowd.changeBy(peakBytes - peakBytes());
        pressure = new Demand.Pressure(growthRate, peakBytes);
    }

    /** The buffers at the end of the last hop also hold the piles for that switch's other links. */
    private double unseenRoom(int firstHop, int lastHop) {
        if (firstHop > lastHop) {
            return 0;
        }
        double crowdedBytes = crowd.shareOf(peakBytes()) * nearestBytes;
        return roomBetween(firstHop, lastHop) + Math.min(roomBytes[lastHop], crowdedBytes);
    }

    private boolean isSized() {
        return sizedAtRate > 0;
    }

    /** Most piles are never seen. For those, all flows on the full link are taken to share the buffers. */
    private double roughRoom(Path.Leg full, double rate) {
        int sharedBuffers = 0;
        for (Path.Leg leg : path.legs()) {
            sharedBuffers += leg.hop() > 0 && leg.hop() < full.hop() ? 1 : 0;
        }
        return bufferBytes * (1 + sharedBuffers * partOf(full.pipe().resource.load(), rate));
    }

    private double roomBetween(int fromHop, int toHop) {
        double total = 0;
        for (int hop = fromHop; hop < toHop; hop++) {
            total += roomBytes[hop];
        }
        return total;
    }

    /** The flows that come to the full link by the same legs share their buffers, by rate. */
    private void resize(Path.Leg full, double rate) {
        sizedAtRate = rate;
        nearestBytes = (double) path.legsAt(full.hop() - 1).size() * bufferBytes;
        roomBytes = new double[full.hop()];
        for (int hop = 0; hop < roomBytes.length; hop++) {
            List<Resource> links =
                    path.legsAt(hop).stream().map(leg -> leg.pipe().resource).toList();
            roomBytes[hop] = partOf(full.pipe().resource.loadFromAny(links), rate) * links.size() * bufferBytes;
        }
    }

    private static double partOf(double load, double rate) {
        return load > rate ? rate / load : 1;
    }
}
