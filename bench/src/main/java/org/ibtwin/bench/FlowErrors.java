package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.routing.AdaptiveGroups;
import org.ibtwin.sim.AdaptiveRouting;
import org.ibtwin.sim.Sender;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;

/** Prints how far the flow engine's answers are from the packet engine's, as a table of its own. */
final class FlowErrors {
    private static final String RATE = "4xNDR";
    private static final int LEAVES = 8;
    private static final int HOSTS_PER_LEAF = 8;
    private static final long SIZE_BYTES = 16 << 20;

    static final SimulationSettings USUAL = SimulationSettings.defaults();
    static final SimulationSettings ADAPTIVE = USUAL.withAdaptiveRouting(AdaptiveRouting.among(AdaptiveGroups::of));

    private final Inputs inputs;

    FlowErrors(Inputs inputs) {
        this.inputs = inputs;
    }

    void print() throws IOException {
        RoutedFabric full = routed(tree(HOSTS_PER_LEAF, RATE));
        RoutedFabric tapered = routed(tree(HOSTS_PER_LEAF / 4, RATE));
        RoutedFabric uneven = routed(tree(HOSTS_PER_LEAF - 3, RATE));
        RoutedFabric slowed = routed(tree(HOSTS_PER_LEAF, "1xNDR"));
        System.out.println(
                "\n| Traffic | Completion time | Mean throughput | Throughput of one rank |\n|---|--:|--:|--:|");
        compare("Random permutation", full, job("permutation"), USUAL);
        compare("Random permutation, adaptive", full, job("permutation"), ADAPTIVE);
        compare("Random permutation, tapered", tapered, job("permutation"), USUAL);
        compare("All-to-all, tapered", tapered, job("alltoall"), USUAL);
        compare("All-to-all, 5 spines", uneven, job("alltoall"), USUAL);
        compare("All-to-all, one slow link", slowed, job("alltoall"), USUAL);
        compare("All-to-all, adaptive", full, job("alltoall"), ADAPTIVE);
        compare("All-to-all, adaptive, one slow link", slowed, job("alltoall"), ADAPTIVE);
        compare("Ring AllReduce, one slow link", slowed, job("allreduce").with("algorithm", "ring"), USUAL);
        compare(
                "Incast with victims, tapered",
                tapered,
                Job.of(incastWithVictims().toString()),
                USUAL);
        RoutedFabric torus = routed(Fabrics.torus(2, RATE, 6, 3));
        compare("Shift on a 6 by 3 torus, packed", torus, job("shift").with("placement", "packed"), USUAL);
        for (String workload : List.of("incast", "shift", "alltoall")) {
            compare(workload, full, job(workload), USUAL);
        }
        for (String algorithm : List.of("ring", "tree", "halving-doubling", "in-switch")) {
            compare("allreduce, " + algorithm, full, job("allreduce").with("algorithm", algorithm), USUAL);
        }
        System.out.println();
    }

    private static void compare(String name, RoutedFabric fabric, Job job, SimulationSettings settings) {
        JobResult packets = job.run(fabric, settings);
        JobResult flows = job.run(fabric, settings.withEngine(SimulationEngine.FLOW));
        List<Sender> exact = packets.simulation().senders();
        DoubleSummaryStatistics ranks = IntStream.range(0, exact.size())
                .mapToDouble(i -> 100
                                * flows.simulation().senders().get(i).gbps()
                                / exact.get(i).gbps()
                        - 100)
                .summaryStatistics();
        System.out.printf(
                Locale.ROOT,
                "| %s | %+.1f%% | %+.1f%% | %+.0f%% to %+.0f%% |%n",
                name,
                percentOff(flows, packets),
                100 * flows.simulation().meanHostGbps() / packets.simulation().meanHostGbps() - 100,
                ranks.getMin(),
                ranks.getMax());
    }

    static double percentOff(JobResult result, JobResult reference) {
        return 100.0 * result.completionPs() / reference.completionPs() - 100;
    }

    private static Job job(String workload) {
        return Job.of(workload).withSizeBytes(SIZE_BYTES);
    }

    private RoutedFabric routed(Fabric fabric) throws IOException {
        return routed(inputs.write(fabric));
    }

    static RoutedFabric routed(Path file) throws IOException {
        return RoutedFabric.of(FabricReader.read(file), RoutedFabricOptions.defaults());
    }

    /** Half of the hosts of each other leaf send to host 0, and one more sends to a neighbour of that host. */
    private Path incastWithVictims() throws IOException {
        List<String> flows = new ArrayList<>();
        for (int leaf = 1; leaf < LEAVES; leaf++) {
            int first = leaf * HOSTS_PER_LEAF;
            IntStream.range(first, first + HOSTS_PER_LEAF / 2).forEach(host -> flows.add(host + "->0"));
            flows.add(first + HOSTS_PER_LEAF - 1 + "->" + leaf);
        }
        List<String> lines =
                new ArrayList<>(List.of("Nodes " + LEAVES * HOSTS_PER_LEAF, "Connections " + flows.size()));
        flows.forEach(flow -> lines.add(flow + " start 0 size " + SIZE_BYTES));
        return Files.write(inputs.folder("incast").resolve("victims.cm"), lines);
    }

    static Fabric tree(int spines, String firstUplinkRate) {
        return tree(spines, 1, firstUplinkRate);
    }

    /** Each leaf has so many cables to each spine. */
    static Fabric tree(int spines, int cables, String firstUplinkRate) {
        Sketch sketch = new Sketch(RATE);
        List<NodeBuilder> leaves = IntStream.range(0, LEAVES)
                .mapToObj(leaf -> sketch.addSwitch("leaf" + leaf, HOSTS_PER_LEAF + spines * cables, HOSTS_PER_LEAF))
                .toList();
        for (int i = 0; i < spines; i++) {
            NodeBuilder spine = sketch.addSwitch("spine" + i, LEAVES * cables, 0);
            for (int port = 0; port < LEAVES * cables; port++) {
                sketch.connect(leaves.get(port / cables), spine, i == 0 && port == 0 ? firstUplinkRate : RATE);
            }
        }
        return sketch.build();
    }
}
