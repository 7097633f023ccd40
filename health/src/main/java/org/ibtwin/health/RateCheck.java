package org.ibtwin.health;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Chip;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.internal.Places;

/** Finds links that run below their like neighbours, their plan or their devices. Each is reported once. */
final class RateCheck {
    private static final String ADVICE = "Reseat or replace the cable, and see with ibportstate that both ports have"
            + " all widths and speeds enabled.";
    private static final String ADVICE_IF_MEANT =
            ADVICE + " Ignore this if the cable or a device is of a slower grade.";
    private static final int FULL_WIDTH = 4;

    /** Quantum has 40 ports and Quantum-2 has 64. In split mode they show twice as many. */
    private static final int FEWEST_PORTS_WHEN_SPLIT = 80;

    /** A switch with fewer links of a kind is no sample, and the whole fabric's are used. */
    private static final int FEWEST_NEIGHBOURS = 3;

    /** Where the devices are unknown, slower hosts beyond this share are an older generation and not a fault. */
    private static final double RARE = 0.25;

    /** No generation is this many times as fast as the one before, but any two together are. */
    private static final double ONE_GENERATION = 2.2;

    private final Findings findings;
    private final Map<Kind, Tally> inFabric = new HashMap<>();
    private final Map<Node, Map<Kind, Tally>> atNode = new HashMap<>();

    /** Links one generation below their devices, by their evidence. Whole fabrics are built so, and get one finding. */
    private final Map<String, List<Link>> slowerGrades = new LinkedHashMap<>();

    /** Links are alike if they join the same kinds of device, seen from the same side. */
    private record Kind(NodeKind near, int nearDevice, NodeKind far, int farDevice) {
        static Kind of(Port port) {
            Node far = port.peer().node();
            return new Kind(port.node().kind(), port.node().deviceId(), far.kind(), far.deviceId());
        }
    }

    private static final class Tally {
        final TreeMap<LinkRate, Integer> links = new TreeMap<>();
        int total;

        void add(LinkRate rate) {
            links.merge(rate, 1, Integer::sum);
            total++;
        }

        int count(LinkRate rate) {
            return links.getOrDefault(rate, 0);
        }

        /** Returns the commonest rate, and of equally common ones the fastest. */
        LinkRate usual() {
            return Collections.max(links.descendingKeySet(), Comparator.comparingInt(this::count));
        }
    }

    private RateCheck(Findings findings) {
        this.findings = findings;
    }

    /** Unless {@code ratesAreKnown}, some rates are a reader's guess, which cannot be held against a plan or a device. */
    static void run(Fabric fabric, boolean ratesAreKnown, Map<Link, LinkRate> plannedRates, Findings findings) {
        RateCheck check = new RateCheck(findings);
        List<Link> cables = fabric.links().stream()
                .filter(link -> LinkRole.of(link) != LinkRole.AGGREGATION)
                .toList();
        cables.forEach(link -> Places.ends(link).forEach(check::tally));
        for (Link link : cables) {
            LinkRate plannedRate = plannedRates.get(link);
            if (ratesAreKnown && plannedRate != null && link.rate().dataGbps() < plannedRate.dataGbps()) {
                check.report(link, plannedRate, Problem.BELOW_PLAN, "the plan has " + plannedRate);
            } else if (!check.compareWithNeighbours(link) && ratesAreKnown) {
                check.compareWithDevices(link);
            }
        }
        check.slowerGrades.forEach(check::reportSlowerGrade);
    }

    private void tally(Port port) {
        Kind kind = Kind.of(port);
        inFabric.computeIfAbsent(kind, _ -> new Tally()).add(port.link().rate());
        localTally(port).add(port.link().rate());
    }

    private Tally localTally(Port port) {
        return atNode.computeIfAbsent(port.node(), _ -> new HashMap<>())
                .computeIfAbsent(Kind.of(port), _ -> new Tally());
    }

