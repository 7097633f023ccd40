package org.ibtwin.routing.verify;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Columns;
import org.ibtwin.routing.internal.tables.Destination;
import org.ibtwin.routing.internal.tables.DestinationTree;
import org.ibtwin.routing.internal.tables.EndPorts;

/** Follows the tables one destination at a time, so that the work grows with the entries and not with the pairs. */
final class Verifier {
    private final Routes routes;
    private final SwitchGraph graph;
    private final EndPorts endPorts;
    private final List<Senders> senders;
    private final DestinationTree tree;
    private int longestHostPathLinks;
    private int longestPathLinks;

    Verifier(Routes routes) {
        this.routes = routes;
        graph = new SwitchGraph(routes.fabric());
        endPorts = new EndPorts(routes.fabric());
        senders = Senders.bySwitch(graph, endPorts);
        tree = new DestinationTree(graph);
    }

    Verification verify() {
        Senders everyone = senders.stream().reduce(Senders.NOBODY, Senders::plus);
        Losses losses = new Losses(routes, graph, endPorts, senders);
        LaneDependencies dependencies = new LaneDependencies(routes, graph, endPorts);
        Columns columns = new Columns(routes.tables());
        PathCounts addressed = PathCounts.ZERO;
        for (Destination destination : endPorts.destinations()) {
            tree.follow(destination, columns.of(destination.lid()));
            addressed =
                    addressed.plus(everyone.without(destination.port()).pathsTo(destination.port(), destination.lid()));
            dependencies.add(destination, tree);
            if (!measureDelivered(destination)) {
                losses.add(destination, tree);
            }
        }
        List<Port> withoutValidLid = endPorts.all().stream()
                .filter(port -> !EndPorts.hasValidLid(port))
                .toList();
        PathCounts unaddressed = withoutValidLid.stream()
                .map(port -> everyone.without(port).pathsTo(port, port.lid()))
                .reduce(PathCounts.ZERO, PathCounts::plus);
        List<TableFault> faults = losses.faults();
        return new Verification(
                addressed.plus(unaddressed),
                faults.stream().map(TableFault::lost).reduce(unaddressed.plus(losses.disconnected()), PathCounts::plus),
                losses.disconnected(),
                withoutValidLid,
                faults,
                losses.forwardingLoops(faults),
                dependencies.creditLoops(),
                longestHostPathLinks,
                longestPathLinks,
                notices());
    }

    /** Notes the longest paths, and tells whether all switches deliver. */
    private boolean measureDelivered(Destination destination) {
        int last = destination.switchIndex();
        int lastLink = destination.exitPort() == 0 ? 0 : 1;
        Senders neighbours = senders.get(last).without(destination.port());
        boolean all = true;
        for (int s = 0; s < graph.switchCount(); s++) {
            if (!tree.delivers(s)) {
                all = false;
                continue;
            }
            Senders here = s == last ? neighbours : senders.get(s);
            int ownPorts = s == last && lastLink == 0 ? 0 : 1; // A switch's own packets cross no first link.
            int firstLink = here.hosts() + here.others() > ownPorts ? 1 : 0;
            int links = firstLink + tree.depth(s) + lastLink;
            longestPathLinks = Math.max(longestPathLinks, links);
            if (here.hosts() > 0 && destination.isHost()) {
                longestHostPathLinks = Math.max(longestHostPathLinks, links);
            }
        }
        return all;
    }

    private List<Notice> notices() {
        List<Port> switchless = routes.fabric().endPorts().stream()
                .filter(port -> !EndPorts.switchPort(port).node().isSwitch())
                .toList();
        if (switchless.isEmpty()) {
            return List.of();
        }
        return List.of(new Notice(
                        "back-to-back-ports",
                        switchless.size() + " ports, such as " + switchless.getFirst()
                                + ", are cabled to no switch; they reach only each other, and are not counted")
                .withItems(switchless));
    }
}
