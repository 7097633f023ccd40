package org.ibtwin.health;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.CheckResult.RouteFigures;
import org.ibtwin.health.internal.Places;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.routing.score.ChannelLoads;
import org.ibtwin.routing.score.Scorer;
import org.ibtwin.routing.trace.Outcome;
import org.ibtwin.routing.verify.CreditLoop;
import org.ibtwin.routing.verify.Flow;
import org.ibtwin.routing.verify.ForwardingLoop;
import org.ibtwin.routing.verify.PathCounts;
import org.ibtwin.routing.verify.TableFault;
import org.ibtwin.routing.verify.Verification;

/** Turns what the verifier and the scorer say of some routes into findings. */
final class RouteCheck {
    private static final String STALE_ADVICE = "The tables do not fit the cables. Make the subnet manager sweep (kill"
            + " -HUP), or load tables from 'ibtwin route'. Take the dump and the tables at the same time.";
    private static final String RARELY_USED_ADVICE =
            "Jobs do not use these paths, and engines such as ftree leave those"
                    + " between switches out. They matter to a subnet manager on a switch, and to SHARP.";

    /** Routes are unbalanced if the auto engine's give this many times their bandwidth... */
    private static final double BANDWIDTH_GAIN = 1.1;

    /** ...or no less bandwidth, with a forwarding index that is lower by this factor. */
    private static final double INDEX_GAIN = 1.5;

    /** About this many flows are sampled, which puts the error of the bandwidth far below the gain that counts. */
    private static final int SAMPLED_FLOWS = 20_000;

    private static final int SWITCHES_SHOWN = 3;

    private final Fabric fabric;
    private final Findings findings;

    private RouteCheck(Fabric fabric, Findings findings) {
        this.fabric = fabric;
        this.findings = findings;
    }

    static RouteFigures run(Fabric fabric, Routes routes, Findings findings) {
        if (routes.fabric().ports().size() != fabric.ports().size()) {
            throw new IllegalArgumentException("the routes are for another fabric");
        }
        RouteCheck check = new RouteCheck(fabric, findings);
        Verification verification = Verification.of(routes);
        verification.notices().forEach(findings::note);
        verification.creditLoops().forEach(check::reportCreditLoop);
        verification.forwardingLoops().forEach(check::reportForwardingLoop);
        verification.faults().stream()
                .filter(fault -> fault.outcome() != Outcome.LOOP && !isLeftOutByEngine(fault))
                .forEach(check::reportFault);
        check.reportLeftOut(verification.faults().stream()
                .filter(RouteCheck::isLeftOutByEngine)
                .toList());
        check.reportUnjoined(verification.disconnected());

        Scorer scorer = new Scorer(routes.tables());
        ChannelLoads loads = scorer.channelLoads();
        // Lost packets would flatter the loads.
        if (verification.unreachable().hostPairs()
                == verification.disconnected().hostPairs()) {
            loads.busiest()
                    .ifPresent(busiest ->
                            check.compareWithAuto(routes.fabric(), scorer, loads.forwardingIndex(), busiest));
        }
        return new RouteFigures(verification, loads.forwardingIndex());
    }

    private void reportCreditLoop(CreditLoop loop) {
        List<Port> ports = own(loop.ports());
        String waits = loop.dependencies().stream()
                .map(step -> Places.port(step.port()) + " with packets " + describe(step.cause()))
                .collect(Collectors.joining("; "));
        String advice = loop.amongHosts()
                ? "Load tables from 'ibtwin route', or use an engine such as updn. Table files show no service levels:"
                        + " under dfsssp, lash, nue or torus-2QoS, lanes may already break this loop."
                : "Paths between hosts form no loop, so a deadlock takes heavy traffic to or from switches, as with"
                        + " SHARP. Tables from 'ibtwin route' have no such loop.";
        findings.add(
                loop.amongHosts() ? Problem.HOST_CREDIT_LOOP : Problem.OTHER_CREDIT_LOOP,
                cycle(ports),
                ports,
                "on lane " + loop.virtualLane() + ", each port waits for the next; " + waits,
                advice);
    }

    private void reportForwardingLoop(ForwardingLoop loop) {
        Flow flow = loop.example();
        List<Port> ports = own(loop.ports());
        findings.add(
                isHost(flow.source()) && isHost(flow.destination())
                        ? Problem.HOST_FORWARDING_LOOP
                        : Problem.OTHER_FORWARDING_LOOP,
                cycle(ports),
                ports,
                "packets " + describe(flow) + " (LID " + flow.lid() + ") never leave this circle",
                STALE_ADVICE);
    }

