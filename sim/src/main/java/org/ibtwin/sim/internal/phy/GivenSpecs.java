package org.ibtwin.sim.internal.phy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
    /** One length in two units may differ in its last bits. */
    private static final double ROUNDING_METRES = 1e-6;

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
        cabling.plan().ifPresent(_ -> listed.requireAny());
        if (!cabling.links().isEmpty()) {
            NodeLookup lookup = NodeLookup.of(fabric);
            cabling.links().forEach(one -> take(lookup.port(one.port()), one.spec()));
        }
        cabling.plan().ifPresent(this::checkList);
        if (cabling.designedPlan().isPresent()
                && !cables(link -> !listed.has(link)).isEmpty()) {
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
        LinkSpec spec = overDesign(link, said(link));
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

    private LinkSpec overDesign(Link link, LinkSpec said) {
        return designed.has(link) ? said.orElse(leftOfDesign(link, said)) : said;
    }

    /** A design chose the medium for the length, and the FEC for both. */
    private LinkSpec leftOfDesign(Link link, LinkSpec said) {
        LinkSpec design = designed.of(link);
        if (changesLength(design, said)) {
            double metres = said.lengthMetres()
                    .orElseGet(() -> cabling.lengths().orElseThrow().longestMetres());
            return design.medium()
                    .filter(medium -> metres <= medium.reachMetres(link.rate().speed()))
                    .map(LinkSpec.defaults()::withMedium)
                    .orElse(LinkSpec.defaults());
        }
        return keepsDesignedSignal(link, said) ? design : design.cableOnly();
    }

    private boolean takesFromDesign(Link link) {
        LinkSpec said = said(link);
        return !overDesign(link, said).equals(said);
    }

    private boolean keepsDesignedSignal(Link link, LinkSpec said) {
        LinkSpec design = designed.of(link);
        return !changesLength(design, said)
                && !changes(design.medium(), said.medium())
                && !changes(design.fec(), said.fec());
    }

    private boolean changesLength(LinkSpec design, LinkSpec said) {
        if (said.lengthMetres().isPresent()) {
            return !hasLength(design, said.lengthMetres().get());
        }
        return lengths != null && (lengthsVary || !hasLength(design, lengths.longestMetres()));
    }

    private static boolean hasLength(LinkSpec spec, double metres) {
        return spec.lengthMetres()
                .filter(own -> Math.abs(own - metres) < ROUNDING_METRES)
                .isPresent();
    }

    private static <T> boolean changes(Optional<T> designed, Optional<T> said) {
        return said.isPresent() && !said.equals(designed);
    }

    private void take(Port port, LinkSpec spec) {
        if (port.number() == 0) {
            throw new InputException(
                    port.node() + " has many cables; name one as " + port.node().name() + ":PORT");
        }
        if (port.isLinked()) {
            single.merge(port.link(), spec, (older, newer) -> newer.orElse(older));
        } else {
            notices.add(new Notice("uncabled-port", port + " has no cable, so its description was skipped"));
        }
    }

    private void checkList(CablePlan plan) {
        listed.absentCables().ifPresent(notices::add);
        listed.otherSpeeds(_ -> true).ifPresent(notices::add);
        Map<Boolean, List<Link>> byDesign =
                cables(link -> !listed.has(link)).stream().collect(Collectors.partitioningBy(this::takesFromDesign));
        listed.leftAsDesigned(byDesign.getOrDefault(true, List.of())).ifPresent(notices::add);
        listed.unlisted(byDesign.getOrDefault(false, List.of())).ifPresent(notices::add);
        noteOutranked(plan);
    }

    private void checkDesign() {
        if (cabling.plan().isEmpty()) {
            designed.requireAny();
            designed.unlisted(cables(link -> !designed.has(link))).ifPresent(notices::add);
        }
        designed.absentCables().ifPresent(notices::add);
        designed.otherSpeeds(link -> keepsDesignedSignal(link, said(link))).ifPresent(notices::add);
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
