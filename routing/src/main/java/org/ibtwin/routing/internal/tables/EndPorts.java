package org.ibtwin.routing.internal.tables;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/** The ports whose traffic the tables carry: port 0 of each switch, and whatever else is cabled to a switch. */
public final class EndPorts {
    private final List<List<Port>> bySwitch;
    private final List<Destination> destinations = new ArrayList<>();

    public EndPorts(Fabric fabric) {
        bySwitch = fabric.switches().stream().map(EndPorts::servedBy).toList();
        bySwitch.forEach(ports -> ports.forEach(this::addDestinations));
        destinations.sort(Comparator.comparingInt(Destination::lid));
    }

    public static boolean isHost(Port port) {
        return port.node().kind() == NodeKind.ADAPTER;
    }

    public static boolean hasValidLid(Port port) {
        return Lids.isValid(port.lid(), port.lmc());
    }

    /** Returns the switch port through which an end port sends and receives. */
    public static Port switchPort(Port endPort) {
        return endPort.node().isSwitch() ? endPort.node().port(0) : endPort.peer();
    }

    public static int switchIndex(Port endPort) {
        return switchPort(endPort).node().switchIndex();
    }

    /** Returns the end ports of one switch by port number, so its own comes first. */
    public List<Port> at(int switchIndex) {
        return bySwitch.get(switchIndex);
    }

    public List<Port> all() {
        return bySwitch.stream().flatMap(List::stream).toList();
    }

    /** Returns the destinations by LID. A LID that several ports claim is there once for each. */
    public List<Destination> destinations() {
        return destinations;
    }

    private static List<Port> servedBy(Node node) {
        List<Port> ports = new ArrayList<>(List.of(node.port(0)));
        for (Port port : node.ports()) {
            if (port.isLinked() && !port.link().joinsSwitches()) {
                ports.add(port.peer());
            }
        }
        return ports;
    }

    private void addDestinations(Port port) {
        if (hasValidLid(port)) {
            for (int lid = port.lid(); lid < port.lid() + port.lidCount(); lid++) {
                destinations.add(new Destination(
                        port, lid, switchIndex(port), switchPort(port).number()));
            }
        }
    }
}
