package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;

/** A study's scenario with one value of each axis. Its keys have been checked, but not yet its values. */
public final class Variant {
    /** These change no result. A run has a seed of its own. */
    private static final Set<String> NO_INPUTS = Set.of("title", "seed", "threads");

    private final List<String> labels;
    private final Yaml root;

    Variant(List<String> labels, Yaml root) {
        this.labels = List.copyOf(labels);
        this.root = ScenarioReader.checked(root);
    }

    /** Returns its value on each axis, as written. */
    public List<String> labels() {
        return labels;
    }

    /** Reads its files and routes its fabric. */
    public ScenarioFile read(long seed, DoubleConsumer progress) {
        return ScenarioReader.read(root, seed, Optional.empty(), progress);
    }

    public Fabric readFabric() {
        return FabricSection.read(root).fabric();
    }

    /** Returns a text that is the same for variants of one fabric. */
    public String fabricInputs(Function<Path, String> content) {
        return inputs(content).entrySet().stream()
                .filter(input -> input.getKey().startsWith("/fabric"))
                .map(Object::toString)
                .collect(Collectors.joining("\n"));
    }

    /**
     * Returns all that its results depend on, by the path of each value. The order of keys, comments and the folder that
     * it is in make no difference.
     *
     * @param content sums up a file or folder that a value names
     */
    public SortedMap<String, String> inputs(Function<Path, String> content) {
        SortedMap<String, String> inputs = new TreeMap<>();
        collect("", ScenarioForm.scenario(), root, content, inputs);
        return inputs;
    }

    private static void collect(
            String path, Form form, Yaml value, Function<Path, String> content, Map<String, String> inputs) {
        switch (FormCheck.chosen(form, value)) {
            case Form.Fields fields -> {
                Map<String, Yaml> entries = value.entries();
                for (Form.Key key : fields.keys()) {
                    Yaml entry = entries.get(key.name());
                    if (entry != null && (!NO_INPUTS.contains(key.name()) || isOwnSeed(path, key))) {
                        collect(path + "/" + key.name(), key.form(), entry, content, inputs);
                    }
                }
            }
            case Form.Named named ->
                value.entries()
                        .forEach((name, entry) -> collect(path + "/" + name, named.value(), entry, content, inputs));
            case Form.ListOf list -> {
                List<Yaml> items = value.items();
                inputs.put(path, items.size() + " items");
                for (int i = 0; i < items.size(); i++) {
                    collect(path + "/" + i, list.item(), items.get(i), content, inputs);
                }
            }
            case Form.Scalar scalar
            when scalar.mayNameFile() && namesFile(value) ->
                inputs.put(path, value.text() + " holding " + content.apply(value.path()));
            default -> inputs.put(path, value.text());
        }
    }

    private static boolean isOwnSeed(String path, Form.Key key) {
        return !path.isEmpty() && key.name().equals("seed");
    }

    /** A folder that happens to be called allreduce is no input. */
    private static boolean namesFile(Yaml value) {
        return value.key().equals("workload") ? Files.isRegularFile(value.path()) : Files.exists(value.path());
    }
}
