package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ibtwin.testkit.Corpus;
import org.jspecify.annotations.Nullable;

/** Packet simulation, beside htsim in its lossless RoCE mode. */
final class SimulationCases {
    private static final int MTU = 4096;
    private static final Permutation S1 = new Permutation(16, 2_000_000);
    private static final Permutation S2 = new Permutation(32, 200_000);
    private static final Permutation S3 = new Permutation(16, 20_000_000);

    private static final String HTSIM_OPTIONS = "-linkspeed 400000 -mtu 4096 -queue_type lossless_input -q 1000"
            + " -hop_latency 0.05 -switch_latency 0.1 -end 1000000 -strat ecmp_host -paths 1";

    /** One random permutation on a full three-level fat tree. */
    private record Permutation(int radix, long flowBytes) {
        int hosts() {
            return radix * radix * radix / 4;
        }

        long packets() {
            return hosts() * Math.ceilDiv(flowBytes, MTU);
        }
    }

    private final Runner runner;
    private final Inputs inputs;
    private final @Nullable Path htsim;
    private @Nullable Timing htsimOnS1;

    SimulationCases(Runner runner, Inputs inputs, @Nullable Path htsim) {
        this.runner = runner;
        this.inputs = inputs;
        this.htsim = htsim;
    }

    void s1() throws IOException, InterruptedException {
        htsimOnS1 = htsim(S1);
        Row.print("S1, one thread", ibtwin(S1, "--ack-every", "1", "--threads", "1"), "htsim", htsimOnS1);
        Row.print("S1", ibtwin(S1, "--ack-every", "1"), "htsim", htsimOnS1);
    }

    void s2() throws IOException, InterruptedException {
        Row.print("S2", ibtwin(S2, "--ack-every", "1"), "htsim", htsim(S2));
    }

    /** htsim would take minutes on this one, so the packet rate is held against its rate on S1. */
    void s3() throws IOException, InterruptedException {
        Timing theirs = htsimOnS1 != null ? htsimOnS1 : htsim(S1);
        Timing ours = ibtwin(S3);
        double ourRate = S3.packets() / ours.seconds();
        String ourText = ours + ", " + perSecond(ourRate);
        if (theirs == null) {
            Row.print("S3", ourText);
        } else {
            double theirRate = S1.packets() / theirs.seconds();
            Row.print("S3", ourText, "htsim " + perSecond(theirRate), ourRate / theirRate);
        }
    }

    void threads() throws IOException, InterruptedException {
        Permutation work = new Permutation(32, 4_000_000);
        Row.print(
                "8,192 hosts, 4 MB, two threads",
                ibtwin(work, "--threads", "2"),
                "one thread",
                ibtwin(work, "--threads", "1"));
    }

    void sizes() throws IOException, InterruptedException {
        Row.print(
                "1,024 hosts, 4 MB",
                ibtwin(new Permutation(16, 4_000_000)),
                "40 MB",
                ibtwin(new Permutation(16, 40_000_000)));
    }

    void large() throws IOException, InterruptedException {
        Runner.Outcome outcome = runner.once()
                .ibtwin("", "simulate", inputs.fatTree(52), "--workload=permutation", "--hosts=32768", "--size=1MB")
                .require("delivered_bytes", 32_768L * 1_000_000);
        Row.print("32,768 hosts, 1 MB", outcome.timing().toString());
    }

    void selene() throws IOException, InterruptedException {
        Path fabric = Corpus.file("ibnetdiscover/selene-compute-hdr.txt").toAbsolutePath();
        Runner.Outcome outcome = runner.ibtwin("-Xmx1g", "simulate", fabric, "--workload=permutation", "--size=2MB")
                .require("delivered_bytes", 3675L * 2_000_000);
        Row.print("Selene, 2 MB permutation, 1 GiB heap", outcome.timing().toString());
    }

    /** Holds the flow engine against the packet engine, which takes a minute or so and therefore runs once. */
    void flow() throws IOException, InterruptedException {
        Path fabric = inputs.fatTree(8);
        Runner.Outcome flows = allReduce(runner, fabric, "flow");
        Runner.Outcome packets = allReduce(runner.once(), fabric, "packet");
        double error = 100
                        * flows.json().required("completion_ns").asDouble()
                        / packets.json().required("completion_ns").asDouble()
                - 100;
        String name = String.format(Locale.ROOT, "Flow engine, 1 GiB AllReduce on 128 hosts, off by %+.2f%%", error);
        Row.print(name, flows.timing(), "packet engine", packets.timing());
        Row.print(
                "The same, less start-up",
                lessStartUp(flows, fabric, "flow"),
                "packet engine",
                lessStartUp(packets, fabric, "packet"));
    }

    void flowErrors() throws IOException {
        new FlowErrors(inputs).print();
    }

    /** Takes off the time of a job of one byte, which is all starting, reading, routing and printing. */
    private Timing lessStartUp(Runner.Outcome whole, Path fabric, String engine)
            throws IOException, InterruptedException {
        Timing startUp = runner.ibtwin("", "simulate", fabric, "--workload=permutation", "--size=1", "--engine", engine)
                .timing();
        return new Timing(whole.timing().seconds() - startUp.seconds(), 0);
    }

    private static Runner.Outcome allReduce(Runner runner, Path fabric, String engine)
            throws IOException, InterruptedException {
        return runner.ibtwin("", "simulate", fabric, "--workload=allreduce", "--size=1GiB", "--engine", engine)
                .require("delivered_bytes", 2 * 127 * (1L << 30));
    }

    private Timing ibtwin(Permutation work, String... options) throws IOException, InterruptedException {
        List<Object> arguments = new ArrayList<>(List.of("simulate", inputs.fatTree(work.radix())));
        arguments.addAll(List.of("--workload", inputs.permutation(work.hosts(), work.flowBytes())));
        arguments.addAll(List.of("--mtu", MTU, "--cable-length", "2m..50m"));
        arguments.addAll(List.of(options));
        return runner.ibtwin("", arguments.toArray())
                .require("data_packets", work.packets())
                .timing();
    }

    private @Nullable Timing htsim(Permutation work) throws IOException, InterruptedException {
        if (htsim == null) {
            return null;
        }
        List<Object> arguments = new ArrayList<>(List.of("-nodes", work.hosts()));
        arguments.addAll(List.of("-tm", inputs.permutation(work.hosts(), work.flowBytes())));
        arguments.addAll(List.of(HTSIM_OPTIONS.split(" ")));
        Timing timing = runner.peer(htsim, arguments.toArray());
        try (Stream<String> lines = Files.lines(runner.output())) {
            long finished = lines.filter(line -> line.contains(" finished at ")).count();
            if (finished != work.hosts()) {
                throw new IllegalStateException("htsim finished " + finished + " of " + work.hosts() + " flows");
            }
        }
        return timing;
    }

    private static String perSecond(double packets) {
        return String.format(Locale.ROOT, "%,.0f packets/s", packets);
    }
}
