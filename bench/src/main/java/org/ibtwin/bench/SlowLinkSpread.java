package org.ibtwin.bench;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.ibtwin.sim.CableLengths;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;

/** Prints how much a centimetre of cable changes the packet engine's time, under adaptive routing behind a slow link. */
final class SlowLinkSpread {
    private static final List<String> RATES = List.of("4xNDR", "1xNDR", "1xHDR", "1xEDR", "1xSDR");
    private static final List<String> COLLECTIVES = List.of("broadcast", "halving-doubling");
    private static final int CABLE_DRAWS = 5;

    private SlowLinkSpread() {}

    static void print(Inputs inputs) throws IOException {
        System.out.println("\n| One uplink at | `" + String.join("` | `", COLLECTIVES) + "` |\n|---|--:|--:|");
        for (String rate : RATES) {
            RoutedFabric fabric = FlowErrors.routed(inputs.write(FlowErrors.tree(8, rate)));
            System.out.print("| " + rate + " |");
            COLLECTIVES.forEach(name -> printSpreads(name, fabric));
            System.out.println();
        }
        System.out.println();
    }

    private static void printSpreads(String name, RoutedFabric fabric) {
        Job job = CollectiveErrors.job(name, fabric.hostPorts().size(), "random");
        double[] percents = SlowLinkErrors.placementSeeds()
                .mapToDouble(seed -> spreadPercent(job.withSeed(seed), fabric))
                .sorted()
                .toArray();
        System.out.printf(Locale.ROOT, " %.1f%% to %.1f%% |", percents[0], percents[percents.length - 1]);
    }

    /** Returns by how much the longest run is longer than the shortest. */
    private static double spreadPercent(Job job, RoutedFabric fabric) {
        LongSummaryStatistics timesPs = LongStream.rangeClosed(1, CABLE_DRAWS)
                .mapToObj(draw -> FlowErrors.ADAPTIVE.withCableLengths(new CableLengths(9.99, 10.01, draw)))
                .mapToLong(settings -> job.run(fabric, settings).completionPs())
                .summaryStatistics();
        return 100.0 * timesPs.getMax() / timesPs.getMin() - 100;
    }
}
