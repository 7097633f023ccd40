package org.ibtwin.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;

/**
 * Tells the flow engine's bias from chance where single packets set the pace. Over many placements, it prints that
 * engine's error beside how far the packet engine is from itself with other cables.
 */
final class SlowLinkErrors {
    private static final int PLACEMENTS = 10;
    private static final long FIRST_SEED = 101;
    private static final List<String> COLLECTIVES =
            List.of("ring", "tree", "halving-doubling", "broadcast", "alltoall");

    private SlowLinkErrors() {}

    static void print(Inputs inputs) throws IOException {
        RoutedFabric fabric = FlowErrors.routed(inputs.write(FlowErrors.tree(8, "1xSDR")));
        System.out.println("\n| Collective | Mean error | Errors | Over 10% | With other cables | Over 10% |");
        System.out.println("|---|--:|--:|--:|--:|--:|");
        COLLECTIVES.forEach(name -> compare(name, fabric));
        System.out.println();
    }

    private static void compare(String name, RoutedFabric fabric) {
        SimulationSettings settings = FlowErrors.ADAPTIVE;
        List<Double> ofFlows = new ArrayList<>();
        List<Double> ofCables = new ArrayList<>();
        for (long seed = FIRST_SEED; seed < FIRST_SEED + PLACEMENTS; seed++) {
            Job job = CollectiveErrors.job(name, fabric.hostPorts().size(), "random")
                    .withSeed(seed);
            JobResult usual = job.run(fabric, settings);
            ofFlows.add(FlowErrors.percentOff(job.run(fabric, settings.withEngine(SimulationEngine.FLOW)), usual));
            ofCables.add(
                    FlowErrors.percentOff(job.run(fabric, CollectiveErrors.withOtherCables(settings, seed)), usual));
        }
        System.out.printf(
                Locale.ROOT,
                "| `%s` | %+.1f%% | %s | %s |%n",
                name,
                summary(ofFlows).getAverage(),
                rangeAndMisses(ofFlows),
                rangeAndMisses(ofCables));
    }

    private static String rangeAndMisses(List<Double> percents) {
        long misses = percents.stream().filter(CollectiveErrors::isMiss).count();
        return CollectiveErrors.range(summary(percents)) + " | " + misses;
    }

    private static DoubleSummaryStatistics summary(List<Double> percents) {
        return percents.stream().mapToDouble(Double::doubleValue).summaryStatistics();
    }
}
