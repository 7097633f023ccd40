package org.ibtwin.sim.internal.phy;

import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.PlanNames;

/** What one list of cables, which goes by names, says of each link of a fabric. */
final class ListedSpecs {
    private static final int CASES_SHOWN = 3;

    private final String source;
    private final Map<Link, LinkSpec> byLink = new HashMap<>();
    private final List<String> absent = new ArrayList<>();
    private final List<Link> atOtherSpeed = new ArrayList<>();

    ListedSpecs(Fabric fabric, Optional<CablePlan> plan) {
        source = plan.map(CablePlan::source).orElse("");
        plan.ifPresent(cables -> take(cables, new PlanNames(fabric, cables)));
    }

    boolean has(Link link) {
        return byLink.containsKey(link);
    }

    LinkSpec of(Link link) {
        return byLink.getOrDefault(link, LinkSpec.defaults());
    }

    void requireAny() {
        if (byLink.isEmpty()) {
            throw new InputException(
                    source + ": the fabric has none of these cables; check --plan shows how the two differ");
        }
    }

    Optional<Notice> absentCables() {
        return notice("absent-cable", "skipped " + count(absent.size(), "cable") + " that the fabric lacks", absent);
    }

    Optional<Notice> otherSpeeds(Predicate<Link> matters) {
        List<Link> links = atOtherSpeed.stream().filter(matters).toList();
        return notice(
                "cable-at-other-speed",
                "took only length and medium for " + count(links.size(), "link")
                        + " whose FEC it gives for another speed",
                links);
    }

    Optional<Notice> unlisted(List<Link> links) {
        return notice("unlisted-cable", "the settings for all links apply to " + notListed(links), links);
    }

    Optional<Notice> leftAsDesigned(List<Link> links) {
        return notice("cable-as-designed", "the design's cables apply to " + notListed(links), links);
    }

    private static String notListed(List<Link> links) {
        return count(links.size(), "link") + " that it does not list";
    }

    private Optional<Notice> notice(String code, String problem, List<?> cases) {
        return cases.isEmpty()
                ? Optional.empty()
                : Optional.of(new Notice(code, source + ": " + problem + ": " + Listing.of(cases, CASES_SHOWN))
                        .withItems(cases));
    }

    private void take(CablePlan plan, PlanNames names) {
        for (Cable cable : plan.cables()) {
            List<Link> links = linksOf(cable, names);
            if (links.isEmpty()) {
                absent.add(cable + " (line " + cable.line() + ")");
            }
            // A row without ports stands for one of several parallel cables, and the next row for the next.
            links.stream()
                    .filter(link -> links.size() == 1 || !has(link))
                    .findFirst()
                    .ifPresent(link -> byLink.put(link, specAt(link, cable).orElse(of(link))));
        }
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

    private static List<Link> linksOf(Cable cable, PlanNames names) {
        boolean isOneEnded = cable.to().node().isEmpty();
        List<Port> far = isOneEnded ? List.of() : names.ports(cable.to());
        return names.ports(cable.from()).stream()
                .filter(port -> port.isLinked() && (isOneEnded || far.contains(port.peer())))
                .map(Port::link)
                .toList();
    }
}
