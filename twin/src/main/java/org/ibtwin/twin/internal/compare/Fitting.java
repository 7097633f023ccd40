package org.ibtwin.twin.internal.compare;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.ibtwin.design.internal.Cable;
import org.ibtwin.design.internal.Choices;
import org.ibtwin.design.internal.Design;
import org.ibtwin.design.internal.Nearest;
import org.ibtwin.design.internal.Part;
import org.ibtwin.design.internal.Requirements;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.End;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.formats.internal.PriceList;
import org.ibtwin.twin.internal.design.Bill;
import org.ibtwin.twin.internal.interconnect.DesignCables;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.interconnect.Profile;

/**
 * Makes the simplest fabric of full bandwidth for a number of hosts.
 *
 * @param radix if absent, each interconnect has its usual switch
 */
public record Fitting(int hosts, OptionalInt radix, Optional<PriceList> prices) {
    public Offer offer(Interconnect interconnect) {
        return switch (interconnect) {
            case Interconnect.InfiniBand generation -> {
                Design design = design(generation, radix);
                yield offer(design, generation, Cable::spec, Outlay.of(Bill.of(design.parts(), prices)));
            }
            case Profile profile -> {
                Design design = design(profile, OptionalInt.of(portsOf(profile)));
                yield offer(
                        design,
                        profile,
                        cable -> LinkSpec.defaults().withLengthMetres(cable.metres()),
                        outlayOf(design, profile));
            }
        };
    }

    private int portsOf(Profile profile) {
        int slots = profile.slots().orElse(Integer.MAX_VALUE);
        if (hosts > slots) {
            throw new InputException("the bus holds " + slots + " boards; give fewer --hosts, or leave it out");
        }
        return profile.slots().orElse(radix.orElse(profile.switches().ports()));
    }

    private Design design(Interconnect interconnect, OptionalInt ports) {
        Choices choices = new Choices(hosts);
        choices.rate = interconnect.rate();
        ports.ifPresent(count -> choices.radix = count);
        return Nearest.designOrExplain(Requirements.of(choices));
    }

    /** There are no estimates for these parts, but a price list may have them. */
    private Outlay outlayOf(Design design, Profile profile) {
        if (prices.isEmpty() || profile.slots().isPresent()) {
            return Outlay.UNKNOWN;
        }
        List<Part> parts = List.of(
                new Part(profile.name() + " switch", 0, design.switches().size(), 0, 0),
                new Part(profile.name() + " adapter", 0, hosts, 0, 0),
                new Part(profile.name() + " cable", 0, design.cables().size(), 0, 0));
        return Outlay.of(Bill.of(parts, prices)).withoutPower();
    }

    private static Offer offer(
            Design design, Interconnect interconnect, Function<Cable, LinkSpec> specOf, Outlay outlay) {
        List<CablePlan.Cable> listed = design.cables().stream()
                .map(cable -> listed(cable, specOf.apply(cable)))
                .toList();
        DesignCables cables = new DesignCables(new CablePlan(design.description(), listed, false));
        FabricFile file = new FabricFile(design.fabric(), FabricFormat.SCENARIO, List.of(), List.of());
        return new Offer(file, design.description(), cables, outlay, Optional.of(interconnect));
    }

    /** The end at a switch is enough to tell the cable. */
    private static CablePlan.Cable listed(Cable cable, LinkSpec spec) {
        End end =
                new End(cable.link().to().name(), Integer.toString(cable.link().toPort()), 0);
        return new CablePlan.Cable(end, new End("", "", 0), Optional.of(cable.rate()), 0, spec);
    }
}
