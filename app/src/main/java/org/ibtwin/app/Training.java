package org.ibtwin.app;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;

/** Runs the usual commands once, while the launcher's build records which classes to load ahead of time. */
final class Training {
    private Training() {}

    /** Takes the folder of the examples, and one for files that are thrown away. */
    public static void main(String[] args) {
        HeadStart.begin();
        Console.ofProcess().progress("training").close();
        Path examples = Path.of(args[0]);
        List<List<String>> commands = new ArrayList<>(commands(examples, Path.of(args[1])));
        // Where the tools' shim is not installed, this one only complains.
        commands.add(List.of("emulate", examples.resolve("two-level.txt").toString(), "--", "true"));
        for (List<String> command : commands) {
            Console console = new Console(
                    InputStream.nullInputStream(),
                    OutputStream.nullOutputStream(),
                    Device.FILE,
                    System.err,
                    Device.FILE);
            Main.run(console, command.toArray(String[]::new));
        }
        // Even this loads classes.
        System.exit(0);
    }

    static List<List<String>> commands(Path examples, Path scratch) {
        String fabric = examples.resolve("two-level.txt").toString();
        String errors = examples.resolve("guides/errors-1.txt").toString();
        String history = scratch.resolve("history.db").toString();
        return List.of(
                List.of("info", fabric),
                List.of("info", fabric, "--json"),
                List.of("route", fabric, "-o", scratch.toString()),
                List.of("route", fabric, "--json"),
                List.of("check", fabric, "--tables", scratch.toString(), "--plan", fabric),
                List.of("trace", fabric, "node01", "node32", "--tables", scratch.toString()),
                List.of("simulate", fabric, "--workload", "allreduce", "--size", "16MiB", "--threads", "2"),
                List.of(
                        "simulate",
                        fabric,
                        "--workload=allreduce",
                        "--size=1GiB",
                        "--chunk-size=1MiB",
                        "--engine=flow"),
                List.of("simulate", fabric, "--workload=alltoall", "--size=1GiB", "--engine=flow", "--json"),
                List.of(
                        "simulate",
                        fabric,
                        "--workload",
                        examples.resolve("pipeline.cm").toString(),
                        "--json"),
                List.of(
                        "simulate",
                        fabric,
                        "--workload=permutation",
                        "--size=2MB",
                        "--ack-every=1",
                        "--cable-length=2m..50m"),
                List.of(
                        "design",
                        "--hosts",
                        "100",
                        "-o",
                        scratch.resolve("design").toString()),
                List.of("compare", "EDR", "10GbE", "--hosts", "4", "--workload", "permutation"),
                List.of("perftest", "ib_write_lat", fabric, "node01", "node32"),
                List.of("simulate", examples.resolve("radar.yaml").toString()),
                List.of("diagnose", fabric, errors),
                List.of("import", fabric, errors, "--time=now", "--history", history),
                List.of("diagnose", "--history", history, "--json"),
                List.of("export", fabric, "--as", "ibnetdiscover"));
    }
}
