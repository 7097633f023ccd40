package org.ibtwin.app.internal.layout;

import java.util.ArrayList;
import java.util.List;
import org.ibtwin.app.internal.layout.Layout.Group;
import org.ibtwin.app.internal.layout.Layout.Place;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;

/** A layout in the making. */
final class Board {
    private final Place[] places;
    private final List<Group> groups = new ArrayList<>();
    private final List<Link> curved = new ArrayList<>();
    private int clusters;

    Board(Fabric fabric) {
        places = new Place[fabric.nodes().size()];
    }

    int newCluster() {
        return clusters++;
    }

    void put(Node node, Place place) {
        places[node.index()] = place;
    }

    /** Puts a new cluster in a row, with its middle at {@code x}. */
    void putInRow(List<Node> nodes, double x, double y, double room) {
        int cluster = newCluster();
        for (int i = 0; i < nodes.size(); i++) {
            put(nodes.get(i), new Place(x + (i + 0.5 - nodes.size() / 2.0) * room, y, room, cluster));
        }
    }

    /** Puts a new cluster round a point, clockwise from the top. One or two lie aslant above it, clear of a grid and its names. */
    void putInCircle(List<Node> nodes, double x, double y, double radius, double room) {
        int cluster = newCluster();
        for (int i = 0; i < nodes.size(); i++) {
            double angle = Math.TAU * (nodes.size() <= 2 ? (i - 0.5) / 4 : (i + 0.5) / nodes.size());
            put(nodes.get(i), new Place(x + radius * Math.sin(angle), y - radius * Math.cos(angle), room, cluster));
        }
    }

    boolean has(Node node) {
        return places[node.index()] != null;
    }

    Place placeOf(Node node) {
        return places[node.index()];
    }

    void shift(List<Node> nodes, double dx, double dy) {
        for (Node node : nodes) {
            Place old = placeOf(node);
            put(node, new Place(old.x() + dx, old.y() + dy, old.room(), old.cluster()));
        }
    }

    void group(Group.Kind kind, String name, List<Node> nodes) {
        groups.add(new Group(kind, name, List.copyOf(nodes)));
    }

    /** Adds a group that is called by its number among those of its kind. */
    void numberedGroup(Group.Kind kind, String noun, List<Node> nodes) {
        long before = groups.stream().filter(group -> group.kind() == kind).count();
        group(kind, noun + " " + (before + 1), nodes);
    }

    void curve(Link link) {
        curved.add(link);
    }

    Layout finish(Layout.Kind kind, List<Layout.Tier> tiers) {
        return new Layout(kind, List.of(places), tiers, List.copyOf(groups), List.copyOf(curved));
    }
}
