package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.twin.internal.interconnect.Interconnect;
import org.ibtwin.twin.internal.scenario.Setting;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/**
 * The keys of a scenario, which someone who may not name files can change. What runs is read from the very text that
 * {@link #text()} gives, so the command line comes to the same result. Immutable.
 */
public final class ScenarioDraft {
    private static final String SETTINGS = "settings";

    /** Values are texts, lists and maps. Paths are whole, so that the text can be saved anywhere. */
    private final Map<String, Object> keys;

    private final FabricFile fabric;

    private ScenarioDraft(Map<String, Object> keys, FabricFile fabric) {
        this.keys = keys;
        this.fabric = fabric;
    }

    /** Reads a scenario's form and its fabric, and does not route. */
    public static ScenarioDraft read(Path file) {
        Yaml root = ScenarioReader.checked(YamlFile.read(file));
        return new ScenarioDraft(entries(root, FileKeys.in(root)), FabricSection.read(root));
    }

    /** Starts one with no workloads. The fabric is not read again, wherever its path points. */
    public static ScenarioDraft of(FabricFile fabric, Path path, Optional<Path> nodeNameMap) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("version", Integer.toString(ScenarioForm.VERSION));
        keys.put("fabric", path.toString());
        nodeNameMap.ifPresent(names ->
                keys.put("fabric", new TreeMap<>(Map.of("file", path.toString(), "node-name-map", whole(names)))));
        return new ScenarioDraft(keys, fabric);
    }

    public ScenarioDraft withTables(Path tables) {
        return with(Map.of("routing", Map.of("tables", whole(tables))));
    }

    public ScenarioDraft withPartitions(Path partitions) {
        return with(Map.of("partitions", whole(partitions)));
    }

    /**
     * Takes keys from someone who is not trusted with this machine's files. Each replaces this one's, but settings do so
     * one by one.
     */
    public ScenarioDraft changedBy(String json) {
        return Yaml.withoutPlaces(() -> {
            Yaml changes = YamlFile.parse(Path.of("the request"), json);
            FormCheck.require(ScenarioForm.changes(), changes);
            changes.find(SETTINGS).ifPresent(section -> section.refuse(List.of("threads"), "the server chooses them"));
            changes.find("routing").ifPresent(section -> section.refuse(List.of("roots"), "they could name a file"));
            FileKeys.refuseIn(changes);
            Map<String, Object> changed = entries(changes, List.of());
            changed.computeIfPresent(SETTINGS, (_, given) -> settingsUnder((Map<?, ?>) given));
            return with(changed);
        });
    }

    /** Returns the fabric, made of the interconnect that the settings name. */
    public FabricFile fabric() {
        Optional<Object> name =
                Optional.ofNullable(((Map<?, ?>) keys.getOrDefault(SETTINGS, Map.of())).get(Setting.INTERCONNECT));
        return Interconnect.equipped(fabric, name.map(Object::toString).map(Interconnect::named));
    }

    public Optional<String> title() {
        return Optional.ofNullable(keys.get("title")).map(Object::toString);
    }

    /** Returns what each workload is called, or else what it is. */
    public List<String> workloadNames() {
        return items("workloads")
                .map(item -> Stream.of("name", "workload")
                        .flatMap(key -> Stream.ofNullable(((Map<?, ?>) item).get(key)))
                        .map(Object::toString)
                        .findFirst()
                        .orElse("streams"))
                .toList();
    }

    public List<String> faults() {
        return items("faults").map(Object::toString).toList();
    }

    /** Returns it as a scenario file. */
    public String text() {
        return new Dump(DumpSettings.builder()
                        .setSchema(new FailsafeSchema())
                        .setDefaultFlowStyle(FlowStyle.BLOCK)
                        .setIndicatorIndent(2)
                        .setIndentWithIndicator(true)
                        .setSplitLines(false)
                        .build())
                .dumpToString(keys);
    }

    /** Routes the fabric, and tells now and then what share of that is done. */
    public ScenarioFile finish(DoubleConsumer progress) {
        return Yaml.withoutPlaces(() -> {
            Yaml root = ScenarioReader.checked(YamlFile.parse(Path.of("scenario.yaml"), text()));
            // The LIDs of a fabric that is written out depend on its routing.
            boolean isWrittenOut = fabric.format() == FabricFormat.SCENARIO;
            return ScenarioReader.read(
                    root,
                    isWrittenOut ? FabricSection::read : _ -> fabric,
                    ScenarioReader.seedOf(root),
                    GivenChoices.NONE,
                    progress);
        });
    }

    private Stream<?> items(String key) {
        return ((List<?>) keys.getOrDefault(key, List.of())).stream();
    }

    private ScenarioDraft with(Map<String, Object> changes) {
        Map<String, Object> changed = new LinkedHashMap<>(keys);
        changed.putAll(changes);
        return new ScenarioDraft(changed, fabric);
    }

    private Map<Object, Object> settingsUnder(Map<?, ?> given) {
        Map<Object, Object> both = new LinkedHashMap<>((Map<?, ?>) keys.getOrDefault(SETTINGS, Map.of()));
        for (Object name : given.keySet()) {
            both.keySet().removeIf(own -> Setting.givesWay(own.toString(), name.toString()));
        }
        both.putAll(given);
        return both;
    }

    private static Map<String, Object> entries(Yaml mapping, List<Yaml> files) {
        Map<String, Object> entries = new LinkedHashMap<>();
        mapping.entries().forEach((key, value) -> entries.put(key, plain(value, files)));
        return entries;
    }

    private static Object plain(Yaml value, List<Yaml> files) {
        if (files.contains(value)) {
            return whole(value.path());
        }
        if (value.isList()) {
            return value.items().stream().map(item -> plain(item, files)).toList();
        }
        return value.isText() ? value.text() : entries(value, files);
    }

    private static String whole(Path path) {
        return path.toAbsolutePath().toString();
    }
}
