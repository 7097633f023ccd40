package org.ibtwin.app;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.internal.Benchmark;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.perftest.Perftest;
import org.ibtwin.twin.internal.perftest.PerftestOptions;
import org.ibtwin.twin.internal.perftest.TwoHosts;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Runs a test of perftest or of the OSU benchmarks between two hosts, packet by packet.",
        footer = {
            "  ibtwin perftest ib_write_lat examples/two-level.txt node01 node32 -a",
            "  ibtwin perftest ib_write_bw fabric.txt gpu01 gpu02 --pcie 3.0x8 --report_gbits",
            "  ibtwin perftest osu_bw fabric.txt gpu01 gpu02 --profile hosts.profile"
        })
final class PerftestCommand extends ReportingCommand {
    /** perftest's K and M are powers of two. */
    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Quantities.parseBytes(text.replaceFirst("(?<=\\d)([KM])$", "$1iB"));
        }
    }

    @Parameters(
            index = "0",
            paramLabel = "TEST",
            description = "ib_write_lat, ib_read_lat, ib_send_lat, ib_write_bw, ib_read_bw, ib_send_bw,"
                    + " osu_latency or osu_bw.")
    String test = "";

    @Parameters(index = "1", paramLabel = "FABRIC", description = FabricOptions.FABRIC_HELP)
    Path path = Path.of("-");

    @Mixin
    FabricOptions fabric = new FabricOptions();

    @Mixin
    MeasuredArguments measured = new MeasuredArguments();

    @Parameters(
            index = "2",
            paramLabel = "SRC",
            description = "The client: a host name, description, GUID or LID, or NODE:PORT.")
    String source = "";

    @Parameters(
            index = "3",
            arity = "0..1",
            paramLabel = "DST",
            description = "The server, named likewise. Without one, or with the same port, it is a loopback test.")
    @Nullable
    String destination;

    @Option(
            names = {"-a", "--all"},
            description = "Run each power of two from 2 bytes to 8 MiB. The OSU tests run theirs unasked.")
    boolean all;

    @Option(
            names = {"-s", "--size"},
            paramLabel = "BYTES",
            split = ",",
            converter = Size.class,
            description =
                    "The size of a message, such as 4096 or 1M. The default is 2 for latency and 65536 for bandwidth.")
    List<Long> sizes = List.of();

    @Option(
            names = {"-n", "--iters"},
            paramLabel = "N",
            description = "Messages of each size, or windows for osu_bw. By default, enough for a steady figure.")
    @Nullable
    Integer iterations;

    @Option(
            names = "-m",
            paramLabel = "MTU|MIN:MAX",
            description = "The MTU, as in perftest, or a range of sizes, as in the OSU tests.")
    String mtuOrRange = "";

    @Option(
            names = {"-I", "--inline_size"},
            paramLabel = "BYTES",
            description = "The largest message to send inline.")
    @Nullable
    Integer inlineBytes;

    @Option(
            names = {"-H", "--report-histogram"},
            description = "Also print the time of each message, sorted. They differ only with --jitter or errors.")
    boolean histogram;

    @Option(
            names = {"-b", "--bidirectional"},
            description = "Send both ways at once, and add the two rates.")
    boolean bothWays;

    @Option(names = "--report_gbits", description = "Print Gb/s in place of MiB/s or MB/s.")
    boolean gigabits;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes all that is random. The default is 1.")
    long seed = 1;

    @Mixin
    SettingsArguments devices = SettingsArguments.ofIdlePath();

    @Mixin
    ForeignPerftestOptions foreign = new ForeignPerftestOptions();

    @Mixin
    RoutesArguments routes = new RoutesArguments();

    @Override
    Report answer(Console console) {
        PerftestOptions options = options(Benchmark.named(test));
        console.notices(foreign.check());
        SimulationSettings settings = withMtu(devices.settings(path, seed), options.test(), console);
        FabricFile file = measured.applyTo(fabric.read(path, console), console);
        RoutedFabric routed = routes.route(how -> RoutedFabric.ofAllParts(file, how), console);
        TwoHosts hosts = TwoHosts.named(routed.routes(), source, destination == null ? source : destination);
        console.notices(settings.warnings(routed.fabric()));
        try (Progress progress = console.progress("testing")) {
            return new PerftestReport(Perftest.run(hosts, options, settings, progress), histogram, gigabits);
        }
    }

    private SimulationSettings withMtu(SimulationSettings settings, Benchmark benchmark, Console console) {
        if (mtuOrRange.isEmpty() || mtuOrRange.contains(":")) {
            return settings;
        }
        if (benchmark.isMpi()) {
            console.notices(List.of(new Notice(
                    "mtu-not-size",
                    "-m " + mtuOrRange + " is taken as the MTU; for the sizes up to it, write -m :" + mtuOrRange)));
        }
        return settings.withMtuBytes(Math.clamp(new Size().convert(mtuOrRange), 0, Integer.MAX_VALUE));
    }

    private List<Long> sizesInRange(Benchmark benchmark) {
        String[] ends = mtuOrRange.split(":", 2);
        long least = ends[0].isEmpty() ? 0 : new Size().convert(ends[0]);
        long most = ends[1].isEmpty() ? PerftestOptions.allSizes(benchmark).getLast() : new Size().convert(ends[1]);
        if (!sizes.isEmpty()) {
            throw new InputException("-m " + mtuOrRange + " gives the sizes; leave out -s");
        }
        return PerftestOptions.sizesBetween(benchmark, least, most);
    }

    private PerftestOptions options(Benchmark benchmark) {
        if (all && !sizes.isEmpty()) {
            throw new InputException("-a runs all sizes; leave out either -a or -s");
        }
        if (bothWays && (destination == null || destination.equals(source))) {
            throw new InputException("-b takes two ports; name another as DST");
        }
        if (histogram && !benchmark.isLatency()) {
            throw new InputException("-H is for the latency tests; leave it out");
        }
        List<Long> chosen =
                mtuOrRange.contains(":") ? sizesInRange(benchmark) : all ? PerftestOptions.allSizes(benchmark) : sizes;
        return new PerftestOptions(
                benchmark,
                chosen.isEmpty() ? PerftestOptions.usualSizes(benchmark) : chosen,
                optional(iterations),
                optional(inlineBytes),
                bothWays);
    }

    private static OptionalInt optional(@Nullable Integer value) {
        return value == null ? OptionalInt.empty() : OptionalInt.of(value);
    }
}
