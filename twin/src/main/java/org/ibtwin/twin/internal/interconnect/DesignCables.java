package org.ibtwin.twin.internal.interconnect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.PlanNames;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.sim.Cabling;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.design.DesignFile;

/** The cables that come with a design. */
public final class DesignCables {
    public static final DesignCables NONE = new DesignCables(new CablePlan("", List.of(), false));

    private final CablePlan plan;
    private final List<Notice> notices;
    /** Has the links' rates, which an edit may have changed. Absent where those in the list are sure to hold. */
    private final Optional<Path> fabricFile;

    public DesignCables(CablePlan plan) {
        this(plan, List.of(), Optional.empty());
    }

    private DesignCables(CablePlan plan, List<Notice> notices, Optional<Path> fabricFile) {
        this.plan = plan;
        this.notices = notices;
        this.fabricFile = fabricFile;
    }

    /** Reads those of the design that a path names. Other paths have none, nor has a design made of something else. */
    public static DesignCables at(Path path, Optional<Interconnect> chosen) {
        return DesignFile.folderOf(path).map(folder -> in(folder, chosen)).orElse(NONE);
    }

    private static DesignCables in(Path folder, Optional<Interconnect> chosen) {
        Path file = DesignFile.CABLES.in(folder);
        if (!Files.exists(file)) {
            Notice lost = Notice.warning(
                    "unlisted-cable",
                    file + " is missing, so the settings for all links apply in place of the design's cables;"
                            + " 'ibtwin design --from " + folder + " -o DIR' writes it again");
            return new DesignCables(NONE.plan, List.of(lost), Optional.empty());
        }
        CablePlan plan = PlanReader.readCables(file).plan();
        if (chosen.isPresent()) {
            return isOf(plan, chosen.get()) ? new DesignCables(plan) : NONE;
        }
        return new DesignCables(plan, List.of(), Optional.of(DesignFile.FABRIC.in(folder)));
    }

    /**
     * Returns the user's settings with these cables, unless they have a list of their own. A list outranks what is
     * said of all links, so it must leave that open.
     */
    public SimulationSettings under(SimulationSettings users) {
        Cabling cabling = users.cabling();
        if (cabling.plan().isPresent()) {
            return users;
        }
        if (plan.cables().isEmpty()) {
            return users.withWarnings(notices);
        }
        // Only another length calls for the rates, so only then is the fabric read.
        Optional<PlanNames> names = fabricFile
                .filter(_ -> cabling.lengths().isPresent())
                .map(file -> new PlanNames(FabricReader.read(file).fabric(), plan));
        List<Cable> cables = plan.cables().stream()
                .map(cable -> new Cable(
                        cable.from(), cable.to(), cable.rate(), cable.line(), leftOpen(cabling, cable, names)))
                .toList();
        return users.withCabling(cabling.withPlan(new CablePlan(plan.source(), cables, plan.snapshot())));
    }

    /** The FEC follows from the medium and the length. */
    private static LinkSpec leftOpen(Cabling users, Cable cable, Optional<PlanNames> names) {
        LinkSpec designed = cable.spec();
        if (users.lengths().isPresent()) {
            double metres = users.lengths().get().longestMetres();
            return designed.medium()
                    .filter(_ -> users.allLinks().medium().isEmpty())
                    .filter(medium ->
                            ratesOf(cable, names).allMatch(rate -> metres <= medium.reachMetres(rate.speed())))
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

    private static Stream<LinkRate> ratesOf(Cable cable, Optional<PlanNames> names) {
        return names.isEmpty()
                ? cable.rate().stream()
                : names.get().ports(cable.from()).stream()
                        .filter(Port::isLinked)
                        .map(port -> port.link().rate());
    }

    private static boolean isOf(CablePlan plan, Interconnect interconnect) {
        return interconnect instanceof Interconnect.InfiniBand
                && plan.cables().stream().allMatch(cable -> cable.rate().equals(Optional.of(interconnect.rate())));
    }
}
