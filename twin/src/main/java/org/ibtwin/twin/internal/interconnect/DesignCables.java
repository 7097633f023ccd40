package org.ibtwin.twin.internal.interconnect;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.sim.Cabling;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.design.DesignFile;

/** The cables of a design, which come with its folder. */
public final class DesignCables {
    public static final String RECORD_NAME = "design.json";

    private DesignCables() {}

    /** Returns the folder of a design that a path names by that or by its record. */
    public static Optional<Path> folderOf(Path path) {
        return Optional.of(withoutRecord(path))
                .filter(folder -> has(folder, DesignFile.FABRIC))
                .filter(folder -> has(folder, DesignFile.CABLES) || Files.exists(folder.resolve(RECORD_NAME)));
    }

    /** Returns the folder of a path that ends in a record's name, and else the path itself. */
    public static Path withoutRecord(Path path) {
        return path.endsWith(RECORD_NAME) ? requireNonNullElse(path.getParent(), Path.of(".")) : path;
    }

    /** Returns the cabling of a design that a path names, and else the path itself. */
    public static Path fabricAt(Path path) {
        return folderOf(path)
                .map(folder -> folder.resolve(DesignFile.FABRIC.fileName()))
                .orElse(path);
    }

    /**
     * Returns the user's settings, over the cables of a design if the path names one and its links stay as they are.
     *
     * @param users applies the user's settings
     */
    public static SimulationSettings settings(
            Path path, Optional<Interconnect> chosen, UnaryOperator<SimulationSettings> users) {
        SimulationSettings base = Interconnect.settingsOf(chosen);
        SimulationSettings own = users.apply(base);
        Optional<Path> folder = folderOf(path).filter(found -> has(found, DesignFile.CABLES));
        if (folder.isEmpty()) {
            return own;
        }
        Cabling designed = in(folder.get());
        boolean areReplaced = chosen.filter(other -> !isMadeOf(designed, other)).isPresent();
        return areReplaced ? own : users.apply(under(own.cabling(), designed, base));
    }

    public static Cabling in(Path folder) {
        return Cabling.defaults()
                .withPlan(PlanReader.readCables(folder.resolve(DesignFile.CABLES.fileName()))
                        .plan());
    }

    /**
     * Returns the settings to which the user's own apply. What is said of one link outranks what is said of all, so a
     * design must leave open what the user says of them.
     */
    public static SimulationSettings under(Cabling users, Cabling designed, SimulationSettings base) {
        if (users.lengths().isPresent()) {
            return base;
        }
        UnaryOperator<LinkSpec> kept = spec -> leftOpen(users.allLinks(), spec);
        Cabling cabling = designed.plan()
                .map(plan -> base.cabling().withPlan(changed(plan, kept)))
                .orElse(base.cabling());
        for (Cabling.OneLink link : designed.links()) {
            cabling = cabling.withLink(link.port(), kept.apply(link.spec()));
        }
        return base.withCabling(cabling);
    }

    /** The medium follows from the length, and the FEC from both. */
    private static LinkSpec leftOpen(LinkSpec users, LinkSpec designed) {
        if (users.medium().isPresent()) {
            return designed.lengthMetres()
                    .map(LinkSpec.defaults()::withLengthMetres)
                    .orElse(LinkSpec.defaults());
        }
        return users.fec().isPresent() ? designed.cableOnly() : designed;
    }

    private static boolean has(Path folder, DesignFile file) {
        return Files.exists(folder.resolve(file.fileName()));
    }

    private static boolean isMadeOf(Cabling designed, Interconnect interconnect) {
        return interconnect instanceof Interconnect.InfiniBand
                && designed.plan().orElseThrow().cables().stream()
                        .allMatch(cable -> cable.rate().equals(Optional.of(interconnect.rate())));
    }

    private static CablePlan changed(CablePlan plan, UnaryOperator<LinkSpec> change) {
        List<Cable> cables = plan.cables().stream()
                .map(cable ->
                        new Cable(cable.from(), cable.to(), cable.rate(), cable.line(), change.apply(cable.spec())))
                .toList();
        return new CablePlan(plan.source(), cables, plan.snapshot());
    }
}