    private void reportFault(TableFault fault) {
        Node node = fault.switchNode();
        Port port = node.port(node.hasPort(fault.port()) ? fault.port() : 0);
        String lids = count(fault.entries(), "LID");
        String cause = switch (fault.outcome()) {
            case NO_ENTRY -> "it has no entry for " + lids;
            case DEAD_PORT -> "it sends " + lids + " to this port, which has no link";
            case NO_SUCH_PORT -> "it sends " + lids + " to port " + fault.port() + ", which it does not have";
            default -> "it delivers " + lids + " here, to a port that does not own them";
        };
        Flow flow = fault.example();
        boolean hitsHosts = hitsHosts(fault);
        findings.add(
                hitsHosts ? Problem.HOSTS_UNREACHABLE : Problem.OTHERS_UNREACHABLE,
                port.isLinked() ? Places.cable(port, port.peer()) : Places.port(port),
                own(List.of(flow.source(), port, flow.destination())),
                cause + ", and so loses " + describe(fault.lost()) + ", such as " + describe(flow) + " (LID "
                        + flow.lid() + ")",
                hitsHosts ? STALE_ADVICE : RARELY_USED_ADVICE);
    }

    /** Engines that go up and then down leave such entries out at most switches, so they make one finding. */
    private void reportLeftOut(List<TableFault> faults) {
        if (faults.isEmpty()) {
            return;
        }
        List<Port> switches =
                own(faults.stream().map(fault -> fault.switchNode().port(0)).toList());
        long entries = faults.stream().mapToLong(TableFault::entries).sum();
        long paths =
                faults.stream().mapToLong(fault -> fault.lost().otherPaths()).sum();
        Flow flow = faults.getFirst().example();
        findings.add(
                Problem.OTHERS_UNREACHABLE,
                Listing.of(switches.stream().map(Places::port).toList(), SWITCHES_SHOWN),
                switches,
                "the tables lack " + count(entries, "entry", "entries") + ", and so lose " + count(paths, "path")
                        + " to or from switches, such as " + describe(flow) + " (LID " + flow.lid() + ")",
                RARELY_USED_ADVICE);
    }

    private void reportUnjoined(PathCounts unjoined) {
        if (unjoined.hostPairs() > 0) {
            findings.add(
                    Problem.HOSTS_UNJOINED,
                    "between the parts of the fabric",
                    List.of(),
                    "no tables could carry " + describe(unjoined),
                    "Mend the 'disconnected' findings.");
        }
    }

    private void compareWithAuto(Fabric routed, Scorer today, long index, Port busiest) {
        Fabric addressed = LidAssignment.complete(routed, 0).fabric();
        Scorer auto = new Scorer(
                Router.route(addressed, RoutingOptions.defaults()).routes().tables());
        int pairings = Math.ceilDiv(SAMPLED_FLOWS, today.hostCount());
        double gbps = today.bandwidth(pairings, Scorer.DEFAULT_SEED).gbpsPerHost();
        double autoGbps = auto.bandwidth(pairings, Scorer.DEFAULT_SEED).gbpsPerHost();
        long autoIndex = auto.channelLoads().forwardingIndex();
        if (autoGbps >= BANDWIDTH_GAIN * gbps || (autoGbps >= gbps && index >= INDEX_GAIN * autoIndex)) {
            findings.add(
                    Problem.UNBALANCED_ROUTES,
                    fabric.ports().get(busiest.index()).link(),
                    String.format(
                            Locale.ROOT,
                            "this link, the busiest, carries %,d host pairs one way, and hosts paired at random get"
                                    + " %.1f Gb/s each; with the auto engine that would be %,d pairs and %.1f Gb/s",
                            index,
                            gbps,
                            autoIndex,
                            autoGbps),
                    "Load tables from 'ibtwin route', unless the fabric uses adaptive routing, which tables do not"
                            + " show.");
        }
    }

    /** The routes' fabric may be a copy with other LIDs. */
    private List<Port> own(List<Port> ports) {
        return ports.stream().map(port -> fabric.ports().get(port.index())).toList();
    }

    private static boolean isLeftOutByEngine(TableFault fault) {
        return fault.outcome() == Outcome.NO_ENTRY && !hitsHosts(fault);
    }

    private static boolean hitsHosts(TableFault fault) {
        return fault.lost().total() > fault.lost().otherPaths();
    }

    private static boolean isHost(Port port) {
        return port.node().kind() == NodeKind.ADAPTER;
    }

    private static String cycle(List<Port> ports) {
        return ports.stream().map(Places::port).collect(Collectors.joining(" -> ")) + " -> "
                + ports.getFirst().node();
    }

    private static String describe(Flow flow) {
        return "from " + Places.port(flow.source()) + " to " + Places.port(flow.destination());
    }

    private static String describe(PathCounts paths) {
        List<String> kinds = new ArrayList<>();
        if (paths.hostPairs() > 0) {
            kinds.add(count(paths.hostPairs(), "host pair"));
        }
        if (paths.furtherLidPaths() > 0) {
            kinds.add(count(paths.furtherLidPaths(), "path") + " to hosts' further LIDs");
        }
        if (paths.otherPaths() > 0) {
            kinds.add(count(paths.otherPaths(), "path") + " to or from switches");
        }
        return String.join(" and ", kinds);
    }
}
