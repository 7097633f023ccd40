package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.app.internal.page.Recording;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Activity;
import org.ibtwin.twin.internal.scenario.Load;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.RecordedJob;
import org.ibtwin.twin.internal.scenario.Recorder;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Transport;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import picocli.CommandLine.Model.OptionSpec;

final class SimulateCommand extends IllustratedCommand {
    final FabricArgument fabric;
    final JobArguments traffic;
    final ScenarioArguments trouble;
    final SettingsArguments devices;
    final MeasuredArguments measured;
    final RoutesArguments routes;
    final CaptureArguments capture;

    boolean counters;
    boolean schema;

    SimulateCommand() {
        this(_ -> true);
    }

    private SimulateCommand(Predicate<String> isWanted) {
        super("simulate");
        fabric = include(new FabricArgument());
        traffic = include(new JobArguments(isWanted));
        trouble = include(new ScenarioArguments());
        devices = include(SettingsArguments.withInterconnect(isWanted));
        measured = include(new MeasuredArguments());
        routes = include(new RoutesArguments());
        capture = include(new CaptureArguments());
        describe(
                "Runs a job's traffic over the fabric, packet by packet or as flows, and tells how long it takes."
                        + " In place of FABRIC, a scenario (.yaml) can give the fabric, workloads, faults and expectations."
                        + " The result lists the value of each device figure that you leave out.",
                "  ibtwin simulate examples/two-level.txt --workload allreduce --size 16MiB",
                "  ibtwin simulate fabric.txt --workload alltoall --hosts 'gpu[001-064]'",
                "  ibtwin simulate fabric.txt --workload uniform --load 0.9 --json",
                "  ibtwin simulate fabric.txt --workload permutation \\",
                "      --fault 'switch-down spine1 at 20us'",
                "  ibtwin simulate examples/radar.yaml");
        flag("--counters")
                .order(2000)
                .help("Also give the counters of every port.")
                .into(boolean.class, given -> counters = given);
        flag("--schema")
                .order(2001)
                .help("Print the JSON Schema of scenario files.")
                .with(option -> option.help(true))
                .into(boolean.class, given -> schema = given);
    }

    /** Picocli is slow to learn the many settings. It needs those that are not named only to list or suggest them. */
    static SimulateCommand forArguments(List<String> args) {
        Set<String> named = new HashSet<>();
        for (String arg : args) {
            if (arg.startsWith("-")) {
                named.add(arg.split("=", 2)[0]);
            }
        }
        SimulateCommand lean = new SimulateCommand(named::contains);
        Map<String, OptionSpec> known = lean.spec.optionsMap();
        boolean isEnough = named.stream().map(known::get).allMatch(option -> option != null && !option.usageHelp());
        return isEnough ? lean : new SimulateCommand();
    }

    @Override
    ExitStatus run(Console console) throws IOException {
        if (!schema) {
            return super.run(console);
        }
        ScenarioSchema.write(console.out());
        return ExitStatus.SUCCESS;
    }

    @Override
    Illustrated answer(Console console) {
        if (ScenarioReader.isScenario(fabric.path)) {
            return answerScenarioFile(console);
        }
        Job job = traffic.requiredJob(Path.of(""));
        SimulationSettings settings = devices.settings(fabric.path, traffic.seed());
        if (trouble.areGiven()) {
            return answer("", scenarioOf(job, console).withSettings(settings), console);
        }
        RoutedFabric routed = routes.route(readFabric(console), job, console);
        Scenario alone = scenarioOf(routed, job).withSettings(settings);
        Function<Outcome, Report> view = outcome ->
                new SimulateReport(routed, outcome.activities().getFirst().job(), settings, counters);
        if (capture.areGiven()) {
            return illustrated("", alone, recorder -> run(alone, recorder, console), view, console);
        }
        if (!job.sizeRangeBytes().isEmpty()) {
            if (counters) {
                throw new InputException("--counters gives those of one run; give one --size, and no range");
            }
            return Illustrated.withoutMap(SweepReport.of(job, routed, settings, console), fabric.title(""));
        }
        if (reportFile != null) {
            return illustrated("", alone, recorder -> record(alone, job, recorder, console), view, console);
        }
        JobResult result;
        try (Progress progress = console.progress("simulating")) {
            result = job.run(routed.routes(), routed.hostPorts(), settings, progress);
        }
        console.notices(result.notices());
        return Illustrated.withoutMap(new SimulateReport(routed, result, settings, counters), fabric.title(""));
    }

    private FabricFile readFabric(Console console) {
        FabricFile read = measured.applyTo(fabric.readSilently(fabric.path, console));
        FabricFile equipped = Interconnect.equipped(read, devices.interconnect());
        console.notices(equipped.notices());
        return equipped;
    }

    private Illustrated answerScenarioFile(Console console) {
        ScenarioFile file = fabric.readScenario(
                List.of(traffic, routes, measured),
                trouble.choices(devices, devices.interconnect(), traffic.givenSeed()),
                console);
        Scenario scenario = file.scenario();
        return answer(file.title(), scenario.withSettings(devices.over(file)), console);
    }

    /** With failover, two separate subnets can serve one job, so the scenario judges which hosts are joined. */
    private Scenario scenarioOf(Job job, Console console) {
        FabricFile file = readFabric(console);
        return scenarioOf(routes.route(options -> RoutedFabric.ofAllParts(file, options), console), job);
    }

    private static Scenario scenarioOf(RoutedFabric routed, Job job) {
        return Scenario.of(routed, List.of(new Activity("job", new Load.OfJob(job), 0, Transport.defaults())));
    }

    private Illustrated answer(String title, Scenario base, Console console) {
        Scenario scenario = trouble.over(base);
        return illustrated(
                title,
                scenario,
                recorder -> run(scenario, recorder, console),
                outcome -> new ScenarioReport(title, scenario, outcome, counters),
                console);
    }

    /** Only a report needs the run recorded, which takes time. */
    private Outcome run(Scenario scenario, Recorder recorder, Console console) {
        return capture.run(scenario, reportFile == null ? List.of() : List.of(recorder), console);
    }

    private static Outcome record(Scenario scenario, Job job, Recorder recorder, Console console) {
        try (Progress progress = console.progress("simulating")) {
            return RecordedJob.run(scenario, job, recorder, progress);
        }
    }

    private Illustrated illustrated(
            String title,
            Scenario scenario,
            Function<Recorder, Outcome> runner,
            Function<Outcome, Report> view,
            Console console) {
        Recorder recorder = new Recorder(scenario);
        List<Notice> earlier = console.notices();
        Outcome outcome = runner.apply(recorder);
        console.notices(outcome.notices());
        Recording recording = new Recording(scenario, outcome, recorder.replay());
        RunAnswer run =
                new RunAnswer(scenario.fabric().fabric(), fabric.title(title), earlier, Optional.empty(), recording);
        return new Illustrated(view.apply(outcome), run.title(), run::writeAsAnswers);
    }
}
