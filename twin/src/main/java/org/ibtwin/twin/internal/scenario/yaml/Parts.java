package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Shape;

/** What a fault of a study can strike in turn. */
enum Parts {
    EACH_LINK,
    EACH_SWITCH_LINK,
    EACH_SWITCH,
    /** A switch above the leaves, even if a few hosts hang on it. */
    EACH_SPINE;

    /** What a fault's text can hold without taking a word of it for something else. */
    private static final Pattern PLAIN = Pattern.compile("(?i)(?!.*\\b(at|for|over)\\b)[\\w.-]+( [\\w.-]++)*+");

    /** Names them as a fault does. A cable goes by its end at a host, if it has one. */
    List<String> namesIn(Fabric fabric) {
        NodeLookup lookup = NodeLookup.of(fabric);
        return switch (this) {
            case EACH_LINK, EACH_SWITCH_LINK ->
                fabric.links().stream()
                        .filter(link -> link.isCable() && (this == EACH_LINK || link.joinsSwitches()))
                        .map(link -> link.b().node().isSwitch() ? link.a() : link.b())
                        .map(port -> name(port.node(), lookup) + ":" + port.number())
                        .toList();
            case EACH_SWITCH ->
                fabric.switches().stream().map(node -> name(node, lookup)).toList();
            case EACH_SPINE -> spines(fabric).map(node -> name(node, lookup)).toList();
        };
    }

    private static Stream<Node> spines(Fabric fabric) {
        Shape shape = Shape.of(fabric);
        return fabric.switches().stream().filter(node -> shape.level(node) > 1);
    }

    private static String name(Node node, NodeLookup lookup) {
        boolean isClear = PLAIN.matcher(node.name()).matches()
                && lookup.nodes(node.name()).equals(List.of(node));
        return isClear ? node.name() : Guids.format(node.guid());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
