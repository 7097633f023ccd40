package org.ibtwin.twin.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;

/** Something that fails, as the links that go down with it. */
public record Failure(Kind kind, String name, List<Link> links) {
    public enum Kind {
        SWITCH,
        SWITCH_LINK,
        /** The link of anything but a switch. */
        HOST_LINK,
        SEVERAL;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Returns each switch and each link by itself, but for the links inside a switch to its aggregation node. */
    public static List<Failure> each(Fabric fabric) {
        return Stream.concat(
                        fabric.switches().stream().map(Failure::of),
                        fabric.links().stream().filter(Link::isCable).map(Failure::of))
                .toList();
    }

    /** Returns these switches and links together. A link is named by either end, and many by a host list. */
    public static Failure named(Fabric fabric, List<String> names) {
        NodeLookup lookup = NodeLookup.of(fabric);
        List<Failure> parts = names.stream()
                .flatMap(name -> new Equipment(lookup).names(name).stream())
                .map(name -> at(lookup.port(name)))
                .distinct()
                .toList();
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Set<Link> links = new LinkedHashSet<>();
        parts.forEach(part -> links.addAll(part.links));
        String name = parts.stream().map(Failure::name).collect(Collectors.joining(", "));
        return new Failure(Kind.SEVERAL, name, List.copyOf(links));
    }

    private static Failure at(Port port) {
        if (port.number() == 0) {
            return of(port.node());
        }
        if (!port.isLinked()) {
            throw new InputException(port + " has no cable that could fail");
        }
        return of(port.link());
    }

    private static Failure of(Node node) {
        List<Link> links =
                node.linkedPorts().stream().map(Port::link).distinct().toList();
        return new Failure(Kind.SWITCH, node.name(), links);
    }

    static Failure of(Link link) {
        return new Failure(link.joinsSwitches() ? Kind.SWITCH_LINK : Kind.HOST_LINK, link.toString(), List.of(link));
    }
}
