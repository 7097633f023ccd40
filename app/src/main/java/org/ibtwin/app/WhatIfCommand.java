package org.ibtwin.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.Failure;
import org.ibtwin.twin.internal.Gains;
import org.ibtwin.twin.internal.JobCosts;
import org.ibtwin.twin.internal.WhatIf;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Suspect;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import org.ibtwin.twin.internal.study.Availability;
import org.ibtwin.twin.internal.study.FailureRates;
import org.ibtwin.twin.internal.study.FaultStudy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Fails each switch and link in turn, or those that you name, repairs the routes, and ranks the"
                        + " failures by hosts cut off and bandwidth lost. With --workload it simulates before and after."
                        + " Given a scenario (.yaml), it injects each fault in mid-run and ranks them by the margin left to the deadlines.",
        footer = {
            "  ibtwin whatif fabric.txt",
            "  ibtwin whatif fabric.txt --fail spine003 --fail leaf000:19",
            "  ibtwin whatif fabric.txt --fail spine003 --workload alltoall --size 4MiB",
            "  ibtwin whatif examples/radar.yaml --availability"
        })
final class WhatIfCommand extends IllustratedCommand {
    @Mixin
    FabricArgument fabric = new FabricArgument();

    @Option(
            names = "--fail",
            paramLabel = "ELEMENT",
            order = 1,
            description =
                    "A switch, a link as NODE:PORT, or a list such as spine[1-2]. All that are given fail together.")
    List<String> failed = new ArrayList<>();

    @Option(
            names = "--top",
            paramLabel = "N",
            order = 2,
            description = "List N failures of each kind. The default is 10.")
    int top = 10;

    @Mixin
    StudyArguments trials = new StudyArguments();

    @Mixin
    ScenarioArguments trouble = new ScenarioArguments();

    @Mixin
    JobArguments traffic = new JobArguments();

    @Mixin
    SettingsArguments devices = new SettingsArguments();

    @Mixin
    RoutesArguments routes = new RoutesArguments();

    WhatIfCommand() {
        super("whatif");
    }

    @Override
    Illustrated answer(Console console) {
        if (top < 1) {
            throw new InputException("--top takes 1 or more, not " + top);
        }
        if (ScenarioReader.isScenario(fabric.path)) {
            return answerScenario(console);
        }
        if (trials.areGiven() || trouble.areGiven()) {
            throw new InputException("faults in mid-run, failover and availability need a scenario (.yaml) in place of "
                    + fabric.path + "; examples/radar.yaml is one");
        }
        Job job = traffic.job();
        SimulationSettings settings = devices.settings(fabric.path, traffic.seed());
        RoutedFabric routed = routes.route(fabric.read(console), job, console);
        console.notices(outOfReach(job, settings));
        WhatIfReport report = answerFabric(routed, job, settings, console);
        List<Link> worst = report.ranked().getFirst().failure().links();
        return Illustrated.withMap(report, fabric.title(""), routed.fabric(), worst);
    }

    private List<Notice> outOfReach(@Nullable Job job, SimulationSettings settings) {
        String why = "the bandwidth of random pairs comes from the static routes and the links' rates alone, so ";
        if (job == null && !devices.given().isEmpty()) {
            String options = String.join(", ", devices.given());
            return List.of(new Notice("option-ignored", why + "it takes a --workload to try " + options));
        }
        return settings.adaptiveRouting().isPresent()
                ? List.of(new Notice("static-bandwidth", why + "only the job's figures show adaptive routing"))
                : List.of();
    }

    private Illustrated answerScenario(Console console) {
        ScenarioFile file = fabric.readScenario(
                List.of(traffic, routes), trouble.choices(devices, Optional.empty(), traffic.givenSeed()), console);
        Scenario written = file.scenario();
        Scenario asked = trouble.over(written.withFaults(List.of()).withSettings(devices.over(file)));
        List<Suspect> suspects = suspects(asked);
        Optional<FailureRates> rates = trials.wantAvailability() ? Optional.of(trials.rates(asked)) : Optional.empty();
        FaultStudy study;
        try (Progress progress = console.progress("trying faults")) {
            study = FaultStudy.of(asked.withFaults(written.faults()), suspects, trials.moments(), progress);
        }
        console.notices(study.notices());
        Report report = new FaultStudyReport(
                file.title(),
                study,
                rates.map(given -> Availability.of(asked, study, given)),
                Stream.concat(study.assumptions().stream(), trials.assumptions().stream())
                        .toList(),
                top);
        return Illustrated.withoutMap(report, fabric.title(file.title()));
    }

    /** Returns those that --fault and --fail name, or else all. */
    private List<Suspect> suspects(Scenario asked) {
        List<Suspect> named =
                new ArrayList<>(asked.faults().stream().map(Suspect::given).toList());
        if (!failed.isEmpty()) {
            named.add(Suspect.together(asked, failed));
        }
        if (!named.isEmpty() && trials.wantAvailability()) {
            throw new InputException("availability follows from all single faults; leave out --fail and --fault");
        }
        return named.isEmpty() ? Suspect.allOf(asked) : named;
    }

    private WhatIfReport answerFabric(
            RoutedFabric routed, @Nullable Job job, SimulationSettings settings, Console console) {
        List<Failure> failures =
                failed.isEmpty() ? Failure.each(routed.fabric()) : List.of(Failure.named(routed.fabric(), failed));
        WhatIf study = new WhatIf(routed);
        console.notices(study.notices());

        List<WhatIf.Outcome> ranked;
        try (Progress progress = console.progress("trying failures")) {
            ranked = study.rank(failures, progress);
        }
        if (job == null) {
            return new WhatIfReport(ranked, top, JobCosts.none(), Optional.empty(), false);
        }
        JobCosts costs;
        try (Progress progress = console.progress("running the job on each")) {
            costs = ranked.size() == 1 ? JobCosts.none() : JobCosts.of(study, ranked, job, settings, progress);
        }
        ranked = costs.rank(ranked);
        console.notices(costs.notices());
        Gains gains = new Gains(study.fabric());
        console.notices(gains.of(ranked, costs));
        Optional<WhatIf.Comparison> comparison = Optional.empty();
        try (Progress progress = console.progress("simulating")) {
            comparison = Optional.of(study.compare(ranked, job, settings, progress));
        } catch (WhatIf.NoJobLeftException e) {
            console.notices(List.of(new Notice("no-comparison", String.valueOf(e.getMessage()))));
        }
        comparison.ifPresent(runs -> console.notices(runs.notices()));
        comparison.flatMap(gains::of).map(List::of).ifPresent(console::notices);
        return new WhatIfReport(ranked, top, costs, comparison, !failed.isEmpty() && comparison.isEmpty());
    }
}
