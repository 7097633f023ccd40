package org.ibtwin.twin.internal.scenario.yaml;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A value in a YAML file, which can take the blame for what is wrong with it. A scalar is its text as written, so
 * {@code 010} is no octal number and {@code no} no boolean. Once a {@link Form} has checked it, it has the right shape.
 *
 * @param key that of the nearest mapping entry, for messages
 * @param line that of the key, or of the item of a list
 * @param replaced what stands in for entries by their key, or for items by their index; it may be from another file
 */
record Yaml(Path file, String key, int line, Node node, Map<String, Yaml> replaced) {
    /** An error that has its file and line. */
    private static final class Blamed extends InputException {
        private final String problem;

        Blamed(String place, String problem) {
            super(place + ": " + problem);
            this.problem = problem;
        }
    }

    /** Leaves the file and line out of what is wrong, for text that the user never saw. */
    static <T> T withoutPlaces(Supplier<T> step) {
        try {
            return step.get();
        } catch (Blamed placed) {
            throw new InputException(placed.problem, placed);
        }
    }

    Yaml(Path file, String key, int line, Node node) {
        this(file, key, line, node, Map.of());
    }

    static int lineOf(Optional<Mark> mark) {
        return mark.map(Mark::getLine).orElse(0) + 1;
    }

    boolean isEmpty() {
        return node.getTag().equals(Tag.NULL) || (isText() && text().isEmpty());
    }

    boolean isText() {
        return node instanceof ScalarNode;
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** Returns a scalar, or the scalars of a list joined into one host list. */
    String text() {
        return node instanceof ScalarNode scalar
                ? scalar.getValue().strip()
                : items().stream().map(Yaml::text).collect(Collectors.joining(","));
    }

    /** Returns the path of a file, as seen from the folder of this one. */
    Path path() {
        return read(file::resolveSibling);
    }

    Path folder() {
        return file.resolveSibling("");
    }

    /** Anything but a list is a list of itself. */
    List<Yaml> items() {
        return node instanceof SequenceNode list
                ? IntStream.range(0, list.getValue().size())
                        .mapToObj(index -> item(index, list.getValue().get(index)))
                        .toList()
                : List.of(this);
    }

    private Yaml item(int index, Node item) {
        return replaced.getOrDefault(Integer.toString(index), new Yaml(file, key, lineOf(item.getStartMark()), item));
    }

    /** Returns a mapping with one entry added or replaced. The value keeps its own file and line. */
    Yaml withEntry(String name, Yaml value) {
        return replacing(name, new Yaml(value.file, name, value.line, value.node, value.replaced));
    }

    Yaml withItem(int index, Yaml value) {
        return replacing(Integer.toString(index), value);
    }

    private Yaml replacing(String place, Yaml value) {
        Map<String, Yaml> all = new LinkedHashMap<>(replaced);
        all.put(place, value);
        return new Yaml(file, key, line, node, all);
    }

    /** Returns a mapping with no entries, for which this value takes the blame. */
    Yaml emptyMapping() {
        return new Yaml(file, key, line, new MappingNode(Tag.MAP, List.of(), FlowStyle.FLOW));
    }

    /** Returns the entries of a mapping in their order. Anything else has none. */
    Map<String, Yaml> entries() {
        Map<String, Yaml> entries = new LinkedHashMap<>();
        for (NodeTuple tuple : node instanceof MappingNode mapping ? mapping.getValue() : List.<NodeTuple>of()) {
            if (!(tuple.getKeyNode() instanceof ScalarNode name)) {
                throw error("a key must be a plain word");
            }
            Yaml value = new Yaml(file, name.getValue(), lineOf(name.getStartMark()), tuple.getValueNode());
            Yaml earlier = entries.put(value.key, value);
            if (earlier != null) {
                throw value.error("'" + value.key + "' is given twice, also in line " + earlier.line + "; keep one");
            }
        }
        if (isMapping()) {
            entries.putAll(replaced);
        }
        return entries;
    }

    Optional<Yaml> find(String name) {
        return Optional.ofNullable(entries().get(name));
    }

    Yaml get(String name) {
        return find(name).orElseThrow(() -> error("'" + name + ":' is missing here; add it"));
    }

    /** Refuses keys that make no sense with the others. */
    void refuse(List<String> names, String reason) {
        for (String name : names) {
            find(name).ifPresent(value -> {
                throw value.error(reason + "; leave out '" + name + ":'");
            });
        }
    }

    /** Returns the items under a key, or none if that is absent. */
    List<Yaml> itemsOf(String name) {
        return find(name).map(Yaml::items).orElse(List.of());
    }

    <T> Optional<T> read(String name, Function<String, T> parser) {
        return find(name).map(value -> value.read(parser));
    }

    <T> T read(Function<String, T> parser) {
        return blame(() -> parser.apply(text()));
    }

    /** Returns options as they are, or changed by the text under a key if that is present. */
    <T> T change(T options, String name, BiFunction<T, String, T> change) {
        return read(name, text -> change.apply(options, text)).orElse(options);
    }

    /** Puts this value's line before whatever is wrong with the input of a step. */
    <T> T blame(Supplier<T> step) {
        try {
            return step.get();
        } catch (Blamed placed) {
            throw placed;
        } catch (InputException | InvalidPathException problem) {
            throw error(String.valueOf(problem.getMessage()));
        }
    }

    InputException error(String problem) {
        return new Blamed(file + ":" + line, problem);
    }
}
