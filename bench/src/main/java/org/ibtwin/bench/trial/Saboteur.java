package org.ibtwin.bench.trial;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.phy.Cause;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.sim.internal.phy.PhysicalLayer;
import org.ibtwin.twin.internal.CableCosts;
import org.ibtwin.twin.internal.scenario.Testbed;

/** Hides faults in a testbed. What the counters then show is left to its physical layer and its packet engine. */
final class Saboteur {
    private static final long SECOND_PS = 1_000_000_000_000L;

    /** After FEC: from the most that the standard allows, to one packet in thirty. */
    private static final double LEAST_BER = 1e-12;

    private static final double MOST_BER = 1e-6;

    private final Testbed testbed;
    private final PhysicalLayer layer;
    private final LinkPhys phys;
    private final Dice dice;
    private final Fabric fabric;
    private final Set<Node> taken = new HashSet<>();

    Saboteur(Testbed testbed, SimulationSettings settings, Dice dice) {
        this.testbed = testbed;
        this.layer = testbed.subnet().physicalLayer(settings);
        this.fabric = testbed.subnet().fabric();
        this.phys = new LinkPhys(fabric, settings.cabling());
        this.dice = dice;
    }

    /** Has a fault begin at a time, and build up until another if it is of that kind. */
    Culprit hide(long atPs, long endPs) {
        while (true) {
            Culprit.Kind kind = dice.oneOf(List.of(Culprit.Kind.values()));
            Port place = switch (kind) {
                case DEAD_SWITCH, BAD_SWITCH -> dice.oneOf(fabric.switches()).port(0);
                case SLOW_HOST -> dice.oneOf(fabric.hostPorts());
                default -> dice.oneOf(fabric.links()).a();
            };
            if (fits(kind, place)) {
                taken.addAll(nodesOf(place));
                testbed.schedule(atPs, () -> strike(kind, place, endPs - atPs));
                return new Culprit(kind, place);
            }
        }
    }

    /** Faults keep apart, since one that another covers could not be seen. Nor can waiting, in a saturated counter. */
    private boolean fits(Culprit.Kind kind, Port place) {
        return Collections.disjoint(taken, nodesOf(place))
                && (place.number() == 0
                        ? cables(place.node()).size() >= 8
                        : place.link().isCable())
                && (kind != Culprit.Kind.SLOW_HOST || Registers.hasWideWait(place));
    }

    private static List<Node> nodesOf(Port place) {
        return place.number() == 0
                ? List.of(place.node())
                : List.of(place.node(), place.peer().node());
    }

    private void strike(Culprit.Kind kind, Port place, long overPs) {
        switch (kind) {
            case BAD_CABLE -> spoil(place, 0);
            case WORSENING_CABLE -> spoil(place, overPs);
            case FLAPPING_LINK -> layer.flap(place.link(), (long) (dice.magnitude(5, 100) * SECOND_PS));
            case DEGRADED_LINK -> layer.retrain(place.link(), lower(place.link().rate()));
            case CUT_CABLE -> testbed.subnet().cut(place.link());
            case DEAD_SWITCH -> testbed.subnet().fail(place.node());
            case BAD_SWITCH ->
                dice.some(cables(place.node()), dice.between(4, 8)).forEach(port -> spoil(port, 0));
            case SLOW_HOST ->
                testbed.engine().host(place).degrade(testbed.nowPs(), new Pcie(3, dice.oneOf(List.of(2, 4, 8))));
        }
    }

    private void spoil(Port port, long overPs) {
        double rawBer = CableCosts.rawBer(phys.of(port.link()).fec(), dice.magnitude(LEAST_BER, MOST_BER));
        Port end = dice.chance(0.5) ? port : port.peer();
        layer.apply(end, dice.chance(0.5) ? Cause.BER : Cause.RX_BER, rawBer, overPs);
    }

    private LinkRate lower(LinkRate rate) {
        List<LinkRate> lower = new ArrayList<>();
        Stream.of(1, 2).forEach(width -> lower.add(new LinkRate(width, rate.speed())));
        Stream.of(LinkSpeed.SDR, LinkSpeed.QDR, LinkSpeed.EDR)
                .forEach(speed -> lower.add(new LinkRate(rate.width(), speed)));
        return dice.oneOf(
                lower.stream().filter(each -> each.dataGbps() < rate.dataGbps()).toList());
    }

    private static List<Port> cables(Node node) {
        return node.linkedPorts().stream().filter(port -> port.link().isCable()).toList();
    }
}
