package org.ibtwin.sim.internal.phy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.Cabling;

/** The physical layer of each link of one fabric. */
public final class LinkPhys {
    private static final int VALUES_SHOWN = 4;

    private final Fabric fabric;
    private final Cabling cabling;
    private final GivenSpecs given;
    private final LinkPhy[] byLink;
    private final List<LinkPhy> kinds = new ArrayList<>();

    public LinkPhys(Fabric fabric, Cabling cabling) {
        this.fabric = fabric;
        this.cabling = cabling;
        this.given = new GivenSpecs(fabric, cabling);
        this.byLink = new LinkPhy[fabric.links().size()];
        Map<LinkRate, LinkPhy> usual = new HashMap<>();
        for (Link link : fabric.links()) {
            byLink[link.index()] =
                    given.isUsual(link) ? usual.computeIfAbsent(link.rate(), _ -> resolve(link)) : resolve(link);
        }
    }

    public LinkPhy of(Link link) {
        return byLink[link.index()];
    }

    /** Tells whether any link is described as so poor that it goes down of its own accord. */
    public boolean anyGoesDown() {
        return kinds.stream().anyMatch(LinkPhy::goesDown);
    }

    /** Returns what is wrong with the description, such as links that could not work. They run all the same. */
    public List<Notice> warnings() {
        List<Notice> warnings = new ArrayList<>(given.notices());
        warnings.addAll(ImpossibleLinks.find(fabric, this));
        return warnings;
    }

    /** Returns the choices that nobody made, and that the links' latency rests on. */
    public List<Assumption> assumptions() {
        List<Assumption> assumed = new ArrayList<>();
        assume(
                assumed,
                "cable-length",
                "estimate; a dump gives no lengths",
                values(phy -> phy.spec().lengthMetres().isEmpty(), LinkPhy::metres, Quantities::formatMetres));
        if (cabling.phyLatencyPs().isEmpty()) {
            assume(
                    assumed,
                    "medium",
                    "the cheapest that reaches",
                    values(phy -> phy.spec().medium().isEmpty(), LinkPhy::medium, Medium::toString));
            assume(
                    assumed,
                    "fec",
                    "the standard code where one is needed",
                    values(phy -> phy.spec().fec().isEmpty(), LinkPhy::fec, Fec::toString));
            assume(
                    assumed,
                    "phy-latency",
                    "estimate for coding, FEC and modules",
                    values(_ -> true, phy -> phy.flightPs() - phy.cablePs(), Quantities::formatPicoseconds));
        }
        return assumed;
    }

    /** Returns one for all links that are alike, which spares a look at every link where none is of interest. */
    List<LinkPhy> kinds() {
        return kinds;
    }

    private LinkPhy resolve(Link link) {
        kinds.add(LinkPhy.of(given.of(link), link.rate(), cabling.phyLatencyPs()));
        return kinds.getLast();
    }

    private <T> List<String> values(Predicate<LinkPhy> among, Function<LinkPhy, T> value, Function<T, String> format) {
        return kinds.stream()
                .filter(among)
                .map(value)
                .distinct()
                .map(format)
                .distinct()
                .toList();
    }

    private static void assume(List<Assumption> assumed, String setting, String source, List<String> values) {
        if (!values.isEmpty()) {
            assumed.add(new Assumption(setting, Listing.of(values, VALUES_SHOWN), source, values));
        }
    }
}
