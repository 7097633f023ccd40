package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;

/** Prints how far the flow engine's time for each collective is from the packet engine's, fabric by fabric. */
final class CollectiveErrors {
    private static final long SIZE_BYTES = 64 << 20;
    private static final double TOLERATED_PERCENT = 10;
    private static final List<String> ALGORITHMS = List.of("ring", "tree", "halving-doubling", "in-switch");
    private static final List<String> OTHERS = List.of("allgather", "broadcast", "alltoall");

    private final Inputs inputs;

    CollectiveErrors(Inputs inputs) {
        this.inputs = inputs;
    }

    void print(Path examples) throws IOException {
        System.out.println("\n| Fabric | Hosts | Static routes | Adaptive routing |\n|---|---|---|---|");
        compare("Full tree, two levels", FlowErrors.tree(8, "4xNDR"));
        compare("Full tree, three levels", Fabrics.fatTree3(6, "4xHDR"));
        compare("Tapered 4 to 1", FlowErrors.tree(2, "4xNDR"));
        compare("Two levels, one slow link", FlowErrors.tree(8, "1xNDR"));
        compare("Two levels, one link at 1xSDR", FlowErrors.tree(8, "1xSDR"));
        compare("Three levels, 3 cables missing", Fabrics.damaged(Fabrics.fatTree3(6, "4xHDR"), 3, 1));
        compare("`examples/three-level.txt`", examples.resolve("three-level.txt"), 64);
        compare("Real: NDR, two levels", Corpus.file("ibnetdiscover/topograph-ndr-2025.txt"), 24);
        compare("Real: SX6036, tapered", Corpus.file("ibnetdiscover/sx6036-qdr-fdr10.txt"), 64);
        compare("Real: Avakas, some slow hosts", Corpus.file("ibnetdiscover-p/avakas-qdr.txt"), 64);
        compare("Real: PlaFRIM, three rates, no tree", Corpus.file("ibnetdiscover-p/plafrim-voltaire-qdr.txt"), 64);
        System.out.println();
    }

    private void compare(String name, Fabric fabric) throws IOException {
        compare(name, inputs.write(fabric), fabric.hostPorts().size());
    }

    private static void compare(String name, Path file, int hosts) throws IOException {
        RoutedFabric fabric = FlowErrors.routed(file);
        for (String placement : List.of("packed", "random")) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d, %s | %s | %s |%n",
                    placement.equals("packed") ? name : "",
                    hosts,
                    placement,
                    errors(fabric, hosts, placement, FlowErrors.USUAL),
                    errors(fabric, hosts, placement, FlowErrors.ADAPTIVE));
        }
    }

    /** Gives the range of those within the tolerance, and names each of the others. */
    private static String errors(RoutedFabric fabric, int hosts, String placement, SimulationSettings settings) {
        DoubleSummaryStatistics within = new DoubleSummaryStatistics();
        List<String> parts = new ArrayList<>();
        for (String name : Stream.concat(ALGORITHMS.stream(), OTHERS.stream()).toList()) {
            Job job = (ALGORITHMS.contains(name) ? Job.of("allreduce").with("algorithm", name) : Job.of(name))
                    .with("hosts", Integer.toString(hosts))
                    .with("placement", placement)
                    .withSizeBytes(SIZE_BYTES);
            long flowPs =
                    job.run(fabric, settings.withEngine(SimulationEngine.FLOW)).completionPs();
            double percent = 100.0 * flowPs / job.run(fabric, settings).completionPs() - 100;
            if (Math.abs(percent) <= TOLERATED_PERCENT) {
                within.accept(percent);
            } else {
                parts.add(String.format(Locale.ROOT, "**%s %+.0f%%**", name, percent));
            }
        }
        if (within.getCount() > 0) {
            parts.addFirst(String.format(Locale.ROOT, "%+.1f%% to %+.1f%%", within.getMin(), within.getMax()));
        }
        return String.join("; ", parts);
    }
}
