package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;

/** Prints the flow engine's error on collectives whose kind, size and hosts are drawn, and so were chosen by nobody. */
final class DrawnErrors {
    private static final int RUNS = 100;
    private static final int LEAST_HOSTS = 4;
    private static final int MOST_HOSTS = 32;
    private static final int LEAST_MEBIBYTES = 16;
    private static final int MOST_MEBIBYTES = 96;
    private static final double HEAVILY_BLOCKED_PERCENT = 40;
    private static final List<String> PLACEMENTS = List.of("ordered", "packed", "scattered", "random");

    private DrawnErrors() {}

    static void print(Path examples) throws IOException {
        System.out.println("\n| Fabric | Routing | Runs | Errors | Over 10% | Heavy runs | Errors | Over 10% |"
                + "\n|---|---|--:|--:|--:|--:|--:|--:|");
        compare("`examples/two-level.txt`", examples.resolve("two-level.txt"));
        compare("`examples/three-level.txt`", examples.resolve("three-level.txt"));
        compare("Real: SX6036", Corpus.file("ibnetdiscover/sx6036-qdr-fdr10.txt"));
        compare("Real: Avakas", Corpus.file("ibnetdiscover-p/avakas-qdr.txt"));
        compare("Real: PlaFRIM", Corpus.file("ibnetdiscover-p/plafrim-voltaire-qdr.txt"));
        System.out.println();
    }

    private static void compare(String name, Path file) throws IOException {
        RoutedFabric fabric = FlowErrors.routed(file);
        System.out.printf("| %s | static | %s |%n", name, cells(fabric, FlowErrors.USUAL));
        System.out.printf("| | adaptive | %s |%n", cells(fabric, FlowErrors.ADAPTIVE));
    }

    private static String cells(RoutedFabric fabric, SimulationSettings settings) {
        SplittableRandom random = new SplittableRandom(1);
        List<Double> light = new ArrayList<>();
        List<Double> heavy = new ArrayList<>();
        for (int run = 1; run <= RUNS; run++) {
            Job job = draw(random).with("seed", Integer.toString(run));
            JobResult packets = job.run(fabric, settings);
            JobResult flows = job.run(fabric, settings.withEngine(SimulationEngine.FLOW));
            boolean isHeavy = CollectiveErrors.mostBlockedPercent(packets) > HEAVILY_BLOCKED_PERCENT;
            (isHeavy ? heavy : light).add(FlowErrors.percentOff(flows, packets));
        }
        return ErrorsByNote.cells(light) + " | " + ErrorsByNote.cells(heavy);
    }

    private static Job draw(SplittableRandom random) {
        return CollectiveErrors.job(
                        CollectiveErrors.NAMES.get(random.nextInt(CollectiveErrors.NAMES.size())),
                        random.nextInt(LEAST_HOSTS, MOST_HOSTS + 1),
                        PLACEMENTS.get(random.nextInt(PLACEMENTS.size())))
                .withSizeBytes(random.nextLong(LEAST_MEBIBYTES, MOST_MEBIBYTES + 1) << 20);
    }
}
