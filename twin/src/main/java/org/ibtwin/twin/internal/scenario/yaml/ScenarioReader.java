package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.internal.LinkProperty;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.design.DesignFile;
import org.ibtwin.twin.internal.interconnect.DesignCables;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.scenario.Activity;
import org.ibtwin.twin.internal.scenario.Expectation;
import org.ibtwin.twin.internal.scenario.Fault;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Setting;
import org.ibtwin.twin.internal.scenario.Targets;
import org.ibtwin.twin.internal.scenario.Value;

/** Reads a scenario and routes its fabric. Whatever is wrong draws an {@link InputException} with its line. */
public final class ScenarioReader {
    /** That of a workload, a stream or a partition. */
    static final String NAME = "[A-Za-z0-9_.-]+";

    private ScenarioReader() {}

    /** Tells a scenario from a fabric or a design by its name. JSON is YAML too. */
    public static boolean isScenario(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return (name.endsWith(".yaml") || name.endsWith(".yml") || name.endsWith(".json"))
                && DesignFile.folderOf(file).isEmpty();
    }

    /** Tells now and then what share of the routing is done. */
    public static ScenarioFile read(Path file, DoubleConsumer progress) {
        return read(file, GivenChoices.NONE, progress);
    }

    /** As {@link #read(Path, DoubleConsumer)}, with choices of the caller's. */
    public static ScenarioFile read(Path file, GivenChoices chosen, DoubleConsumer progress) {
        Yaml root = checked(YamlFile.read(file));
        return read(root, chosen.seed().orElse(seedOf(root)), chosen, progress);
    }

    static Yaml checked(Yaml root) {
        FormCheck.requireVersion(root, "scenarios", ScenarioForm.VERSION);
        FormCheck.require(ScenarioForm.scenario(), root);
        return root;
    }

    static long seedOf(Yaml root) {
        return root.read("seed", text -> (Long) JobParameter.SEED.parse(text)).orElse(Job.DEFAULT_SEED);
    }

    /** Takes a root that has been {@linkplain #checked checked}. */
    static ScenarioFile read(Yaml root, long seed, GivenChoices chosen, DoubleConsumer progress) {
        return read(root, FabricSection::read, seed, chosen, progress);
    }

    static ScenarioFile read(
            Yaml root, Function<Yaml, FabricFile> fabricOf, long seed, GivenChoices chosen, DoubleConsumer progress) {
        Optional<Interconnect> interconnect = chosen.interconnect()
                .or(() -> root.find("settings")
                        .flatMap(section -> section.read(Setting.INTERCONNECT, Interconnect::named)));
        SimulationSettings base = Interconnect.settingsOf(interconnect).withSeed(seed);
        SimulationSettings written = root.find("settings")
                .map(section -> settings(section, base, seed, chosen))
                .orElse(base);
        DesignCables cables = FabricSection.file(root)
                .map(file -> file.blame(() -> DesignCables.at(file.path(), interconnect)))
                .orElse(DesignCables.NONE);
        FabricFile fabric = Interconnect.equipped(fabricOf.apply(root), interconnect);
        RoutedFabric routed = FabricSection.route(root, fabric, progress);
        List<Notice> notices = new ArrayList<>(fabric.notices());
        notices.addAll(routed.notices());

        Scenario scenario = Scenario.of(routed, List.of())
                .withSettings(cables.under(written))
                .withManagement(new ManagementSection(routed.fabric(), notices::add).read(root));
        List<Activity> activities = new WorkloadsSection(scenario, seed, chosen.failover()).read(root.get("workloads"));
        scenario = withFaults(scenario.withActivities(activities), root)
                .withExpectations(root.itemsOf("expect").stream()
                        .map(item -> item.read(text -> Expectation.parse(text).requireSubject(activities)))
                        .toList());
        Optional<Pcie> slot = root.find("settings").flatMap(section -> section.read("pcie", Pcie::parse));
        return new ScenarioFile(
                scenario, root.read("title", text -> text).orElse(""), seed, interconnect, slot, notices);
    }

    private static SimulationSettings settings(Yaml section, SimulationSettings base, long seed, GivenChoices chosen) {
        Setting.clashAmong(name -> section.find(name).isPresent()).ifPresent(problem -> {
            throw section.error(problem);
        });
        SimulationSettings settings = base;
        for (Setting setting : Setting.afterInterconnect()) {
            if (chosen.replaces(setting)) {
                if (setting.isSwitch()) {
                    section.read(setting.name(), LinkProperty::isOn); // A mistake is one all the same.
                }
                continue;
            }
            settings = section.change(
                    settings,
                    setting.name(),
                    (old, text) -> setting.apply(
                            old, new Value(text, section.get(setting.name()).folder(), seed)));
        }
        return settings;
    }

    private static Scenario withFaults(Scenario plain, Yaml root) {
        Map<String, Yaml> groups = root.find("groups").map(Yaml::entries).orElse(Map.of());
        Map<String, String> members = new HashMap<>();
        groups.forEach((name, list) -> members.put(name, list.text()));
        Scenario scenario = plain.withGroups(members);
        Targets targets = scenario.targets();
        groups.forEach((name, list) -> list.blame(() -> targets.checkGroup(name)));
        return scenario.withFaults(root.itemsOf("faults").stream()
                .map(item -> item.read(text -> targets.check(Fault.parse(text))))
                .toList());
    }
}
