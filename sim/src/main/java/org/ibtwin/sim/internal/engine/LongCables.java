package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.LinkLayer;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.wire.internal.Opcode;

/** A lane carries one buffer in each round trip of its credit, which on a long cable is less than the link's rate. */
public final class LongCables {
    private static final double LEAST_SHARE_UNNOTED = 0.99;
    private static final int LINKS_SHOWN = 3;

    private final SimulationSettings settings;
    private final int packetBytes;
    private final int packetsBuffered;

    public LongCables(SimulationSettings settings) {
        this.settings = settings;
        this.packetBytes = Opcode.RC_RDMA_WRITE_MIDDLE.packetBytes(settings.mtuBytes());
        this.packetsBuffered = settings.bufferBytes() / LinkEnd.BLOCK_BYTES / LinkEnd.blocks(packetBytes);
    }

    /** Returns the most that a lane carries in full packets, on a link that takes so long for a byte. */
    public double bytesPerPs(double bytePs, long roundTripPs) {
        return Math.min(1 / bytePs, packetsBuffered * packetBytes / (roundTripPs + packetBytes * bytePs));
    }

    /** Names the links of this kind that have had more than a buffer to send. */
    Optional<Notice> noticeOf(List<PortTraffic> ports, LinkDelays delays) {
        if (settings.linkLayer().filter(LinkLayer::drops).isPresent()) {
            return Optional.empty();
        }
        List<Link> limited = new ArrayList<>();
        double leastShare = 1;
        for (PortTraffic traffic : ports) {
            double share =
                    traffic.sentBytes() > (long) packetsBuffered * packetBytes ? shareOfRate(traffic, delays) : 1;
            if (share < LEAST_SHARE_UNNOTED) {
                limited.add(traffic.port().link());
                leastShare = Math.min(leastShare, share);
            }
        }
        return limited.isEmpty()
                ? Optional.empty()
                : Optional.of(notice(limited.stream().distinct().toList(), leastShare));
    }

    private double shareOfRate(PortTraffic traffic, LinkDelays delays) {
        double bytePs = 8e3 / traffic.finalRate().dataGbps();
        return bytePs * bytesPerPs(bytePs, delays.roundTripPs(traffic.port()));
    }

    private Notice notice(List<Link> links, double leastShare) {
        String marking =
                settings.congestionControl().isPresent() ? ", and as a root of congestion marks next to nothing" : "";
        return new Notice(
                        "long-cable",
                        "a buffer of " + Quantities.formatBytes(settings.bufferBytes())
                                + " runs out before credit comes back on " + Listing.count(links.size(), "link") + " ("
                                + Listing.of(links, LINKS_SHOWN) + "), so a lane there gets as little as "
                                + Math.round(100 * leastShare) + "% of the rate" + marking)
                .withItems(links);
    }
}
