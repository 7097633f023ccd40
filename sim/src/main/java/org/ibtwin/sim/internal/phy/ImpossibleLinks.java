package org.ibtwin.sim.internal.phy;

import static org.ibtwin.fabric.internal.Quantities.formatErrorRate;
import static org.ibtwin.fabric.internal.Quantities.formatMetres;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;

/** Says why links could not work as they are described, with one warning for each reason. */
final class ImpossibleLinks {
    private static final int LINKS_SHOWN = 2;

    /** Beyond it, NVIDIA's links cannot keep all that is under way. */
    private static final double RETRANSMISSION_REACH_METRES = 30;

    private ImpossibleLinks() {}

    static List<Notice> find(Fabric fabric, LinkPhys phys) {
        IdentityHashMap<LinkPhy, List<String>> reasonsByKind = new IdentityHashMap<>();
        for (LinkPhy kind : phys.kinds()) {
            List<String> reasons = reasons(kind);
            if (!reasons.isEmpty()) {
                reasonsByKind.put(kind, reasons);
            }
        }
        if (reasonsByKind.isEmpty()) {
            return List.of();
        }
        Map<String, List<Link>> byReason = new LinkedHashMap<>();
        for (Link link : fabric.links().stream().filter(Link::isCable).toList()) {
            for (String reason : reasonsByKind.getOrDefault(phys.of(link), List.of())) {
                byReason.computeIfAbsent(reason, _ -> new ArrayList<>()).add(link);
            }
        }
        return byReason.entrySet().stream()
                .map(entry -> warning(entry.getKey(), entry.getValue(), phys))
                .toList();
    }

    private static List<String> reasons(LinkPhy phy) {
        LinkSpeed speed = phy.rate().speed();
        Medium medium = phy.medium();
        List<String> reasons = new ArrayList<>();
        double reach = medium.reachMetres(speed);
        if (reach == 0) {
            reasons.add("no " + medium + " cable is made for " + speed);
        } else if (phy.metres() > reach) {
            reasons.add("the signal fades, so " + medium + " reaches only " + formatMetres(reach) + " at " + speed
                    + " (" + medium.reachSource(speed) + ")");
        }
        if (phy.fec() == Fec.NONE && speed.isPam4()) {
            reasons.add(speed + " signals with PAM4, whose four levels lie too close together to work without FEC");
        } else if (phy.fec() == Fec.NONE && medium.needsFec(phy.metres(), speed)) {
            reasons.add("so long a " + medium + " cable needs FEC at " + speed);
        } else if (!phy.fec().isOfferedAt(speed)) {
            reasons.add(speed + " links have no FEC " + phy.fec());
        }
        if (phy.spec().retransmits() && phy.metres() > RETRANSMISSION_REACH_METRES) {
            reasons.add("link-level retransmission works up to " + formatMetres(RETRANSMISSION_REACH_METRES));
        }
        if (phy.goesDown()) {
            reasons.add("a raw BER of " + formatErrorRate(phy.rawBer()) + " with the FEC " + phy.fec()
                    + " takes a link down within the hour");
        }
        return reasons;
    }

    private static Notice warning(String reason, List<Link> links, LinkPhys phys) {
        List<String> named = links.stream()
                .map(link -> link + " (" + formatMetres(phys.of(link).metres()) + ")")
                .toList();
        return Notice.warning(
                        "impossible-link",
                        Listing.count(links.size(), "link") + " could not work, but will run as asked: " + reason + ": "
                                + Listing.of(named, LINKS_SHOWN))
                .withItems(named);
    }
}
