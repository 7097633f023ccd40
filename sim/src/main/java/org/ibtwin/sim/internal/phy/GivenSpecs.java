package org.ibtwin.sim.internal.phy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.PlanNames;
import org.ibtwin.sim.CableLengths;
import org.ibtwin.sim.Cabling;
import org.jspecify.annotations.Nullable;

/** Finds what a {@link Cabling}, which goes by names, says of each link of a fabric. */
final class GivenSpecs {
    private static final int CASES_SHOWN = 3;

    private final Fabric fabric;
    private final Cabling cabling;
    private final @Nullable CableLengths lengths;
    private final boolean lengthsVary;
    private final Map<Link, LinkSpec> own = new HashMap<>();
    private final List<Link> atOtherSpeed = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();

    GivenSpecs(Fabric fabric, Cabling cabling) {
        this.fabric = fabric;
        this.cabling = cabling;
        this.lengths = cabling.lengths().orElse(null);
        this.lengthsVary = lengths != null && lengths.shortestMetres() < lengths.longestMetres();
        cabling.plan().ifPresent(this::take);
        cabling.plan().ifPresent(this::noteOutranked);
        if (!cabling.links().isEmpty()) {
            NodeLookup lookup = NodeLookup.of(fabric);
            cabling.links().forEach(one -> take(lookup.port(one.port()), one.spec()));
        }
    }

    /** Tells whether {@link #of} gives this link just what it gives all that are not described. */
    boolean isUsual(Link link) {
        return !lengthsVary && !own.containsKey(link) && link.measured().isEmpty();
    }

    /** A setting for all links asks what would be if, so it overrules a measured signal, but not a measured cable. */
    LinkSpec of(Link link) {
        LinkSpec spec = own.getOrDefault(link, LinkSpec.defaults())
                .orElse(link.measured().cableOnly())
                .orElse(cabling.allLinks())
                .orElse(link.measured());
        return lengths == null || spec.lengthMetres().isPresent() ? spec : spec.withLengthMetres(lengths.metres(link));
    }

    List<Notice> notices() {
        return notices;
    }

    private void take(Port port, LinkSpec spec) {
        if (port.number() == 0) {
            throw new InputException(
                    port.node() + " has many cables; name one as " + port.node().name() + ":PORT");
        }
        if (port.isLinked()) {
            describe(port.link(), spec);
        } else {
            notices.add(new Notice("absent-cable", port + " has no cable, so its description was skipped"));
        }
    }

    private void take(CablePlan plan) {
        PlanNames names = new PlanNames(fabric, plan);
        List<String> absent = new ArrayList<>();
        for (Cable cable : plan.cables()) {
            List<Link> links = linksOf(cable, names);
            if (links.isEmpty()) {
                absent.add(cable + " (line " + cable.line() + ")");
            }
            // A row without ports stands for one of several parallel cables, and the next row for the next.
            links.stream()
                    .filter(link -> links.size() == 1 || !own.containsKey(link))
                    .findFirst()
                    .ifPresent(link -> describe(link, specAt(link, cable)));
        }
        if (own.isEmpty()) {
            throw new InputException(plan.source() + ": the fabric has none of these cables;"
                    + " check --plan shows how the two differ");
        }
        noteMisfits(plan, absent);
    }

    /** A code is chosen for one speed, and the figures of the signal that go with it hold for no other. */
    private LinkSpec specAt(Link link, Cable cable) {
        boolean fits = cable.spec().fec().isEmpty()
                || cable.rate().stream()
                        .allMatch(rate -> rate.speed() == link.rate().speed());
        if (fits) {
            return cable.spec();
        }
        atOtherSpeed.add(link);
        return cable.spec().cableOnly();
    }

    private void noteMisfits(CablePlan plan, List<String> absent) {
        if (!absent.isEmpty()) {
            notices.add(new Notice(
                            "absent-cable",
                            plan.source() + ": skipped " + Listing.count(absent.size(), "cable")
                                    + " that the fabric lacks: " + Listing.of(absent, CASES_SHOWN))
                    .withItems(absent));
        }
        if (!atOtherSpeed.isEmpty()) {
            notices.add(new Notice(
                            "cable-at-other-speed",
                            plan.source() + ": took only length and medium for "
                                    + Listing.count(atOtherSpeed.size(), "link")
                                    + " whose FEC it gives for another speed: " + Listing.of(atOtherSpeed, CASES_SHOWN))
                    .withItems(atOtherSpeed));
        }
        List<Link> unlisted = fabric.links().stream()
                .filter(link -> link.isCable() && !own.containsKey(link))
                .toList();
        if (!unlisted.isEmpty()) {
            notices.add(new Notice(
                            "unlisted-cable",
                            plan.source() + ": the settings for all links apply to "
                                    + Listing.count(unlisted.size(), "link") + " that it does not list: "
                                    + Listing.of(unlisted, CASES_SHOWN))
                    .withItems(unlisted));
        }
    }

    private void noteOutranked(CablePlan plan) {
        List<String> idle = new ArrayList<>();
        if (lengths != null && allCablesHave(LinkSpec::lengthMetres)) {
            idle.add("cable-length");
        }
        if (cabling.allLinks().medium().isPresent() && allCablesHave(LinkSpec::medium)) {
            idle.add("medium");
        }
        if (cabling.allLinks().fec().isPresent() && allCablesHave(LinkSpec::fec)) {
            idle.add("fec");
        }
        idle.forEach(setting -> notices.add(Notice.warning(
                "outranked-setting",
                plan.source() + ": it gives each cable its own, so " + setting + " changes none")));
    }

    private boolean allCablesHave(Function<LinkSpec, Optional<?>> property) {
        return fabric.links().stream()
                .filter(Link::isCable)
                .allMatch(link -> property.apply(own.getOrDefault(link, LinkSpec.defaults()))
                        .isPresent());
    }

    private static List<Link> linksOf(Cable cable, PlanNames names) {
        boolean isOneEnded = cable.to().node().isEmpty();
        List<Port> far = isOneEnded ? List.of() : names.ports(cable.to());
        return names.ports(cable.from()).stream()
                .filter(port -> port.isLinked() && (isOneEnded || far.contains(port.peer())))
                .map(Port::link)
                .toList();
    }

    private void describe(Link link, LinkSpec spec) {
        own.merge(link, spec, (older, newer) -> newer.orElse(older));
    }
}
