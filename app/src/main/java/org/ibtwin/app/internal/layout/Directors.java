package org.ibtwin.app.internal.layout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;

/**
 * Finds the chassis that hold switches of several levels. Their chips share a system image GUID or, where the source
 * gives none, the start of their names, as in {@code core1/L01}.
 */
final class Directors {
    private static final int LEAST_CHIPS = 3;

    private Directors() {}

    static List<List<Integer>> of(Graph graph, IntUnaryOperator level) {
        return graph
                .all()
                .boxed()
                .filter(at -> !chassisOf(graph.node(at)).isEmpty())
                .collect(groupingBy(at -> chassisOf(graph.node(at)), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(chips -> chips.size() >= LEAST_CHIPS && chips.size() < graph.size())
                .filter(chips ->
                        chips.stream().map(level::applyAsInt).distinct().count() > 1)
                .toList();
    }

    static String nameOf(List<Node> chips) {
        String start = startOfName(chips.getFirst());
        boolean shared = chips.stream().allMatch(chip -> startOfName(chip).equals(start));
        return shared && !start.isEmpty() ? start : "Director " + chassisOf(chips.getFirst());
    }

    private static String chassisOf(Node chip) {
        String named = startOfName(chip);
        return !named.isEmpty() || chip.systemImageGuid() == 0 ? named : Guids.format(chip.systemImageGuid());
    }

    private static String startOfName(Node chip) {
        // Only a blade's description has the name, the model, the slot and the chip.
        int slash = chip.name().indexOf('/');
        return slash > 0 && chip.description().contains(";" + chip.name().substring(0, slash) + ":")
                ? chip.name().substring(0, slash)
                : "";
    }
}
