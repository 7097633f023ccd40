package org.ibtwin.app.internal.layout;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.ibtwin.app.internal.Json;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;

/**
 * Where each node of a fabric goes. A unit is about the room of a switch, and y grows downwards.
 *
 * @param places by the index of the node
 * @param tiers the rows of a layout in tiers, from the bottom
 * @param curved links that would run through other switches if they were straight
 */
public record Layout(Kind kind, List<Place> places, List<Tier> tiers, List<Group> groups, List<Link> curved) {
    /** Four decimals keep the answer short, and part any two hosts. */
    private static final double PRECISION = 1e4;

    /** The shape of the largest part. */
    public enum Kind {
        TIERS,
        TORUS,
        DRAGONFLY,
        GRAPH
    }

    /**
     * The middle of a node.
     *
     * @param room the width that the node has to itself
     * @param cluster shared by nodes that lie together and are cabled alike, so that their links can be bundled
     */
    public record Place(double x, double y, double room, int cluster) {}

    public record Tier(String name, double y) {}

    /** Nodes that the map frames and names. */
    public record Group(Group.Kind kind, String name, List<Node> nodes) {
        /** A {@code GROUP} is that of a dragonfly, and a {@code PART} has no cable to the rest. */
        public enum Kind {
            PART,
            POD,
            DIRECTOR,
            GROUP
        }
    }

    public static Layout of(Fabric fabric) {
        return new Planner(fabric).plan();
    }

    public Place placeOf(Node node) {
        return places.get(node.index());
    }

    public void writeJson(Json json) {
        json.put("kind", word(kind))
                .numbers("x", column(Place::x))
                .numbers("y", column(Place::y))
                .numbers("room", column(Place::room))
                .numbers("cluster", column(Place::cluster))
                .objects(
                        "tiers",
                        tiers,
                        (out, tier) -> out.put("name", tier.name()).put("y", rounded(tier.y())))
                .objects("groups", groups, Layout::writeGroup)
                .integers("curved", curved.stream().map(Link::index).toList());
    }

    private static void writeGroup(Json json, Group group) {
        json.put("kind", word(group.kind()))
                .put("name", group.name())
                .integers("nodes", group.nodes().stream().map(Node::index).toList());
    }

    private double[] column(ToDoubleFunction<Place> value) {
        return places.stream().mapToDouble(value).map(Layout::rounded).toArray();
    }

    private static double rounded(double value) {
        return Math.round(value * PRECISION) / PRECISION;
    }

    private static String word(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