    /** Tells whether it reported the link. */
    private boolean compareWithNeighbours(Link link) {
        for (Port port : Places.ends(link)) {
            Tally local = localTally(port);
            boolean isSample = local.total >= FEWEST_NEIGHBOURS;
            Tally like = isSample ? local : inFabric.getOrDefault(Kind.of(port), local);
            LinkRate usual = like.usual();
            if (port.node().isSwitch() && isBelow(link, usual) && !isOlderGeneration(port, like)) {
                String where = isSample ? "at " + port.node() : "in the fabric";
                report(
                        link,
                        usual,
                        Problem.BELOW_NEIGHBOURS,
                        like.count(usual) + " of " + like.total + " like links " + where + " run at " + usual);
                return true;
            }
        }
        return false;
    }

    private static boolean isBelow(Link link, LinkRate expected) {
        LinkRate rate = link.rate();
        return isSplit(link) ? rate.speed().compareTo(expected.speed()) < 0 : rate.dataGbps() < expected.dataGbps();
    }

    private static boolean isSplit(Link link) {
        return link.rate().width() < FULL_WIDTH
                && link.rate().width() > 1
                && Math.max(link.a().node().portCount(), link.b().node().portCount()) >= FEWEST_PORTS_WHEN_SPLIT;
    }

    /** Without device ids, an older device shows by never running faster, or by being one of many. */
    private boolean isOlderGeneration(Port port, Tally like) {
        Link link = port.link();
        if (hasLostLanes(link, like.usual())) {
            return false;
        }
        if (link.joinsSwitches()) {
            return Places.ends(link).stream().anyMatch(end -> isAtItsBest(end.node(), link.rate()));
        }
        int slow = like.count(link.rate());
        return port.peer().node().deviceId() == 0 && slow > Math.max(1, RARE * like.total);
    }

    private static boolean isAtItsBest(Node node, LinkRate rate) {
        return node.deviceId() == 0
                && node.linkedPorts().stream()
                        .allMatch(port -> port.link().rate().compareTo(rate) <= 0);
    }

    /** From HDR on, two lanes are a product of their own, such as HDR100. One lane never is. */
    private static boolean hasLostLanes(Link link, LinkRate expected) {
        LinkRate rate = link.rate();
        boolean isProduct = rate.width() > 1 && rate.speed().isPam4();
        return rate.width() < Math.min(expected.width(), FULL_WIDTH) && !isProduct;
    }

    private void compareWithDevices(Link link) {
        List<Chip> devices = Places.ends(link).stream()
                .flatMap(end -> Chip.byDeviceId(end.node()).stream())
                .toList();
        if (devices.size() < 2) {
            return;
        }
        LinkSpeed top = Collections.min(devices.stream().map(Chip::topSpeed).toList());
        LinkRate best = new LinkRate(FULL_WIDTH, top);
        String reason =
                devices.stream().map(Chip::name).distinct().collect(Collectors.joining(" and ")) + " can run " + best;
        double slowdown = top.laneSignalGbps() / link.rate().speed().laneSignalGbps();
        if (slowdown > ONE_GENERATION || hasLostLanes(link, best)) {
            report(link, best, Problem.FAR_BELOW_DEVICES, reason);
        } else if (slowdown > 1) {
            slowerGrades
                    .computeIfAbsent(link.rate() + "; " + reason, _ -> new ArrayList<>())
                    .add(link);
        }
    }

    private void reportSlowerGrade(String rateAndReason, List<Link> links) {
        findings.add(
                Problem.BELOW_DEVICES,
                Listing.of(links, 1),
                links.stream().flatMap(link -> Places.ends(link).stream()).toList(),
                Listing.count(links.size(), "link") + " at " + rateAndReason,
                "That is normal with cables or devices of a slower grade. Otherwise see with ibportstate which speeds"
                        + " are enabled.");
    }

    private void report(Link link, LinkRate expected, Problem unlessLanesAreLost, String reason) {
        String evidence = "it runs at " + link.rate() + "; " + reason;
        if (hasLostLanes(link, expected)) {
            findings.add(Problem.LOST_LANES, link, evidence, ADVICE);
        } else {
            findings.add(unlessLanesAreLost, link, evidence, ADVICE_IF_MEANT);
        }
    }
}
