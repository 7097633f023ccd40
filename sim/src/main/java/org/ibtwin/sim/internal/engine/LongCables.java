package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
        return Math.min(1, packetsBuffered / packetsInFlight(bytePs, roundTripPs)) / bytePs;
    }

    /** Names the links that have had more than a buffer to send, and lose rate or cannot act on congestion. */
    Optional<Notice> noticeOf(List<PortTraffic> ports, LinkDelays delays) {
        if (settings.linkLayer().filter(LinkLayer::drops).isPresent()) {
            return Optional.empty();
        }
        Set<Link> links = new LinkedHashSet<>();
        double leastShare = 1;
        boolean hasBlindRoot = false;
        for (PortTraffic traffic : ports) {
            if (traffic.sentBytes() > (long) packetsBuffered * packetBytes) {
                double inFlight =
                        packetsInFlight(8e3 / traffic.finalRate().dataGbps(), delays.roundTripPs(traffic.port()));
                double share = packetsBuffered / inFlight;
                boolean isBlind = cannotMark(traffic.port().link(), inFlight);
                if (share < LEAST_SHARE_UNNOTED || isBlind) {
                    links.add(traffic.port().link());
                    leastShare = Math.min(leastShare, share);
                    hasBlindRoot |= isBlind;
                }
            }
        }
        return links.isEmpty() ? Optional.empty() : Optional.of(notice(List.copyOf(links), leastShare, hasBlindRoot));
    }

    /** Returns how many are sent at the link's rate before the credit of the first is back. */
    private double packetsInFlight(double bytePs, long roundTripPs) {
        return roundTripPs / (packetBytes * bytePs) + 1;
    }

    /** A port looks at its credit before it sends, when one packet fewer is in flight. */
    private boolean cannotMark(Link link, double packetsInFlight) {
        return settings.congestionControl().isPresent()
                && link.joinsSwitches()
                && packetsBuffered - (packetsInFlight - 1) < Marker.LEAST_CREDIT_PACKETS;
    }

    private Notice notice(List<Link> links, double leastShare, boolean hasBlindRoot) {
        List<String> effects = new ArrayList<>();
        if (leastShare < LEAST_SHARE_UNNOTED) {
            effects.add("a lane there gets as little as " + Math.round(100 * leastShare) + "% of the rate");
        }
        if (hasBlindRoot) {
            effects.add("a root of congestion there marks next to nothing");
        }
        return new Notice(
                        "long-cable",
                        "a buffer of " + Quantities.formatBytes(settings.bufferBytes())
                                + " runs low before credit comes back on " + Listing.count(links.size(), "link") + " ("
                                + Listing.of(links, LINKS_SHOWN) + "), so " + String.join(", and ", effects))
                .withItems(links);
    }
}
