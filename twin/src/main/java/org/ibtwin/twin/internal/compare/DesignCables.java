package org.ibtwin.twin.internal.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
    private DesignCables() {}

    public static Path fileIn(Path folder) {
        return folder.resolve(DesignFile.CABLES.fileName());
    }

    public static boolean areIn(Path folder) {
        return Files.exists(fileIn(folder));
    }

    public static Cabling in(Path folder) {
        return Cabling.defaults().withPlan(PlanReader.readCables(fileIn(folder)).plan());
    }

    /**
     * Returns the settings to which the user's own apply. What is said of one link outranks what is said of all, so a
     * design must leave open what the user says of them.
     */
    public static SimulationSettings under(Cabling users, Cabling designed, SimulationSettings base) {
        if (users.lengths().isPresent() || users.allLinks().medium().isPresent()) {
            return base;
        }
        UnaryOperator<LinkSpec> kept = users.allLinks().fec().isPresent() ? LinkSpec::cableOnly : spec -> spec;
        Cabling cabling = designed.plan()
                .map(plan -> base.cabling().withPlan(changed(plan, kept)))
                .orElse(base.cabling());
        for (Cabling.OneLink link : designed.links()) {
            cabling = cabling.withLink(link.port(), kept.apply(link.spec()));
        }
        return base.withCabling(cabling);
    }

    private static CablePlan changed(CablePlan plan, UnaryOperator<LinkSpec> change) {
        List<Cable> cables = plan.cables().stream()
                .map(cable ->
                        new Cable(cable.from(), cable.to(), cable.rate(), cable.line(), change.apply(cable.spec())))
                .toList();
        return new CablePlan(plan.source(), cables, plan.snapshot());
    }
}
