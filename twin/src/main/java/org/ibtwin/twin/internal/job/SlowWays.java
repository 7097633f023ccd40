package org.ibtwin.twin.internal.job;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationResult;

/** Finds the links that make the time of an adaptively routed run a matter of chance. */
public final class SlowWays {
    public static final String CODE = "time-by-chance";

    /** From here on, a centimetre of cable changes times by more than a few percent; see docs/congestion.md. */
    private static final double LEAST_TIMES_SLOWER = 10;

    private static final int LINKS_SHOWN = 3;

    private final Map<Node, Double> fastestGbps = new HashMap<>();
    private final boolean isFlow;

    private SlowWays(List<PortTraffic> trunks, boolean isFlow) {
        this.isFlow = isFlow;
        for (PortTraffic trunk : trunks) {
            fastestGbps.merge(trunk.port().node(), gbps(trunk), Math::max);
            fastestGbps.merge(trunk.port().peer().node(), gbps(trunk), Math::max);
        }
    }

    /** Takes a run under adaptive routing. */
    public static Optional<Notice> in(SimulationResult run) {
        List<PortTraffic> trunks = run.ports().stream()
                .filter(traffic -> traffic.busyPs() > 0 && traffic.port().link().joinsSwitches())
                .toList();
        boolean isFlow = run.engine() == SimulationEngine.FLOW;
        List<Link> slow = trunks.stream()
                .filter(new SlowWays(trunks, isFlow)::isFarSlower)
                .map(trunk -> trunk.port().link())
                .distinct()
                .toList();
        String advice = isFlow
                ? "check with the packet engine"
                : "compare a few runs with cables of slightly different lengths";
        return slow.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(
                                CODE,
                                "adaptive routing sent traffic over " + Listing.count(slow.size(), "very slow link")
                                        + " ("
                                        + Listing.of(slow, LINKS_SHOWN)
                                        + "); whose packets wait there is chance, so a time that"
                                        + " hangs on them can be a third off; " + advice)
                        .withItems(slow));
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

    /** A fault may slow a link for a part of the run, which the mean shows. Among flows, ACKs would distort that. */
    private double gbps(PortTraffic traffic) {
        return isFlow ? traffic.finalRate().dataGbps() : traffic.sentBytes() * 8e3 / traffic.busyPs();
    }
}
