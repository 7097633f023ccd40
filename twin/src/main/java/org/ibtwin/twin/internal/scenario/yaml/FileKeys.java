package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.ibtwin.twin.internal.scenario.Setting;

/** The values of a scenario that name files. Its form must have been checked. */
final class FileKeys {
    private FileKeys() {}

    static List<Yaml> in(Yaml scenario) {
        Stream<Yaml> rootFile = under(scenario, "routing", "roots").filter(roots -> Files.isRegularFile(roots.path()));
        return Stream.of(plainFiles(scenario), workloadFiles(scenario), rootFile)
                .flatMap(values -> values)
                .toList();
    }

    /** Does not so much as look whether they exist. */
    static void refuseIn(Yaml scenario) {
        plainFiles(scenario).forEach(value -> {
            throw value.error(
                    "'" + value.key() + "' names a file, which a request may not; serve a scenario that has it");
        });
        workloadFiles(scenario).forEach(value -> {
            throw value.error("'" + value.text() + "' is no workload; give one of " + WorkloadChooser.NAMES
                    + ", or serve a scenario that names the file");
        });
    }

    static Stream<Yaml> ofFabric(Yaml scenario) {
        return Stream.of(
                        scenario.find("fabric").filter(Yaml::isText).stream(),
                        under(scenario, "fabric", "file"),
                        under(scenario, "fabric", "measured"))
                .flatMap(values -> values);
    }

    private static Stream<Yaml> plainFiles(Yaml scenario) {
        Stream<Yaml> settings = Setting.ALL.stream()
                .filter(setting -> setting.label().contains("FILE"))
                .flatMap(setting -> under(scenario, "settings", setting.name()));
        return Stream.of(
                        ofFabric(scenario),
                        under(scenario, "fabric", "node-name-map"),
                        under(scenario, "routing", "tables"),
                        scenario.find("partitions").filter(Yaml::isText).stream(),
                        settings)
                .flatMap(values -> values);
    }

    private static Stream<Yaml> workloadFiles(Yaml scenario) {
        return scenario.itemsOf("workloads").stream()
                .flatMap(item -> item.find("workload").stream())
                .filter(name -> WorkloadChooser.builtIn(name.text()).isEmpty());
    }

    private static Stream<Yaml> under(Yaml scenario, String section, String key) {
        return scenario.find(section).flatMap(keys -> keys.find(key)).stream();
    }
}
