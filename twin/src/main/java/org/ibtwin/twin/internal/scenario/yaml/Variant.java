package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;

/** A study's scenario with one value of each axis. Its keys have been checked, but not yet its values. */
public final class Variant {
    /** These change no result. A run has a seed of its own. */
    private static final Set<String> NO_INPUTS = Set.of("/title", "/seed", "/settings/threads");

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

    Yaml root() {
        return root;
    }

    /** Reads its files and routes its fabric. */
    public ScenarioFile read(long seed, DoubleConsumer progress) {
        return ScenarioReader.read(root, seed, GivenChoices.NONE, progress);
    }

    public Fabric readFabric() {
        return FabricSection.read(root).fabric();
    }

    /** Returns the files and folders that it names. */
    public List<Path> files() {
        return FileKeys.in(root).stream().map(Yaml::path).toList();
    }

    /** Tells whether it takes the fabric or measurements from a path. Only these are also looked for in subfolders. */
    public boolean describesFabricBy(Path path) {
        return FileKeys.ofFabric(root).anyMatch(value -> value.path().equals(path));
    }

    /** Returns a text that is the same for variants of one fabric. */
    public String fabricInputs(Function<Path, String> content) {
        return inputs(content).subMap("/fabric", "/fabric~").toString();
    }

    /**
     * Returns all that its results depend on, by the path of each value. The order of keys, comments and the folder that
     * it is in make no difference.
     *
     * @param content sums up one of its files or folders
     */
    public SortedMap<String, String> inputs(Function<Path, String> content) {
        List<Yaml> files = FileKeys.in(root);
        SortedMap<String, String> inputs = new TreeMap<>();
        forEachLeaf(
                "",
                root,
                (path, leaf) -> inputs.put(
                        path, leaf.text() + (files.contains(leaf) ? " holding " + content.apply(leaf.path()) : "")));
        inputs.keySet().removeAll(NO_INPUTS);
        return inputs;
    }

    private static void forEachLeaf(String path, Yaml value, BiConsumer<String, Yaml> action) {
        List<Yaml> items = value.items();
        if (value.isMapping()) {
            value.entries().forEach((key, entry) -> forEachLeaf(path + "/" + key, entry, action));
        } else if (value.isText() || items.isEmpty()) {
            action.accept(path, value);
        } else {
            IntStream.range(0, items.size()).forEach(i -> forEachLeaf(path + "/" + i, items.get(i), action));
        }
    }
}
