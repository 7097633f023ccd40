package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.ibtwin.bench.trial.BlindTrial;
import org.ibtwin.fabric.InputException;
import org.jspecify.annotations.Nullable;
import org.opentest4j.TestAbortedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench/run",
        description = "Times ibtwin as a whole process, each case back to back with its peer. Cases on real fabrics"
                + " read the folder in IBTWIN_CORPUS; OpenSM, ibsim and ibdmchk are taken from the PATH.")
final class Bench implements Callable<Integer> {
    enum Case {
        S1,
        S2,
        S3,
        THREADS,
        SIZES,
        LARGE,
        SELENE,
        FLOW,
        FLOW_ERRORS,
        COLLECTIVE_ERRORS,
        LARGE_COLLECTIVE_ERRORS,
        DRAWN_ERRORS,
        SLOW_LINK_ERRORS,
        MIXED_ERRORS,
        FAULT_ERRORS,
        SLOW_LINK_SPREAD,
        FTREE,
        DFSSSP,
        CHECK,
        BRING_UP,
        HUGE,
        DESIGN,
        PAGE,
        SCALE,
        HISTORY
    }

    @Parameters(paramLabel = "CASE", description = "${COMPLETION-CANDIDATES}. The default is all.")
    List<Case> cases = List.of(Case.values());

    @Option(names = "--htsim", paramLabel = "FILE", description = "The htsim_roce binary, to run beside S1 to S3.")
    @Nullable
    Path htsim;

    @Option(
            names = "--accuracy",
            paramLabel = "PATH",
            description = "Time nothing, but try calibration on these measurements; see docs/validation.md.")
    @Nullable
    Path measurements;

    @Option(
            names = "--blind-trial",
            paramLabel = "FABRIC",
            arity = "1..*",
            description = "Time nothing, but hide faults in these fabrics for diagnose to find; see docs/diagnose.md.")
    List<Path> trialFabrics = List.of();

    @Option(names = "--seed", paramLabel = "N", description = "The first of the trial's 300 seeds. The default is 1.")
    long seed = 1;

    @Option(names = "--runs", paramLabel = "N", description = "Take the median of N runs. The default is 3.")
    int runs = 3;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (measurements != null) {
            try {
                return Accuracy.run(measurements) ? 0 : 1;
            } catch (InputException e) {
                System.err.println("bench/run: " + e.getMessage());
                return 2;
            }
        }
        if (runs < 1 || (htsim != null && !Files.isExecutable(htsim))) {
            System.err.println("bench/run: --runs takes 1 or more, and --htsim a program that can be run");
            return 2;
        }
        Path scratch = Files.createTempDirectory("ibtwin-bench");
        try {
            if (!trialFabrics.isEmpty()) {
                return runTrial(scratch);
            }
            Path launcher = Path.of(System.getProperty("ibtwin.launcher"));
            Runner runner = new Runner(launcher, scratch, runs);
            Inputs inputs = new Inputs(scratch);
            SimulationCases simulation = new SimulationCases(runner, inputs, htsim);
            RoutingCases routing = new RoutingCases(runner, inputs);
            BringUpCase bringUp = new BringUpCase(launcher, inputs, runs);
            Row.printHeader();
            for (Case each : cases) {
                run(each, simulation, routing, bringUp, runner, inputs);
            }
        } finally {
            delete(scratch);
        }
        return 0;
    }

    private int runTrial(Path scratch) throws IOException {
        try {
            return BlindTrial.run(trialFabrics, seed, scratch) ? 0 : 1;
        } catch (InputException e) {
            System.err.println("bench/run: " + e.getMessage());
            return 2;
        }
    }

    private static void run(
            Case which,
            SimulationCases simulation,
            RoutingCases routing,
            BringUpCase bringUp,
            Runner runner,
            Inputs inputs)
            throws IOException, InterruptedException {
        try {
            switch (which) {
                case S1 -> simulation.s1();
                case S2 -> simulation.s2();
                case S3 -> simulation.s3();
                case THREADS -> simulation.threads();
                case SIZES -> simulation.sizes();
                case LARGE -> simulation.large();
                case SELENE -> simulation.selene();
                case FLOW -> simulation.flow();
                case FLOW_ERRORS -> simulation.flowErrors();
                case COLLECTIVE_ERRORS -> simulation.collectiveErrors();
                case LARGE_COLLECTIVE_ERRORS -> simulation.largeCollectiveErrors();
                case DRAWN_ERRORS -> simulation.drawnErrors();
                case SLOW_LINK_ERRORS -> simulation.slowLinkErrors();
                case MIXED_ERRORS -> MixedErrors.print(inputs);
                case FAULT_ERRORS -> FaultErrors.print(inputs);
                case SLOW_LINK_SPREAD -> SlowLinkSpread.print(inputs);
                case FTREE -> routing.ftree();
                case DFSSSP -> routing.dfsssp();
                case CHECK -> routing.check();
                case BRING_UP -> bringUp.run(36);
                case HUGE -> routing.huge();
                case PAGE -> new PageCase(runner.launcher()).run();
                case DESIGN -> new DesignCase(runner, inputs).run();
                case HISTORY -> new HistoryCase(runner, inputs).run();
                case SCALE -> new ScaleCase(runner, inputs).run();
            }
        } catch (TestAbortedException missing) {
            System.err.println(which + " is skipped: " + missing.getMessage());
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
