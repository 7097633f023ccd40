package org.ibtwin.app;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.formats.TablesFile;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.health.internal.diagnosis.Cause;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.health.internal.diagnosis.DiagnosisOptions;
import org.ibtwin.health.internal.diagnosis.Evidence;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.ibtwin.twin.internal.CableCosts;
import org.ibtwin.twin.internal.PathForecast;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Command(
        description =
                "Ranks the causes behind counters and other readings, from files in any order or else from the"
                        + " history. Prints commands for the next step, and runs none. Ends with status 1 if it finds an error.",
        footer = {
            "  ibtwin diagnose fabric.txt errors.txt",
            "  ibqueryerrors | ibtwin diagnose -",
            "  ibtwin diagnose /var/tmp/ibdiagnet2",
            "  ibtwin diagnose --hosts 'gpu[01-16]' --since 02:00 --until 02:30",
            "  ibtwin diagnose --workload allreduce --size 64MiB"
        })
final class DiagnoseCommand extends IllustratedCommand {
    @Mixin
    EvidenceArguments sources = new EvidenceArguments();

    @Option(
            names = "--hosts",
            paramLabel = "LIST",
            order = 4,
            description = "Show only what lies on the paths among these hosts, which also run the --workload.")
    @Nullable
    String hosts;

    @Option(names = "--all", order = 8, description = "Show every finding whole, not only the first of each kind.")
    boolean all;

    @Option(
            names = "--workload",
            paramLabel = "NAME|FILE",
            order = 100,
            description = "Say what each bad cable costs this job, and what disabling it would: "
                    + WorkloadChooser.NAMES + ", a GOAL trace, or an htsim .cm file.")
    @Nullable
    String workload;

    @Mixin
    CommandSpec jobOptions = JobArguments.declare(Set.of(JobParameter.HOSTS));

    @Mixin
    SettingsArguments devices = new SettingsArguments();

    @Mixin
    RoutesArguments routes = new RoutesArguments();

    DiagnoseCommand() {
        super("diagnose");
    }

    @Override
    Illustrated answer(Console console) {
        Moments moments = Moments.local();
        Optional<Job> job = job();
        SimulationSettings settings = devices.settings(JobArguments.seed(jobOptions));
        Readings readings = sources.read(moments, console);
        Evidence evidence =
                readings.evidence(tables(readings, console), moments.clock().getZone());
        DiagnosisOptions options = PathForecast.optionsFor(evidence, settings);
        Diagnosis diagnosis = Diagnosis.of(evidence, hosts == null ? options : options.withHosts(hosts))
                .acknowledging(sources.acknowledgements(moments));
        Map<Cause, CableCosts.Cost> costs = job.map(asked -> costs(diagnosis, evidence, asked, settings, console))
                .orElse(Map.of());
        DiagnoseReport report = new DiagnoseReport(diagnosis, costs, all, moments);
        String title = sources.title();
        return new Illustrated(report, title, answers -> {
            Fabric shown = evidence.knownNodes();
            new FindingsAnswer(shown, List.of(report.asPart(shown, console.notices()))).writeAsAnswers(answers, title);
        });
    }

    private Optional<Job> job() {
        if (workload == null) {
            JobArguments.refuseWithoutWorkload(jobOptions);
            return Optional.empty();
        }
        Job job = JobArguments.withGiven(Job.of(workload), jobOptions);
        return Optional.of(hosts == null ? job : job.with(JobParameter.HOSTS.toString(), hosts));
    }

    private Optional<ForwardingTables> tables(Readings readings, Console console) {
        if (routes.tables == null) {
            return Optional.empty();
        }
        Fabric fabric = readings.fabric()
                .orElseThrow(() -> new InputException("--tables needs the cabling; add what ibnetdiscover prints"));
        TablesFile file = TablesReader.read(routes.tables, fabric);
        console.notices(file.notices());
        return Optional.of(file.tables());
    }

    private Map<Cause, CableCosts.Cost> costs(
            Diagnosis diagnosis, Evidence evidence, Job job, SimulationSettings settings, Console console) {
        UnaryOperator<RoutedFabricOptions> withKnownTables = options -> evidence.tables()
                .filter(_ -> !routes.areComputed())
                .map(options::withTables)
                .orElse(options);
        Function<Fabric, RoutedFabric> router = fabric -> {
            FabricFile file = new FabricFile(fabric, FabricFormat.IBNETDISCOVER, List.of(), List.of());
            return routes.route(options -> RoutedFabric.of(file, withKnownTables.apply(options), job), console);
        };
        SimulationSettings asked =
                devices.given().contains("--engine") ? settings : settings.withEngine(SimulationEngine.FLOW);
        return CableCosts.of(diagnosis, evidence, router, job, asked, notice -> console.notices(List.of(notice)));
    }
}
