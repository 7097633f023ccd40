package org.ibtwin.twin.internal.interconnect;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.CablePlan;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.internal.design.DesignFile;

/** The cables that come with a design. */
public final class DesignCables {
    public static final DesignCables NONE = new DesignCables(new CablePlan("", List.of(), false));

    private final CablePlan plan;
    private final List<Notice> notices;

    public DesignCables(CablePlan plan) {
        this(plan, List.of());
    }

    private DesignCables(CablePlan plan, List<Notice> notices) {
        this.plan = plan;
        this.notices = notices;
    }

    /** Reads those of the design that a path names. Other paths have none, nor has a design made of something else. */
    public static DesignCables at(Path path, Optional<Interconnect> chosen) {
        return DesignFile.folderOf(path).map(folder -> in(folder, chosen)).orElse(NONE);
    }

    private static DesignCables in(Path folder, Optional<Interconnect> chosen) {
        Path file = DesignFile.CABLES.in(folder);
        if (!Files.exists(file)) {
            Notice lost = Notice.warning(
                    "lost-design-cables",
                    file
                            + " is missing, so links that you do not describe get the settings for all links, not the design's cables;"
                            + " 'ibtwin design --from " + folder + " -o DIR' writes it again");
            return new DesignCables(NONE.plan, List.of(lost));
        }
        CablePlan plan = PlanReader.readCables(file).plan();
        return chosen.isEmpty() || isOf(plan, chosen.get()) ? new DesignCables(plan) : NONE;
    }

    /** Returns the user's settings, laid over these cables. */
    public SimulationSettings under(SimulationSettings users) {
        return plan.cables().isEmpty()
                ? users.withWarnings(notices)
                : users.withCabling(users.cabling().withDesignedPlan(plan));
    }

    private static boolean isOf(CablePlan plan, Interconnect interconnect) {
        return interconnect instanceof Interconnect.InfiniBand
                && plan.cables().stream().allMatch(cable -> cable.rate().equals(Optional.of(interconnect.rate())));
    }
}
