package org.ibtwin.twin.internal.interconnect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.sim.Cabling;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.design.DesignFile;

/** The cables that come with a design. */
public record DesignCables(CablePlan plan) {
    public static final DesignCables NONE = new DesignCables(new CablePlan("", List.of(), false));

    /** Reads those of the design that a path names. Other paths have none, nor has a design made of something else. */
    public static DesignCables at(Path path, Optional<Interconnect> chosen) {
        return DesignFile.folderOf(path)
                .map(DesignFile.CABLES::in)
                .filter(Files::exists)
                .map(file -> new DesignCables(PlanReader.readCables(file).plan()))
                .filter(cables -> chosen.map(cables::areOf).orElse(true))
                .orElse(NONE);
    }

    /**
     * Returns the user's settings with these cables, unless they have a list of their own. A list outranks what is
     * said of all links, so it must leave that open.
     */
    public SimulationSettings under(SimulationSettings users) {
        Cabling cabling = users.cabling();
        if (plan.cables().isEmpty() || cabling.plan().isPresent()) {
            return users;
        }
        List<Cable> cables = plan.cables().stream()
                .map(cable -> new Cable(cable.from(), cable.to(), cable.rate(), cable.line(), leftOpen(cabling, cable)))
                .toList();
        return users.withCabling(cabling.withPlan(new CablePlan(plan.source(), cables, plan.snapshot())));
    }

    /** The FEC follows from the medium and the length. */
    private static LinkSpec leftOpen(Cabling users, Cable cable) {
        LinkSpec designed = cable.spec();
        if (users.lengths().isPresent()) {
            double metres = users.lengths().get().longestMetres();
            return designed.medium()
                    .filter(_ -> users.allLinks().medium().isEmpty())
                    .filter(medium ->
                            cable.rate().stream().allMatch(rate -> metres <= medium.reachMetres(rate.speed())))
                    .map(LinkSpec.defaults()::withMedium)
                    .orElse(LinkSpec.defaults());
        }
        if (users.allLinks().medium().isPresent()) {
            return designed.lengthMetres()
                    .map(LinkSpec.defaults()::withLengthMetres)
                    .orElse(LinkSpec.defaults());
        }
        return users.allLinks().fec().isPresent() ? designed.cableOnly() : designed;
    }

    private boolean areOf(Interconnect interconnect) {
        return interconnect instanceof Interconnect.InfiniBand
                && plan.cables().stream().allMatch(cable -> cable.rate().equals(Optional.of(interconnect.rate())));
    }
}
