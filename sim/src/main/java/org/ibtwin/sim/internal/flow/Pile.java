package org.ibtwin.sim.internal.flow;

import static java.util.stream.Collectors.toSet;

import java.util.Set;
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
     * @param behindBytes the most that the buffer behind a port adds, however many piles lie in it
     * @param inputBytes the most that the switch's own buffers add, which also hold what waits for the slow port
     */
    record Sight(double bytes, Demand.Pressure pressure, double behindBytes, double inputBytes) {
        static final Sight NONE = new Sight(0, Demand.Pressure.NONE, 0, 0);

        Sight plus(Sight other) {
            return new Sight(
                    bytes + other.bytes,
                    pressure.plus(other.pressure),
                    Math.max(behindBytes, other.behindBytes),
                    inputBytes + other.inputBytes);
        }
    }

    private final Path path;
    private final int bufferBytes;

    private Path.@Nullable Leg fullLeg;
    private Demand.Pressure pressure;
    private double bytes;
    private double hasteRate;

    /** What has gone through it since it formed. */
    private double passedBytes;

    // By hop, its part of the buffers before the full link, and the rate for which that was worked out
    private double[] roomBytes = {};
    private double sizedAtRate;

    Pile(Path path, int bufferBytes, double bytes) {
        this.path = path;
        this.bufferBytes = bufferBytes;
        this.bytes = bytes;
        this.pressure = new Demand.Pressure(0, bytes);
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

    void advance(long passedPs, double rate) {
        bytes = pressure.after(bytes, (double) passedPs);
        passedBytes = bytes > 0 ? passedBytes + rate * passedPs : 0;
    }

    /** Has it grow from now on, by what the sender's own link has to spare. */
    void startGrowing(Path.Leg full, double rate, double spareRate, double unsentBytes) {
        if (!full.equals(fullLeg)) {
            fullLeg = full;
            sizedAtRate = 0;
        }
        double peakBytes = bytes + (unsentBytes - bytes) * spareRate / (rate + spareRate);
        double mostBytes = Math.max(bytes, isSized() ? roomBetween(0, full.hop()) : roughRoom(full, rate));
        pressure = new Demand.Pressure(spareRate, Math.min(peakBytes, mostBytes));
        hasteRate = bytes < mostBytes ? spareRate : 0;
    }

    /** It outlasts its cause, since a sender at full rate leaves the link nothing with which to catch up. */
    void startShrinking() {
        pressure = new Demand.Pressure(
                fullLeg == null ? 0 : -fullLeg.pipe().resource.spare(), bytes);
        hasteRate = 0;
    }

    /** It holds all that its flow has yet to send. */
    void startRunningOut(double rate, double unsentBytes) {
        bytes = unsentBytes;
        pressure = new Demand.Pressure(-rate, bytes);
        hasteRate = -rate;
    }

    void clear() {
        fullLeg = null;
        bytes = 0;
        passedBytes = 0;
        startShrinking();
    }

    /** Returns what reaches back to a port of the switch that sends by a hop. The buffers nearer the link fill first. */
    Sight seenAt(int hop, Bypass port, double rate) {
        if (fullLeg == null || fullLeg.hop() <= hop) {
            return Sight.NONE;
        }
        if (Math.abs(rate - sizedAtRate) >= Room.RESIZE_SHARE * rate) {
            resize(fullLeg, rate);
        }
        double slowShare = port.slowShare();
        double unseenBytes = (1 - slowShare) * roomBetween(hop + 1, fullLeg.hop());
        double mostBytes = peakBytes() - unseenBytes;
        if (mostBytes <= 0) {
            return Sight.NONE;
        }
        double seenBytes = Math.max(0, bytes - unseenBytes);
        // What is seen grows evenly, and is complete when the pile is.
        double toComeBytes = peakBytes() - bytes;
        double seenRate = toComeBytes > 0 ? pressure.rate() * (mostBytes - seenBytes) / toComeBytes : pressure.rate();
        double behindBytes = roomBetween(hop, hop + 1);
        return new Sight(
                port.partOf(seenBytes, passedBytes, behindBytes),
                new Demand.Pressure(
                        port.evenShare() * seenRate + port.driftShare() * rate, port.mostOf(mostBytes, behindBytes)),
                (1 - slowShare) * bufferBytes,
                slowShare * roomBetween(hop - 1, hop));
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
        roomBytes = new double[full.hop()];
        for (int hop = 0; hop < roomBytes.length; hop++) {
            Set<Resource> links =
                    path.legsAt(hop).stream().map(leg -> leg.pipe().resource).collect(toSet());
            roomBytes[hop] = partOf(full.pipe().resource.loadFromAny(links), rate) * links.size() * bufferBytes;
        }
    }

    private static double partOf(double load, double rate) {
        return load > rate ? rate / load : 1;
    }
}
