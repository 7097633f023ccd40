package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.Scenarios;

/** Prints the flow engine's error where an adaptive job shares the fabric with one on static routes. */
final class MixedErrors {
    private static final int SEEDS = 3;

    private final Path scenario;

    private MixedErrors(Path scenario) {
        this.scenario = scenario;
    }

    static void print(Inputs inputs) throws IOException {
        MixedErrors table = new MixedErrors(inputs.folder("mixed").resolve("scenario.yaml"));
        System.out.println("\n| Fabric | Lanes | The adaptive job | The static job |\n|---|--:|--:|--:|");
        table.compare("Full tree, two levels", inputs.write(FlowErrors.tree(8, "4xNDR")));
        table.compare("Four cables to each spine", inputs.write(FlowErrors.tree(2, 4, "4xNDR")));
        table.compare("Full tree, three levels", inputs.write(Fabrics.fatTree3(8, "4xNDR")));
        table.compare("Real: SX6036, tapered", Corpus.file("ibnetdiscover/sx6036-qdr-fdr10.txt"));
        System.out.println();
    }

    private void compare(String name, Path fabric) throws IOException {
        compare(name, fabric, 1);
        compare("", fabric, 2);
    }

    private void compare(String name, Path fabric, int lanes) throws IOException {
        DoubleSummaryStatistics adaptive = new DoubleSummaryStatistics();
        DoubleSummaryStatistics fixed = new DoubleSummaryStatistics();
        for (String workload : List.of("permutation", "allreduce")) {
            for (int seed = 1; seed <= SEEDS; seed++) {
                Map<String, JobResult> flows = run(fabric, lanes, seed, "flow", workload);
                Map<String, JobResult> packets = run(fabric, lanes, seed, "packet", workload);
                adaptive.accept(percentOff("adaptive", flows, packets));
                fixed.accept(percentOff("static", flows, packets));
            }
        }
        System.out.printf(
                "| %s | %d | %s | %s |%n",
                name, lanes, CollectiveErrors.range(adaptive), CollectiveErrors.range(fixed));
    }

    private Map<String, JobResult> run(Path fabric, int lanes, int seed, String engine, String workload)
            throws IOException {
        String text = """
            version: 1
            fabric: "%s"
            seed: %d
            settings: {engine: %s, adaptive-levels: 0, sl2vl: "0,%d"}
            workloads:
              - {name: adaptive, workload: %s, size: 32MiB, hosts: 48, placement: random}
              - {name: static, workload: permutation, size: 128MiB, hosts: 16, placement: random, service-level: 1}
            """.formatted(fabric.toAbsolutePath(), seed, engine, lanes - 1, workload);
        Files.writeString(scenario, text);
        return Scenarios.run(scenario).workloads();
    }

    private static double percentOff(String job, Map<String, JobResult> flows, Map<String, JobResult> packets) {
        return FlowErrors.percentOff(Objects.requireNonNull(flows.get(job)), Objects.requireNonNull(packets.get(job)));
    }
}
