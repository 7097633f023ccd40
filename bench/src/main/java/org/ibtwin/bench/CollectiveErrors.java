package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.sim.CableLengths;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;

/** Prints how far the flow engine's time for each collective is from the packet engine's, fabric by fabric. */
final class CollectiveErrors {
    private static final long SIZE_BYTES = 64 << 20;
    private static final long LARGE_BYTES = 512 << 20;
    private static final double TOLERATED_PERCENT = 10;
    private static final int CABLE_DRAWS = 5;
    private static final List<String> ALGORITHMS = List.of("ring", "tree", "halving-doubling", "in-switch");
    static final List<String> NAMES = Stream.concat(
                    ALGORITHMS.stream(), Stream.of("allgather", "broadcast", "alltoall"))
            .toList();

    private final Inputs inputs;
    private final long sizeBytes;
    private final List<String> placements;
    private final List<String> misses = new ArrayList<>();
    private final ErrorsByNote byNote = new ErrorsByNote();

    private CollectiveErrors(Inputs inputs, long sizeBytes, String... placements) {
        this.inputs = inputs;
        this.sizeBytes = sizeBytes;
        this.placements = List.of(placements);
    }

    static void print(Inputs inputs, Path examples) throws IOException {
        CollectiveErrors table = new CollectiveErrors(inputs, SIZE_BYTES, "packed", "random");
        table.compareTwoLevels();
        table.compareOthers(examples);
        table.printMisses();
    }

    /** With this size, a tree's chunks outgrow a switch's buffer. */
    static void printLarge(Inputs inputs) throws IOException {
        CollectiveErrors table = new CollectiveErrors(inputs, LARGE_BYTES, "random");
        table.compareTwoLevels();
        table.compare("Four cables to each spine, one at 1xSDR", FlowErrors.tree(2, 4, "1xSDR"));
        table.printMisses();
    }

    private void compareTwoLevels() throws IOException {
        System.out.println("\n| Fabric | Hosts | Static routes | Adaptive routing |\n|---|---|---|---|");
        compare("Full tree, two levels", FlowErrors.tree(8, "4xNDR"));
        compare("Tapered 4 to 1", FlowErrors.tree(2, "4xNDR"));
        compare("Two levels, one slow link", FlowErrors.tree(8, "1xNDR"));
        compare("Two levels, one link at 1xSDR", FlowErrors.tree(8, "1xSDR"));
        compare("Four cables to each spine, one slow", FlowErrors.tree(2, 4, "1xNDR"));
    }

    private void compareOthers(Path examples) throws IOException {
        compare("Full tree, three levels", Fabrics.fatTree3(6, "4xHDR"));
        compare("Three levels, 3 cables missing", Fabrics.damaged(Fabrics.fatTree3(6, "4xHDR"), 3, 1));
        // Only on a torus is the order of the names far from packed.
        compare(
                "Torus, 4 by 4",
                inputs.write(Fabrics.torus(4, "4xNDR", 4, 4)),
                64,
                List.of("ordered", "packed", "random"));
        compare("`examples/three-level.txt`", examples.resolve("three-level.txt"), 64);
        compare("Real: NDR, two levels", Corpus.file("ibnetdiscover/topograph-ndr-2025.txt"), 24);
        compare("Real: SX6036, tapered", Corpus.file("ibnetdiscover/sx6036-qdr-fdr10.txt"), 64);
        compare("Real: Avakas, some slow hosts", Corpus.file("ibnetdiscover-p/avakas-qdr.txt"), 64);
        compare("Real: PlaFRIM, three rates, no tree", Corpus.file("ibnetdiscover-p/plafrim-voltaire-qdr.txt"), 64);
    }

    private void printMisses() {
        System.out.println("\n| Fabric | Run | Error | Without credit | With other cables |\n|---|---|--:|--:|--:|");
        misses.forEach(System.out::println);
        byNote.print();
        System.out.println();
    }

    private void compare(String name, Fabric fabric) throws IOException {
        compare(name, inputs.write(fabric), fabric.hostPorts().size());
    }

    private void compare(String name, Path file, int hosts) throws IOException {
        compare(name, file, hosts, placements);
    }

    private void compare(String name, Path file, int hosts, List<String> placements) throws IOException {
        RoutedFabric fabric = FlowErrors.routed(file);
        for (String placement : placements) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d, %s | %s | %s |%n",
                    placement.equals(placements.getFirst()) ? name : "",
                    hosts,
                    placement,
                    errors(name, fabric, hosts, placement, FlowErrors.USUAL),
                    errors(name, fabric, hosts, placement, FlowErrors.ADAPTIVE));
        }
    }

    /** Gives the range of the errors, and notes each that is beyond the tolerance. */
    private String errors(
            String fabricName, RoutedFabric fabric, int hosts, String placement, SimulationSettings settings) {
        DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
        for (String name : NAMES) {
            Job job = job(name, hosts, placement).withSizeBytes(sizeBytes);
            JobResult packets = job.run(fabric, settings);
            JobResult flows = job.run(fabric, settings.withEngine(SimulationEngine.FLOW));
            double percent = FlowErrors.percentOff(flows, packets);
            byNote.add(flows, percent);
            errors.accept(percent);
            if (isMiss(percent)) {
                misses.add(String.format(
                        Locale.ROOT,
                        "| %s | `%s`, %s, %s | %+.1f%% | %.0f%% | %s |",
                        fabricName,
                        name,
                        placement,
                        settings.adaptiveRouting().isPresent() ? "adaptive" : "static",
                        percent,
                        mostBlockedPercent(packets),
                        cableSpread(job, fabric, settings, packets)));
            }
        }
        return range(errors);
    }

    static Job job(String name, int hosts, String placement) {
        return (ALGORITHMS.contains(name) ? Job.of("allreduce").with("algorithm", name) : Job.of(name))
                .with("hosts", Integer.toString(hosts))
                .with("placement", placement)
                .withSizeBytes(SIZE_BYTES);
    }

    static boolean isMiss(double percent) {
        return Math.abs(percent) > TOLERATED_PERCENT;
    }

    static SimulationSettings withOtherCables(SimulationSettings settings, long seed) {
        return settings.withCableLengths(new CableLengths(9, 11, seed));
    }

    static double mostBlockedPercent(JobResult result) {
        long blockedPs = result.simulation().mostBlocked(1).stream()
                .mapToLong(PortTraffic::blockedPs)
                .sum();
        return 100.0 * blockedPs / result.completionPs();
    }

    /** Shows how far the packet engine is from itself, when cables differ by a metre. */
    private static String cableSpread(Job job, RoutedFabric fabric, SimulationSettings settings, JobResult usual) {
        return range(LongStream.rangeClosed(1, CABLE_DRAWS)
                .mapToObj(seed -> job.run(fabric, withOtherCables(settings, seed)))
                .mapToDouble(result -> FlowErrors.percentOff(result, usual))
                .summaryStatistics());
    }

    static String range(DoubleSummaryStatistics percents) {
        return String.format(Locale.ROOT, "%+.1f%% to %+.1f%%", percents.getMin(), percents.getMax());
    }
}
