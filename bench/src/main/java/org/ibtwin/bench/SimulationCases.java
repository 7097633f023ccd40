package org.ibtwin.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    /** Our times, and htsim's if it is there. */
    private record Race(List<Timing> ours, @Nullable Timing theirs) {}

    private final Runner runner;
    private final Inputs inputs;
    private final @Nullable Path htsim;

    SimulationCases(Runner runner, Inputs inputs, @Nullable Path htsim) {
        this.runner = runner;
        this.inputs = inputs;
        this.htsim = htsim;
    }

    void s1() throws IOException, InterruptedException {
        Race race = race(S1, trial(S1, "--ack-every", "1"), trial(S1, "--ack-every", "1", "--threads", "1"));
        Row.print("S1, one thread", race.ours.get(1), "htsim", race.theirs);
        Row.print("S1", race.ours.get(0), "htsim", race.theirs);
    }

    void s2() throws IOException, InterruptedException {
        Race race = race(S2, trial(S2, "--ack-every", "1"));
        Row.print("S2", race.ours.getFirst(), "htsim", race.theirs);
    }

    /** htsim would take minutes on this one, so the packet rate is held against its rate on S1. */
    void s3() throws IOException, InterruptedException {
        Race race = race(S1, trial(S3));
        Timing ours = race.ours.getFirst();
        Timing theirs = race.theirs;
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
        List<Timing> times = runner.inTurns(List.of(trial(work, "--threads", "2"), trial(work, "--threads", "1")));
        Row.print("8,192 hosts, 4 MB, two threads", times.get(0), "one thread", times.get(1));
    }

    void sizes() throws IOException, InterruptedException {
        List<Timing> times =
                runner.inTurns(List.of(trial(new Permutation(16, 4_000_000)), trial(new Permutation(16, 40_000_000))));
        Row.print("1,024 hosts, 4 MB", times.get(0), "40 MB", times.get(1));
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

    void flow() throws IOException, InterruptedException {
        Path fabric = inputs.fatTree(8);
        Map<String, Double> completionNs = new HashMap<>();
        Runner.Trial flows = allReduce(fabric, "flow", completionNs);
        // During the long run, a machine that reclaims idle memory drops files that a start has to read.
        List<Timing> times = runner.inTurns(List.of(flows, flows, allReduce(fabric, "packet", completionNs)));
        double error =
                100 * requireNonNull(completionNs.get("flow")) / requireNonNull(completionNs.get("packet")) - 100;
        String name = String.format(Locale.ROOT, "Flow engine, 1 GiB AllReduce on 128 hosts, off by %+.2f%%", error);
        Row.print(name, times.get(0), "packet engine", times.get(2));
        Row.print("The same, run again at once", times.get(1), "packet engine", times.get(2));
    }

    void flowErrors() throws IOException {
        new FlowErrors(inputs).print();
    }

    void collectiveErrors() throws IOException {
        CollectiveErrors.print(inputs, runner.launcher().resolveSibling("examples"));
    }

    void largeCollectiveErrors() throws IOException {
        CollectiveErrors.printLarge(inputs);
    }

    void drawnErrors() throws IOException {
        DrawnErrors.print(runner.launcher().resolveSibling("examples"));
    }

    void slowLinkErrors() throws IOException {
        SlowLinkErrors.print(inputs);
    }

    private static Runner.Trial allReduce(Path fabric, String engine, Map<String, Double> completionNsByEngine) {
        return once -> {
            Runner.Outcome outcome = once.ibtwin(
                            "", "simulate", fabric, "--workload=allreduce", "--size=1GiB", "--engine", engine)
                    .require("delivered_bytes", 2 * 127 * (1L << 30));
            completionNsByEngine.put(
                    engine, outcome.json().required("completion_ns").asDouble());
            return outcome.timing();
        };
    }

    private Race race(Permutation htsimWork, Runner.Trial... ours) throws IOException, InterruptedException {
        List<Runner.Trial> trials = new ArrayList<>(List.of(ours));
        Path peer = htsim;
        if (peer != null) {
            trials.add(_ -> htsim(peer, htsimWork));
        }
        List<Timing> times = runner.inTurns(trials);
        return new Race(times.subList(0, ours.length), peer == null ? null : times.getLast());
    }

    private Runner.Trial trial(Permutation work, String... options) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of("simulate", inputs.fatTree(work.radix())));
        arguments.addAll(List.of("--workload", inputs.permutation(work.hosts(), work.flowBytes())));
        arguments.addAll(List.of("--mtu", MTU, "--cable-length", "2m..50m"));
        arguments.addAll(List.of(options));
        return once -> once.ibtwin("", arguments.toArray())
                .require("data_packets", work.packets())
                .timing();
    }

    private Timing htsim(Path program, Permutation work) throws IOException, InterruptedException {
        List<Object> arguments = new ArrayList<>(List.of("-nodes", work.hosts()));
        arguments.addAll(List.of("-tm", inputs.permutation(work.hosts(), work.flowBytes())));
        arguments.addAll(List.of(HTSIM_OPTIONS.split(" ")));
        Timing timing = runner.peer(program, arguments.toArray());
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
