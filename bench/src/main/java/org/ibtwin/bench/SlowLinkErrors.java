package org.ibtwin.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;

/** Prints the flow engine's error where it is least sure: under adaptive routing, behind a slow link. */
final class SlowLinkErrors {
    private static final int PLACEMENTS = 10;
    private static final long FIRST_SEED = 101;
    private static final List<String> COLLECTIVES =
            List.of("ring", "tree", "halving-doubling", "broadcast", "alltoall");
    private static final List<Long> SIZES_MIB = List.of(8L, 16L, 32L, 48L, 64L, 128L);
    private static final SimulationSettings PACKETS = FlowErrors.ADAPTIVE;
    private static final SimulationSettings FLOWS = PACKETS.withEngine(SimulationEngine.FLOW);

    private SlowLinkErrors() {}

    static void print(Inputs inputs) throws IOException {
        RoutedFabric quartered = FlowErrors.routed(inputs.write(FlowErrors.tree(8, "1xNDR")));
        System.out.println("\n| Size | Packed | Without credit | Random | Without credit |\n|--:|--:|--:|--:|--:|");
        SIZES_MIB.forEach(sizeMib -> compareAllToAlls(sizeMib, quartered));

        printHeading();
        comparePlacements("alltoall", FlowErrors.routed(inputs.write(FlowErrors.tree(8, "4xHDR"))), 1);
        comparePlacements("alltoall", FlowErrors.routed(inputs.write(FlowErrors.tree(2, 4, "4xHDR"))), 4);

        RoutedFabric single = FlowErrors.routed(inputs.write(FlowErrors.tree(8, "1xSDR")));
        RoutedFabric parallel = FlowErrors.routed(inputs.write(FlowErrors.tree(2, 4, "1xSDR")));
        printHeading();
        COLLECTIVES.forEach(name -> comparePlacements(name, single, 1));
        COLLECTIVES.forEach(name -> comparePlacements(name, parallel, 4));
        System.out.println();
    }

    static LongStream placementSeeds() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + PLACEMENTS);
    }

    private static void printHeading() {
        System.out.println(
                "\n| Cables to a spine | Collective | Mean error | Errors | Over 10% | With other cables | Over 10% |");
        System.out.println("|--:|---|--:|--:|--:|--:|--:|");
    }

    private static void compareAllToAlls(long sizeMib, RoutedFabric fabric) {
        System.out.print("| " + sizeMib + " MiB |");
        for (String placement : List.of("packed", "random")) {
            Job job = CollectiveErrors.job("alltoall", fabric.hostPorts().size(), placement)
                    .withSizeBytes(sizeMib << 20);
            JobResult packets = job.run(fabric, PACKETS);
            System.out.printf(
                    Locale.ROOT,
                    " %+.1f%% | %.0f%% |",
                    FlowErrors.percentOff(job.run(fabric, FLOWS), packets),
                    CollectiveErrors.mostBlockedPercent(packets));
        }
        System.out.println();
    }

    /** Tells bias from chance, by how far the packet engine is from itself with other cables. */
    private static void comparePlacements(String name, RoutedFabric fabric, int cables) {
        List<Double> ofFlows = new ArrayList<>();
        List<Double> ofCables = new ArrayList<>();
        for (long seed : placementSeeds().toArray()) {
            Job job = CollectiveErrors.job(name, fabric.hostPorts().size(), "random")
                    .withSeed(seed);
            JobResult usual = job.run(fabric, PACKETS);
            ofFlows.add(FlowErrors.percentOff(job.run(fabric, FLOWS), usual));
            ofCables.add(
                    FlowErrors.percentOff(job.run(fabric, CollectiveErrors.withOtherCables(PACKETS, seed)), usual));
        }
        System.out.printf(
                Locale.ROOT,
                "| %d | `%s` | %+.1f%% | %s | %s |%n",
                cables,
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
