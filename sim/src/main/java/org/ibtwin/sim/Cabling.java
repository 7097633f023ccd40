package org.ibtwin.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.NodeLookup;
import org.jspecify.annotations.Nullable;

/**
 * The physical layer of a fabric's links. Immutable. What is said of one link counts for most, then a plan, then
 * what is said of all links, and then a design. The rest is the usual choice for a link's length and speed.
 */
public final class Cabling {
    private static final long MOST_LATENCY_PS = 1_000_000_000_000L;

    /** What is said of the link at a port, which is named as {@link NodeLookup#port} takes it. */
    public record OneLink(String port, LinkSpec spec) {}

    private final LinkSpec allLinks;
    private final @Nullable CableLengths lengths;
    private final OptionalLong phyLatencyPs;
    private final @Nullable CablePlan plan;
    private final @Nullable CablePlan designed;
    private final List<OneLink> links;

    private Cabling(
            LinkSpec allLinks,
            @Nullable CableLengths lengths,
            OptionalLong phyLatencyPs,
            @Nullable CablePlan plan,
            @Nullable CablePlan designed,
            List<OneLink> links) {
        this.allLinks = allLinks;
        this.lengths = lengths;
        this.phyLatencyPs = phyLatencyPs;
        this.plan = plan;
        this.designed = designed;
        this.links = List.copyOf(links);
    }

    public static Cabling defaults() {
        return new Cabling(LinkSpec.defaults(), null, OptionalLong.empty(), null, null, List.of());
    }

    /** Adds to what is said of all links. */
    public Cabling withAllLinks(LinkSpec spec) {
        return new Cabling(spec.orElse(allLinks), lengths, phyLatencyPs, plan, designed, links);
    }

    /** Adds to what is said of the link at a port. */
    public Cabling withLink(String port, LinkSpec spec) {
        List<OneLink> more = new ArrayList<>(links);
        more.add(new OneLink(port, spec));
        return new Cabling(allLinks, lengths, phyLatencyPs, plan, designed, more);
    }

    /** Describes each link that is cabled as in this plan. */
    public Cabling withPlan(CablePlan cables) {
        return new Cabling(allLinks, lengths, phyLatencyPs, cables, designed, links);
    }

    /**
     * Gives the cables that the fabric was designed with. All else outranks them. Where a figure then differs, what
     * was chosen to go with it is chosen anew: the FEC, and a medium that no longer reaches.
     */
    public Cabling withDesignedPlan(CablePlan cables) {
        return new Cabling(allLinks, lengths, phyLatencyPs, plan, cables, links);
    }

    /** Gives a length to each link whose description has none. */
    public Cabling withLengths(CableLengths drawn) {
        return new Cabling(allLinks, drawn, phyLatencyPs, plan, designed, links);
    }

    /**
     * Sets what coding and error correction add to each link, whatever its speed and FEC. Modules then add their delay
     * only where it or the medium is given.
     */
    public Cabling withPhyLatencyPs(long latencyPs) {
        if (latencyPs < 0 || latencyPs > MOST_LATENCY_PS) {
            throw new InputException("phy-latency must be 0 to 1 s");
        }
        return new Cabling(allLinks, lengths, OptionalLong.of(latencyPs), plan, designed, links);
    }

    public LinkSpec allLinks() {
        return allLinks;
    }

    /** Returns what is said of single links, oldest first. */
    public List<OneLink> links() {
        return links;
    }

    public Optional<CablePlan> plan() {
        return Optional.ofNullable(plan);
    }

    public Optional<CablePlan> designedPlan() {
        return Optional.ofNullable(designed);
    }

    public Optional<CableLengths> lengths() {
        return Optional.ofNullable(lengths);
    }

    public OptionalLong phyLatencyPs() {
        return phyLatencyPs;
    }
}
