package org.ibtwin.sim.internal.flow;

import org.jspecify.annotations.Nullable;

/**
 * What a sender has put into the buffers before a full link that all its branches cross. It knows nothing of its fair
 * share, and runs ahead until it has sent all or the buffers are full.
 */
final class Pile {
    /**
     * What a switch sees of piles on each of its other ports, and so lets wait for a slow one.
     *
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
    private Demand.Pressure pressure = Demand.Pressure.NONE;
    private double bytes;

    Pile(Path path, int bufferBytes) {
        this.path = path;
        this.bufferBytes = bufferBytes;
    }

    boolean exists() {
        return fullLeg != null;
    }

    void advance(long passedPs) {
        bytes = pressure.after(bytes, (double) passedPs);
    }

    /** Has it grow by what the sender's own link has to spare. */
    void grow(Path.Leg full, double rate, double spareRate, double unsentBytes) {
        fullLeg = full;
        bytes = Math.min(bytes, unsentBytes);
        double roomBytes = bufferBytes + buffersOf(1, full.hop()) * partOf(full, rate);
        double peakBytes = bytes + (unsentBytes - bytes) * spareRate / (rate + spareRate);
        pressure = new Demand.Pressure(spareRate, Math.min(peakBytes, Math.max(bytes, roomBytes)));
    }

    /** It outlasts its cause, since a sender at full rate leaves the link nothing with which to catch up. */
    void shrink(double unsentBytes) {
        if (fullLeg != null) {
            bytes = Math.min(bytes, unsentBytes);
            pressure = new Demand.Pressure(-fullLeg.pipe().resource.spare(), bytes);
        }
    }

    void clear() {
        fullLeg = null;
        pressure = Demand.Pressure.NONE;
        bytes = 0;
    }

    /**
     * Returns what reaches back to the switch that sends by a hop. The buffers nearer the link fill first.
     *
     * @param slowShare that of the slow branch, which holds none of it
     */
    Sight seenAt(int hop, double slowShare, double rate) {
        if (fullLeg == null || fullLeg.hop() <= hop) {
            return Sight.NONE;
        }
        double unseenBytes = (1 - slowShare) * buffersOf(hop + 1, fullLeg.hop()) * partOf(fullLeg, rate);
        double mostBytes = pressure.mostBytes() - unseenBytes;
        if (mostBytes <= 0) {
            return Sight.NONE;
        }
        double seenBytes = Math.max(0, bytes - unseenBytes);
        // What is seen grows evenly, and is complete when the pile is.
        double toComeBytes = pressure.mostBytes() - bytes;
        double seenRate = toComeBytes > 0 ? pressure.rate() * (mostBytes - seenBytes) / toComeBytes : pressure.rate();
        double portShare = slowShare / (1 - slowShare);
        return new Sight(
                portShare * seenBytes,
                new Demand.Pressure(portShare * seenRate, portShare * mostBytes),
                (1 - slowShare) * bufferBytes,
                slowShare * buffersOf(hop - 1, hop));
    }

    private static double partOf(Path.Leg full, double rate) {
        return rate / Math.max(rate, full.pipe().resource.load());
    }

    private double buffersOf(int fromHop, int toHop) {
        double total = 0;
        for (Path.Leg leg : path.legs()) {
            total += leg.hop() >= fromHop && leg.hop() < toHop ? bufferBytes : 0;
        }
        return total;
    }
}
