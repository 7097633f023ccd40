package org.ibtwin.twin.internal.scenario;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.Shape;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.Equipment;

/**
 * Where the subnet managers of a {@link Testbed} run, and how.
 *
 * @param places hosts, switches or ports, the master first and then the standbys in their rank; or {@code none}. If
 *     absent, each subnet has one manager, on its last host.
 * @param routingTimePs how long a manager takes to compute routes; no time at all if absent
 */
public record Management(Optional<String> places, ManagerOptions options, OptionalLong routingTimePs) {
    /** There are no more priorities. */
    static final int MOST_MANAGERS = 16;

    private static final String NONE = "none";

    public static Management defaults() {
        return new Management(Optional.empty(), ManagerOptions.defaults(), OptionalLong.empty());
    }

    public Management withPlaces(String list) {
        return new Management(Optional.of(list), options, routingTimePs);
    }

    public Management withoutManagers() {
        return withPlaces(NONE);
    }

    public Management withOptions(ManagerOptions changed) {
        return new Management(places, changed, routingTimePs);
    }

    public Management withRoutingTimePs(long timePs) {
        return new Management(places, options, OptionalLong.of(timePs));
    }

    /** Has a manager that must route afresh do so as was done at first. */
    public Management routingAs(RoutedFabric fabric) {
        return withOptions(options.withEngine(fabric.engine().orElse(RoutingEngine.AUTO))
                .withRootGuids(fabric.roots().stream().map(Node::guid).collect(Collectors.toSet())));
    }

    Management withQos(Qos qos) {
        return withOptions(options.withQos(qos));
    }

    boolean hasPartitions() {
        return !options.partitions().equals(ManagerOptions.defaults().partitions());
    }

    /**
     * Returns the ports of the managers in their rank, for each separate subnet that has any. A host with ports in two
     * subnets runs a manager for each.
     */
    public List<List<Port>> placesBySubnet(Fabric fabric) {
        if (places.filter(NONE::equalsIgnoreCase).isPresent()) {
            return List.of();
        }
        List<List<Port>> named = places.map(list -> named(fabric, list)).orElse(List.of());
        return Shape.partsOf(fabric).stream()
                .map(part -> places.isPresent() ? within(part, named) : usualPlace(part))
                .filter(ports -> !ports.isEmpty())
                .toList();
    }

    /** Returns the ports at which a program on this host, switch or port could run. */
    static List<Port> portsOf(NodeLookup lookup, String name) {
        List<Node> nodes = lookup.nodes(name);
        if (!nodes.isEmpty() && !nodes.getFirst().isSwitch()) {
            return lookup.hostPorts(name);
        }
        Port port = lookup.port(name);
        return port.node().isSwitch() ? List.of(port.node().port(0)) : lookup.hostPorts(name);
    }

    private static List<List<Port>> named(Fabric fabric, String list) {
        NodeLookup lookup = NodeLookup.of(fabric);
        List<String> names = new Equipment(lookup).names(list);
        if (names.size() > MOST_MANAGERS) {
            throw new InputException("there are priorities for only " + MOST_MANAGERS + " managers; name fewer");
        }
        return names.stream().map(name -> portsOf(lookup, name)).toList();
    }

    private static List<Port> within(Shape.Part part, List<List<Port>> named) {
        Set<Port> here = new HashSet<>(part.hostPorts());
        part.switches().forEach(node -> here.add(node.port(0)));
        return named.stream()
                .flatMap(ports -> ports.stream().filter(here::contains).limit(1))
                .distinct()
                .toList();
    }

    /** The place must not depend on the faults, or runs could not be compared. People break the first hosts first. */
    private static List<Port> usualPlace(Shape.Part part) {
        return part.hostPorts().isEmpty() ? List.of() : List.of(part.hostPorts().getLast());
    }
}
