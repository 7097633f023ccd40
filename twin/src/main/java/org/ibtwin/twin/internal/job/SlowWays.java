package org.ibtwin.twin.internal.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationResult;

/** Finds the links that make the time of an adaptively routed run a matter of chance. */
public final class SlowWays {
    /** From here on, a centimetre of cable changes times by more than a few percent; see docs/congestion.md. */
    private static final double LEAST_TIMES_SLOWER = 8;

    private static final int LINKS_SHOWN = 3;

    private final Map<Node, Double> fastestGbps = new HashMap<>();

    private SlowWays(List<PortTraffic> trunks) {
        for (PortTraffic trunk : trunks) {
            fastestGbps.merge(trunk.port().node(), gbps(trunk), Math::max);
        }
    }

    /** Takes a run under adaptive routing. Packets that came out of order show that they had a choice of ways. */
    public static Optional<Notice> in(SimulationResult run) {
        if (run.reorderedPackets() == 0) {
            return Optional.empty();
        }
        List<PortTraffic> trunks =
                run.ports().stream().filter(SlowWays::isUsedTrunk).toList();
        List<String> slow = trunks.stream()
                .filter(new SlowWays(trunks)::isFarSlower)
                .map(trunk -> trunk.port().link() + " at " + trunk.finalRate())
                .distinct()
                .toList();
        return slow.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                        "time-by-chance",
                        "adaptive routing sent packets over " + Listing.count(slow.size(), "very slow link") + " ("
                                + Listing.of(slow, LINKS_SHOWN)
                                + "); whose packets wait there is chance, and the least change can"
                                + " move the time by a third; try --cable-length 9m..11m with a few values of --seed"));
    }

    private static boolean isUsedTrunk(PortTraffic traffic) {
        return traffic.port().link().joinsSwitches() && traffic.sentPackets() + traffic.receivedPackets() > 0;
    }

    /** A switch with none but slow links offers no faster way. */
    private boolean isFarSlower(PortTraffic trunk) {
        Port port = trunk.port();
        double otherGbps =
                Math.min(fastestAt(port.node()), fastestAt(port.peer().node()));
        return otherGbps >= LEAST_TIMES_SLOWER * gbps(trunk);
    }

    private double fastestAt(Node node) {
        return fastestGbps.getOrDefault(node, 0.0);
    }

    private static double gbps(PortTraffic traffic) {
        return traffic.finalRate().dataGbps();
    }
}
