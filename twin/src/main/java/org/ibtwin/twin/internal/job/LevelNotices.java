package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.QosTables;

/** Holds the settings that go by service level against the levels that a run's traffic has. */
public final class LevelNotices {
    private static final int LEVELS_SHOWN = 8;

    private LevelNotices() {}

    /** Returns those of traffic that sets none. */
    public static List<Integer> levelsOf(Routes routes) {
        return IntStream.range(0, routes.virtualLanes()).boxed().toList();
    }

    /** Returns those of a job that sets no level, also on congestion that its run has left unmarked. */
    public static List<Notice> ofLoneJob(Routes routes, SimulationSettings settings, SimulationResult run) {
        List<Integer> levels = levelsOf(routes);
        List<Notice> notices = new ArrayList<>(of(settings, levels));
        UnmarkedTrees.in(List.of(run), settings, levels).ifPresent(notices::add);
        return notices;
    }

    public static List<Notice> of(SimulationSettings settings, List<Integer> levels) {
        List<Notice> notices = new ArrayList<>();
        settings.qos().ifPresent(qos -> notices.addAll(QosTables.ofRareLevels(qos, levels)));
        settings.adaptiveRouting()
                .ifPresent(rules -> notices.addAll(ifIdle("adaptive routing", rules::appliesTo, levels)));
        settings.congestionControl()
                .ifPresent(control -> notices.addAll(ifIdle("congestion control", control::appliesTo, levels)));
        return notices;
    }

    private static List<Notice> ifIdle(String feature, Predicate<Integer> appliesTo, List<Integer> levels) {
        if (levels.stream().anyMatch(appliesTo)) {
            return List.of();
        }
        return List.of(new Notice(
                "levels-unused",
                feature + " does nothing, since all traffic is on service level " + Listing.of(levels, LEVELS_SHOWN)
                        + ", where it does not apply"));
    }
}
