package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.NearNames;
import org.ibtwin.twin.internal.Equipment;

/** What the names in faults mean on one fabric. Wherever a name goes, a host list does too. Immutable. */
public final class Targets {
    private static final int SHOWN = 8;

    private final Fabric fabric;
    private final NodeLookup lookup;
    private final Equipment equipment;
    private final List<List<Port>> managers;
    private final Map<String, String> groups;

    /** A group is a list of switches, hosts, adapters, and ports that stand for their cables. */
    public Targets(Fabric fabric, Management management, Map<String, String> groups) {
        this.fabric = fabric;
        this.lookup = NodeLookup.of(fabric);
        this.equipment = new Equipment(lookup);
        this.managers = management.placesBySubnet(fabric);
        this.groups = groups;
    }

    /** Throws an {@link InputException} if the fault's target or values make no sense here. */
    public FaultKind.Effect bind(Fault fault) {
        return fault.kind().binder().apply(fault, this);
    }

    /** Returns a fault that can be {@linkplain #bind bound}, and refuses any other. */
    public Fault check(Fault fault) {
        bind(fault);
        return fault;
    }

    /** Returns how many things are in a group, and refuses one that names something unknown. */
    public int checkGroup(String name) {
        return group(name).size();
    }

    public Fabric fabric() {
        return fabric;
    }

    /** Returns the cables at these ports. */
    public List<Link> links(String list) {
        return equipment.names(list).stream().map(equipment::cable).distinct().toList();
    }

    /** Returns the ports that a fault strikes: both ends of a cable, or all that a device has. */
    public List<Port> portsOf(Fault fault) {
        String target = fault.target();
        List<Unit> units = switch (fault.kind().arguments().split(" ", -1)[0]) {
            case "PORT" -> cables(target);
            case "SWITCH" -> switches(target);
            case "HOST" -> hosts(target);
            case "GROUP" -> group(target);
            default -> managers(target);
        };
        return units.stream()
                .flatMap(unit -> switch (unit) {
                    case Unit.Cable(Link link) -> Stream.of(link.a(), link.b());
                    case Unit.Device(Node node) -> node.ports().stream();
                    case Unit.Manager(Port place) -> Stream.of(place);
                    case Unit.Addressing(Port port) -> Stream.of(port);
                })
                .toList();
    }

    List<Port> cabledPorts(String list) {
        return equipment.cabledPorts(list);
    }

    /** Returns the cabled ports of these hosts. */
    public List<Port> hostPorts(String list) {
        return lookup.hostPorts(list);
    }

    List<Unit> cables(String list) {
        return links(list).stream().<Unit>map(Unit.Cable::new).toList();
    }

    List<Unit> switches(String list) {
        return devices(equipment.names(list).stream().map(equipment::switchNamed));
    }

    List<Unit> hosts(String list) {
        return devices(hostPorts(list).stream().map(Port::node));
    }

    List<Unit> addressing(String list) {
        return hostPorts(list).stream().<Unit>map(Unit.Addressing::new).toList();
    }

    List<Unit> group(String name) {
        String members = groups.get(name);
        if (members == null) {
            throw groups.isEmpty()
                    ? new InputException("there is no group '" + name + "'; define it under 'groups:' in a scenario")
                    : NearNames.unknown(
                            name, "group", groups.keySet().stream().sorted().toList());
        }
        return equipment.names(members).stream()
                .flatMap(member -> member(member).stream())
                .toList();
    }

    /** No name stands for the manager that each subnet starts with as its master. */
    List<Unit> managers(String list) {
        if (managers.isEmpty()) {
            throw new InputException("no subnet manager runs; place one with --managers, or 'managers:' in a scenario");
        }
        Stream<Port> places = list.isEmpty()
                ? managers.stream().map(List::getFirst)
                : equipment.names(list).stream().flatMap(name -> managersAt(name).stream());
        return places.<Unit>map(Unit.Manager::new).toList();
    }

    private List<Port> managersAt(String name) {
        List<Port> all = managers.stream().flatMap(List::stream).toList();
        List<Port> found =
                Management.portsOf(lookup, name).stream().filter(all::contains).toList();
        if (found.isEmpty()) {
            throw new InputException("no subnet manager runs on " + name + "; name one of " + Listing.of(all, SHOWN));
        }
        return found;
    }

    private List<Unit> member(String name) {
        List<Node> nodes = lookup.nodes(name);
        if (nodes.isEmpty()) {
            return cables(name);
        }
        return nodes.getFirst().isSwitch() ? switches(name) : hosts(name);
    }

    private static List<Unit> devices(Stream<Node> nodes) {
        return nodes.distinct().<Unit>map(Unit.Device::new).toList();
    }
}
