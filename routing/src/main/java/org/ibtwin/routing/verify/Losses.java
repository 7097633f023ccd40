package org.ibtwin.routing.verify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Destination;
import org.ibtwin.routing.internal.tables.DestinationTree;
import org.ibtwin.routing.internal.tables.EndPorts;
import org.ibtwin.routing.internal.tables.Parts;
import org.ibtwin.routing.trace.Outcome;

/** Counts the paths that are not delivered, by the switch and the entry at which they end. */
final class Losses {
    private static final Comparator<TableFault> WORST_FIRST = Comparator.<TableFault>comparingLong(
                    fault -> fault.lost().hostPairs())
            .thenComparingLong(fault -> fault.lost().total())
            .reversed();

    private record Place(int switchIndex, int port) {}

    private static final class Tally {
        private int entries;
        private int lastLid;
        private PathCounts lost = PathCounts.ZERO;
        private Flow example;

        Tally(Flow example) {
            this.example = example;
        }
    }

    private final Routes routes;
    private final EndPorts endPorts;
    private final List<Senders> senders;
    private final Parts parts;
    private final Map<Place, Tally> tallies = new LinkedHashMap<>();
    private PathCounts disconnected = PathCounts.ZERO;

    Losses(Routes routes, SwitchGraph graph, EndPorts endPorts, List<Senders> senders) {
        this.routes = routes;
        this.endPorts = endPorts;
        this.senders = senders;
        parts = new Parts(graph);
    }

    void add(Destination destination, DestinationTree tree) {
        int last = destination.switchIndex();
        for (int s = 0; s < senders.size(); s++) {
            if (tree.delivers(s)) {
                continue;
            }
            Senders here = s == last ? senders.get(s).without(destination.port()) : senders.get(s);
            PathCounts lost = here.pathsTo(destination.port(), destination.lid());
            if (!parts.joins(s, last)) {
                disconnected = disconnected.plus(lost);
            } else if (lost.total() > 0) {
                blame(tree.end(s), s, destination, lost);
            }
        }
    }

    PathCounts disconnected() {
        return disconnected;
    }

    List<TableFault> faults() {
        List<TableFault> faults = new ArrayList<>();
        tallies.forEach((place, tally) -> {
            Node node = routes.fabric().switches().get(place.switchIndex());
            faults.add(new TableFault(
                    node, place.port(), outcome(node, place.port()), tally.entries, tally.lost, tally.example));
        });
        faults.sort(WORST_FIRST);
        return faults;
    }

    List<ForwardingLoop> forwardingLoops(List<TableFault> faults) {
        return faults.stream()
                .filter(fault -> fault.outcome() == Outcome.LOOP)
                .map(this::loopAt)
                .toList();
    }

    private void blame(int culprit, int sourceSwitch, Destination destination, PathCounts lost) {
        Place place = new Place(culprit, routes.tables().port(culprit, destination.lid()));
        Tally tally = tallies.computeIfAbsent(place, _ -> new Tally(example(sourceSwitch, destination)));
        if (tally.lost.hostPairs() == 0 && lost.hostPairs() > 0) {
            tally.example = example(sourceSwitch, destination);
        }
        if (tally.lastLid != destination.lid()) {
            tally.lastLid = destination.lid();
            tally.entries++;
        }
        tally.lost = tally.lost.plus(lost);
    }

    private Flow example(int sourceSwitch, Destination destination) {
        Port source = endPorts.at(sourceSwitch).stream()
                .filter(port -> !port.equals(destination.port()))
                .max(Comparator.comparing(EndPorts::isHost))
                .orElseThrow();
        return new Flow(source, destination.port(), destination.lid());
    }

    /** Tells what becomes of packets at an entry that is known to lose them. */
    private static Outcome outcome(Node node, int entry) {
        if (!node.hasPort(entry)) {
            return entry == ForwardingTables.NO_ROUTE ? Outcome.NO_ENTRY : Outcome.NO_SUCH_PORT;
        }
        Port port = node.port(entry);
        if (!port.isLinked()) {
            return entry == 0 ? Outcome.MISDELIVERED : Outcome.DEAD_PORT;
        }
        return port.link().joinsSwitches() ? Outcome.LOOP : Outcome.MISDELIVERED;
    }

    private ForwardingLoop loopAt(TableFault fault) {
        List<Port> ports = new ArrayList<>();
        Node node = fault.switchNode();
        do {
            ports.add(node.port(
                    routes.tables().port(node.switchIndex(), fault.example().lid())));
            node = ports.getLast().peer().node();
        } while (!node.equals(fault.switchNode()));
        return new ForwardingLoop(ports, fault.example());
    }
}
