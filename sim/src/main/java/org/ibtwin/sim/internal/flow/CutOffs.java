package org.ibtwin.sim.internal.flow;

/**
 * The packets of one job that were on links when those died. A flow that is spread over many ways has a fraction of a
 * packet on each, so the fractions are added up. The sum is rounded up, lest a job be spared a timeout by luck.
 */
final class CutOffs {
    /** How many more have been lost than the fractions come to. */
    private double sparePackets;

    /** Counts and returns what a flow loses on the dead links of its path. Its pile is spread over the switches. */
    int packetsLostOn(Path path, double bytesPerPs, double piledBytes, int packetBytes) {
        double waitingBytes = piledBytes / Math.max(1, path.legs().getLast().hop());
        int lost = 0;
        for (Path.Leg leg : path.legs()) {
            Pipe pipe = leg.pipe();
            if (!pipe.isActive()) {
                // A packet waits for half of the one before it.
                double exposedPs = pipe.delayPs + packetBytes * pipe.bytePs() / 2;
                int whole = round(leg.share() * (bytesPerPs * exposedPs + waitingBytes) / packetBytes);
                pipe.countLost(Loss.Cause.CUT_OFF, whole);
                lost += whole;
            }
        }
        return lost;
    }

    private int round(double packets) {
        int whole = (int) Math.ceil(packets - sparePackets);
        sparePackets += whole - packets;
        return whole;
    }
}
