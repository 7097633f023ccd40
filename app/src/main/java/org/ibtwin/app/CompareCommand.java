package org.ibtwin.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Progress;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.PriceList;
import org.ibtwin.formats.internal.PriceListReader;
import org.ibtwin.formats.internal.observed.Ibdiagnet;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.ibtwin.twin.internal.compare.Comparison;
import org.ibtwin.twin.internal.compare.Contender;
import org.ibtwin.twin.internal.compare.Fitting;
import org.ibtwin.twin.internal.compare.Offer;
import org.ibtwin.twin.internal.compare.Outlay;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Activity;
import org.ibtwin.twin.internal.scenario.Load;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Transport;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Runs the same workloads on each fabric, with each interconnect and each routing, and gives one"
                + " table of time, CPU share, cost and power. With --hosts N and no fabric, it designs one for each"
                + " interconnect.",
        footer = {
            "  ibtwin compare --hosts 64 HDR NDR RoCE-400 10GbE",
            "  ibtwin compare plan-a plan-b --workload allreduce,alltoall --size 1KiB,4MiB",
            "  ibtwin compare fabric.txt --routing auto,minhop --workload permutation \\",
            "      --fault 'switch-down spine1 at 20us'",
            "  ibtwin compare examples/radar.yaml EDR RoCE-100"
        })
final class CompareCommand extends IllustratedCommand {
    private static final int NAMES_IN_TITLE = 5;
    private static final List<String> USUAL_INTERCONNECTS = List.of("EDR", "HDR", "NDR", "RoCE-100", "10GbE-pause");

    @Mixin
    CandidateArguments candidates = new CandidateArguments();

    @Option(
            names = "--radix",
            paramLabel = "N",
            order = 3,
            description = "The ports of each switch, where it designs the fabrics. The default is each one's usual.")
    @Nullable
    Integer radix;

    @Option(names = "--prices", paramLabel = "FILE", order = 4, description = "A price list in CSV, as for design.")
    @Nullable
    Path priceFile;

    @Mixin
    JobListArguments traffic = new JobListArguments();

    @Mixin
    ScenarioArguments trouble = new ScenarioArguments();

    @Mixin
    SettingsArguments devices = SettingsArguments.withoutInterconnect();

    CompareCommand() {
        super("compare");
    }

    @Override
    Illustrated answer(Console console) {
        List<Path> paths = candidates.paths();
        if (radix != null && !paths.isEmpty()) {
            throw new InputException("--radix is for fabrics that compare designs itself; leave it out");
        }
        List<Contender> contenders = paths.stream().anyMatch(ScenarioReader::isScenario)
                ? ofScenario(paths, console)
                : ofFabrics(paths, console);
        Comparison comparison;
        try (Progress progress = console.progress("comparing")) {
            comparison = Comparison.run(contenders, progress);
        }
        console.notices(comparison.notices());
        List<String> names = contenders.stream().map(Contender::name).toList();
        return Illustrated.withoutMap(new CompareReport(comparison), Listing.of(names, NAMES_IN_TITLE));
    }

    private List<Contender> ofScenario(List<Path> paths, Console console) {
        if (paths.size() > 1
                || traffic.describeJobs()
                || !candidates.engines().isEmpty()
                || candidates.virtualLanes != null
                || priceFile != null) {
            throw new InputException("a scenario names its own fabric, routes and workloads; give it alone with"
                    + " interconnects, and for a design give its folder");
        }
        Path path = paths.getFirst();
        List<Contender> contenders = new ArrayList<>();
        for (Optional<Interconnect> chosen : eachOrNone(candidates.interconnects())) {
            ScenarioFile file =
                    ScenarioReader.read(path, trouble.choices(devices, chosen, traffic.givenSeed()), _ -> {});
            console.notices(contenders.isEmpty() ? file.notices() : List.of());
            String name = chosen.map(Interconnect::name).orElse(path.toString());
            Scenario written = file.scenario().withExpectations(List.of());
            Scenario scenario = trouble.over(written.withSettings(devices.over(file)));
            contenders.add(new Contender(name, "", file.interconnect(), Outlay.UNKNOWN, List.of(scenario)));
        }
        return contenders;
    }

