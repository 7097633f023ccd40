package org.ibtwin.app;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;

/** Runs the usual commands once, while the launcher's build records their classes and profiles. */
final class Training {
    /** The engines' training runs on a large fabric that the full one leaves, and so comes after it. */
    private enum Cache {
        FULL,
        PACKET,
        FLOW
    }

    private Training() {}

    /** Takes which cache is made, the folder of the examples, and one for scratch files. */
    public static void main(String[] args) throws InterruptedException, ExecutionException {
        Console.ofProcess().progress("training").close();
        Path examples = Path.of(args[1]);
        Path scratch = Path.of(args[2]);
        Cache cache = Cache.valueOf(args[0].toUpperCase(Locale.ROOT));
        List<List<String>> commands = new ArrayList<>(
                switch (cache) {
                    case PACKET -> packetCommands(examples, scratch);
                    case FLOW -> flowCommands(examples, scratch);
                    case FULL -> fullCommands(examples, scratch);
                });
        if (cache == Cache.FULL) {
            // Where the tools' shim is not installed, this one only complains.
            commands.add(List.of("emulate", examples.resolve("two-level.txt").toString(), "--", "true"));
        }
        // On a thread that ends, as a command's does, since that loads classes too.
        FutureTask<?> running = new FutureTask<>(() -> commands.forEach(Training::run), commands);
        Thread.ofPlatform().start(running).join();
        running.get();
        if (cache != Cache.FLOW) {
            WarmUp.run(); // Last, so that the profiles are those of real traffic.
        }
        HeadStart.begin(List.of()).join();
        HeadStart.begin(List.of("--json")).join();
        // Even these load classes.
        Main.wouldBeKeptAlive();
        System.exit(0);
    }

    private static void run(List<String> command) {
        Console console = new Console(
                InputStream.nullInputStream(), OutputStream.nullOutputStream(), Device.FILE, System.err, Device.FILE);
        Main.run(console, command.toArray(String[]::new));
    }

    private static List<List<String>> packetCommands(Path examples, Path scratch) {
        String fabric = examples.resolve("two-level.txt").toString();
        String large = scratch.resolve("design/fabric.txt").toString();
        String matrix = examples.resolve("pipeline.cm").toString();
        return List.of(
                List.of(
                        "simulate",
                        large,
                        "--workload=permutation",
                        "--size=1MB",
                        "--ack-every=1",
                        "--cable-length=2m..50m",
                        "--threads=2"),
                List.of("simulate", fabric, "--workload=allreduce", "--size=16MiB", "--engine=packet"),
                List.of("simulate", fabric, "--workload=alltoall", "--size=1MiB", "--json"),
                List.of("simulate", fabric, "--workload", matrix, "--json"));
    }

    private static List<List<String>> flowCommands(Path examples, Path scratch) {
        String fabric = examples.resolve("two-level.txt").toString();
        String large = scratch.resolve("design/fabric.txt").toString();
        String matrix = examples.resolve("pipeline.cm").toString();
        return List.of(
                List.of("simulate", large, "--workload=permutation", "--cable-length=2m..50m", "--engine=flow"),
                List.of("simulate", fabric, "--workload", matrix, "--engine=flow"),
                List.of(
                        "simulate",
                        fabric,
                        "--workload=allreduce",
                        "--size=1GiB",
                        "--chunk-size=1MiB",
                        "--engine=flow"),
                List.of("simulate", fabric, "--workload=alltoall", "--size=1GiB", "--engine=flow", "--json"));
    }

    static List<List<String>> fullCommands(Path examples, Path scratch) {
        String fabric = examples.resolve("two-level.txt").toString();
        String errors = examples.resolve("guides/errors-1.txt").toString();
        String history = scratch.resolve("history.db").toString();
        String design = scratch.resolve("design").toString();
        List<List<String>> writers = List.of(
                List.of("route", fabric, "-o", scratch.toString()),
                List.of("design", "--hosts=1024", "--radix=16", "--shape=fat-tree", "-o", design));
        List<List<String>> others = List.of(
                List.of("info", fabric),
                List.of("info", fabric, "--json"),
                List.of("check", fabric, "--tables", scratch.toString(), "--plan", fabric),
                List.of("route", fabric, "--json"),
                List.of("trace", fabric, "node01", "node32", "--tables", scratch.toString()),
                List.of("compare", "EDR", "10GbE", "--hosts", "4", "--workload", "permutation"),
                List.of("perftest", "ib_write_lat", fabric, "node01", "node32"),
                List.of("simulate", examples.resolve("radar.yaml").toString()),
                List.of("diagnose", fabric, errors),
                List.of("import", fabric, errors, "--time=now", "--history", history),
                List.of("diagnose", "--history", history, "--json"),
                List.of("export", fabric, "--as", "ibnetdiscover"));
        return Stream.of(writers, packetCommands(examples, scratch), flowCommands(examples, scratch), others)
                .flatMap(List::stream)
                .toList();
    }
}
