package org.ibtwin.sim.internal.phy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.CableLengths;
import org.ibtwin.sim.Cabling;
import org.jspecify.annotations.Nullable;

/** Finds what a {@link Cabling}, which goes by names, says of each link of a fabric. */
final class GivenSpecs {
    private final Fabric fabric;
    private final Cabling cabling;
    private final @Nullable CableLengths lengths;
    private final boolean lengthsVary;
    private final ListedSpecs listed;
    private final ListedSpecs designed;
    private final Map<Link, LinkSpec> single = new HashMap<>();
    private final List<Notice> notices = new ArrayList<>();

    GivenSpecs(Fabric fabric, Cabling cabling) {
        this.fabric = fabric;
        this.cabling = cabling;
        this.lengths = cabling.lengths().orElse(null);
        this.lengthsVary = lengths != null && lengths.shortestMetres() < lengths.longestMetres();
        this.listed = new ListedSpecs(fabric, cabling.plan());
        this.designed = new ListedSpecs(fabric, cabling.designedPlan());
        cabling.plan().ifPresent(this::checkList);
        if (!cabling.links().isEmpty()) {
            NodeLookup lookup = NodeLookup.of(fabric);
            cabling.links().forEach(one -> take(lookup.port(one.port()), one.spec()));
        }
        if (cabling.designedPlan().isPresent() && !cables(link -> !listed.has(link)).isEmpty()) {
            checkDesign();
        }
    }

    /** Tells whether {@link #of} gives this link just what it gives all that are not described. */
    boolean isUsual(Link link) {
        return !lengthsVary
                && !single.containsKey(link)
                && !listed.has(link)
                && !designed.has(link)
                && link.measured().isEmpty();
    }

    LinkSpec of(Link link) {
        LinkSpec said = said(link);
        LinkSpec spec = said.orElse(leftOfDesign(link, said));
        return lengths == null || spec.lengthMetres().isPresent() ? spec : spec.withLengthMetres(lengths.metres(link));
    }

    List<Notice> notices() {
        return notices;
    }

    /** A setting for all links asks what would be if, so it overrules a measured signal, but not a measured cable. */
    private LinkSpec said(Link link) {
        return single.getOrDefault(link, LinkSpec.defaults())
                .orElse(listed.of(link))
                .orElse(link.measured().cableOnly())
                .orElse(cabling.allLinks())
                .orElse(link.measured());
    }

    /** A design chose the medium for the length, and the FEC for both. */
    private LinkSpec leftOfDesign(Link link, LinkSpec said) {
        LinkSpec design = designed.of(link);
        Optional<Double> metres = said.lengthMetres().or(() -> cabling.lengths().map(CableLengths::longestMetres));
        if (metres.isPresent()) {
            return design.medium()
                    .filter(medium ->
                            metres.get() <= medium.reachMetres(link.rate().speed()))
                    .map(LinkSpec.defaults()::withMedium)
                    .orElse(LinkSpec.defaults());
        }
        return keepsDesignedSignal(said) ? design : design.cableOnly();
    }

    private boolean keepsDesignedSignal(LinkSpec said) {
        return lengths == null && said.cableOnly().isEmpty() && said.fec().isEmpty();
    }

    private void take(Port port, LinkSpec spec) {
        if (port.number() == 0) {
            throw new InputException(
                    port.node() + " has many cables; name one as " + port.node().name() + ":PORT");
        }
        if (port.isLinked()) {
            single.merge(port.link(), spec, (older, newer) -> newer.orElse(older));
        } else {
            notices.add(new Notice("absent-cable", port + " has no cable, so its description was skipped"));
        }
    }

    private void checkList(CablePlan plan) {
        listed.requireAny();
        listed.absentCables().ifPresent(notices::add);
        listed.otherSpeeds(_ -> true).ifPresent(notices::add);
        listed.unlisted(cables(link -> !listed.has(link) && designed.has(link)), "the design's cables")
                .ifPresent(notices::add);
        noteUndescribed(listed);
        noteOutranked(plan);
    }

    private void checkDesign() {
        if (cabling.plan().isEmpty()) {
            designed.requireAny();
            noteUndescribed(designed);
        }
        designed.absentCables().ifPresent(notices::add);
        designed.otherSpeeds(link -> keepsDesignedSignal(said(link))).ifPresent(notices::add);
    }

    private void noteUndescribed(ListedSpecs list) {
        list.unlisted(cables(link -> !listed.has(link) && !designed.has(link)), "the settings for all links")
                .ifPresent(notices::add);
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
        return cables(link -> property.apply(listed.of(link)).isEmpty()).isEmpty();
    }

    private List<Link> cables(Predicate<Link> wanted) {
        return fabric.links().stream().filter(Link::isCable).filter(wanted).toList();
    }
}