    private List<Contender> ofFabrics(List<Path> paths, Console console) {
        List<Job> jobs = traffic.jobs();
        Optional<PriceList> prices = Optional.ofNullable(priceFile).map(PriceListReader::read);
        prices.ifPresent(list -> console.notices(list.notices()));
        Map<String, Offer> offers = paths.isEmpty() ? designed(prices) : given(paths, prices, console);
        List<Contender> contenders = new ArrayList<>();
        offers.forEach((offerName, offer) -> {
            for (Optional<RoutingEngine> engine : eachOrNone(candidates.engines())) {
                String name = offerName + engine.map(each -> " " + each).orElse("");
                contenders.add(Contender.blame(name, () -> contender(name, offer, engine, jobs, console)));
            }
        });
        return contenders;
    }

    private Map<String, Offer> designed(Optional<PriceList> prices) {
        int hosts = traffic.hosts()
                .filter(text -> text.strip().matches("\\d{1,9}"))
                .map(text -> Integer.parseInt(text.strip()))
                .orElseThrow(() -> new InputException("say what to compare: fabrics, folders from 'ibtwin design -o',"
                        + " or a bare number of hosts, as in 'ibtwin compare --hosts 64 NDR RoCE-400'"));
        Fitting fitting = new Fitting(hosts, radix == null ? OptionalInt.empty() : OptionalInt.of(radix), prices);
        List<Interconnect> named = candidates.interconnects();
        Map<String, Offer> offers = new LinkedHashMap<>();
        for (Interconnect each : named.isEmpty()
                ? USUAL_INTERCONNECTS.stream().map(Interconnect::named).toList()
                : named) {
            offers.put(each.name(), Contender.blame(each.name(), () -> fitting.offer(each)));
        }
        return offers;
    }

    private Map<String, Offer> given(List<Path> paths, Optional<PriceList> prices, Console console) {
        Map<String, Offer> offers = new LinkedHashMap<>();
        for (Path path : paths) {
            Offer offer = Files.isDirectory(path) && !Ibdiagnet.hasWrittenTo(path)
                    ? ofDesign(path, prices)
                    : Offer.of(candidates.read(path, console));
            List<Interconnect> interconnects = candidates.interconnects();
            if (interconnects.isEmpty()) {
                offers.put(path.toString(), offer);
            }
            interconnects.forEach(
                    each -> offers.put((paths.size() > 1 ? path + " " : "") + each.name(), offer.madeOf(each)));
        }
        return offers;
    }

    private static Offer ofDesign(Path folder, Optional<PriceList> prices) {
        if (DesignFile.folderOf(folder).isEmpty()) {
            throw new InputException(folder + ": this folder has no " + StoredDesign.FILE_NAME
                    + "; give one that 'ibtwin design -o' wrote, or a fabric's file");
        }
        return Offer.of(StoredDesign.read(folder).design(), folder, prices);
    }

    private Contender contender(
            String name, Offer offer, Optional<RoutingEngine> engine, List<Job> jobs, Console console) {
        RoutedFabric routed;
        try (Progress progress = console.progress("routing")) {
            RoutedFabricOptions options = RoutedFabricOptions.defaults().withEngine(engine.orElse(RoutingEngine.AUTO));
            if (candidates.virtualLanes != null && engine.orElse(RoutingEngine.AUTO) == RoutingEngine.AUTO) {
                options = options.withVirtualLanes(candidates.virtualLanes);
            }
            routed = RoutedFabric.ofAllParts(offer.file(), options.withProgress(progress));
        }
        SimulationSettings own = devices.over(Interconnect.settingsOf(offer.interconnect()), traffic.seed());
        SimulationSettings settings = offer.cables().under(own).withWarnings(routed.notices());
        List<Scenario> scenarios = jobs.stream()
                .map(job -> new Activity(job.workload(), new Load.OfJob(job), 0, Transport.defaults()))
                .map(activity ->
                        trouble.over(Scenario.of(routed, List.of(activity)).withSettings(settings)))
                .toList();
        return new Contender(name, offer.shape(), offer.interconnect(), offer.outlay(), scenarios);
    }

    private static <T> List<Optional<T>> eachOrNone(List<T> choices) {
        return choices.isEmpty()
                ? List.of(Optional.empty())
                : choices.stream().map(Optional::of).toList();
    }
}
