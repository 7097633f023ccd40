package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.Scenarios;

/** Prints how often the engines disagree on whether a fault costs a job a timeout. */
final class FaultErrors {
    private static final int RUNS = 100;
    private static final int LEAVES = 8;
    private static final int SPINES = 4;
    private static final long TIMEOUT_PS = 200_000_000_000L;
    private static final List<String> WORKLOADS =
            List.of("shift, size: 24MiB", "permutation, size: 24MiB", "incast, size: 8MiB", "allreduce, size: 128MiB");
    private static final List<String> DURATIONS = List.of("20us", "300us", "2ms", "10ms");

    private final Path fabric;
    private final Path scenario;

    private FaultErrors(Inputs inputs) throws IOException {
        this.fabric = inputs.write(Fabrics.fatTree2(LEAVES, "4xEDR"));
        this.scenario = inputs.folder("faults").resolve("scenario.yaml");
    }

    static void print(Inputs inputs) throws IOException {
        FaultErrors table = new FaultErrors(inputs);
        System.out.println(
                "\n| Fault | Routing | Timeouts | Missed | Added | Errors otherwise |\n|---|---|--:|--:|--:|--:|");
        table.compare("An uplink dies", random -> "link-down " + leafPort(random, SPINES + 1));
        table.compare("A spine dies", random -> "switch-down spine00" + random.nextInt(SPINES));
        table.compare(
                "A host's link is down for a while", random -> "link-down " + leafPort(random, 1) + forAWhile(random));
        table.compare("A leaf is down for a while", random -> "switch-down " + leaf(random) + forAWhile(random));
        System.out.println();
    }

    private void compare(String name, Function<SplittableRandom, String> faults) throws IOException {
        compare(name, faults, false);
        compare("", faults, true);
    }

    private void compare(String name, Function<SplittableRandom, String> faults, boolean isAdaptive)
            throws IOException {
        int timeouts = 0;
        int missed = 0;
        int added = 0;
        DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
        for (int seed = 1; seed <= RUNS; seed++) {
            JobResult packets = run(seed, "packet", faults, isAdaptive);
            JobResult flows = run(seed, "flow", faults, isAdaptive);
            long due = timeoutsOf(packets);
            long met = timeoutsOf(flows);
            timeouts += due > 0 ? 1 : 0;
            missed += met < due ? 1 : 0;
            added += met > due ? 1 : 0;
            if (met == due && packets.isComplete()) {
                errors.accept(FlowErrors.percentOff(flows, packets));
            }
        }
        System.out.printf(
                "| %s | %s | %d | %d | %d | %s |%n",
                name, isAdaptive ? "adaptive" : "static", timeouts, missed, added, CollectiveErrors.range(errors));
    }

    private JobResult run(int seed, String engine, Function<SplittableRandom, String> faults, boolean isAdaptive)
            throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        String text = """
            version: 1
            fabric: "%s"
            seed: %d
            settings: {engine: %s, adaptive: %b, ack-timeout: %dps}
            workloads: [{name: job, workload: %s, hosts: 8, placement: random}]
            faults: [%s at %dus]
            """.formatted(
                        fabric.toAbsolutePath(),
                        seed,
                        engine,
                        isAdaptive,
                        TIMEOUT_PS,
                        WORKLOADS.get(seed % WORKLOADS.size()),
                        faults.apply(random),
                        random.nextInt(20, 1500));
        Files.writeString(scenario, text);
        return Objects.requireNonNull(Scenarios.run(scenario).workloads().get("job"));
    }

    /** A job that fails has had all that it may. */
    private static long timeoutsOf(JobResult job) {
        return job.isComplete() ? job.completionPs() / TIMEOUT_PS : Long.MAX_VALUE;
    }

    private static String leaf(SplittableRandom random) {
        return "leaf00" + random.nextInt(LEAVES);
    }

    /** A leaf has as many hosts as uplinks, and the hosts come first. */
    private static String leafPort(SplittableRandom random, int firstPort) {
        return leaf(random) + ":" + (firstPort + random.nextInt(SPINES));
    }

    private static String forAWhile(SplittableRandom random) {
        return " for " + DURATIONS.get(random.nextInt(DURATIONS.size()));
    }
}
