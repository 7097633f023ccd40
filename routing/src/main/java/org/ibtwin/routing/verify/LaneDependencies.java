package org.ibtwin.routing.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Columns;
import org.ibtwin.routing.internal.tables.CycleSearch;
import org.ibtwin.routing.internal.tables.Destination;
import org.ibtwin.routing.internal.tables.DestinationTree;
import org.ibtwin.routing.internal.tables.EndPorts;
import org.ibtwin.routing.internal.tables.Turns;

/**
 * The channel dependency graphs of all lanes at once. Each turn has a mask of its users: bit n for any path on lane n,
 * and bit 16 + n for a path between hosts on lane n.
 */
final class LaneDependencies {
    private static final int HOST_BITS_SHIFT = 16;

    private final Routes routes;
    private final SwitchGraph graph;
    private final EndPorts endPorts;
    private final Turns turns;
    private final int[] usersOfTurn;
    private final int[] usersOfSwitch;

    LaneDependencies(Routes routes, SwitchGraph graph, EndPorts endPorts) {
        this.routes = routes;
        this.graph = graph;
        this.endPorts = endPorts;
        turns = new Turns(graph);
        usersOfTurn = new int[turns.count()];
        usersOfSwitch = new int[graph.switchCount()];
    }

    void add(Destination destination, DestinationTree tree) {
        for (int s = 0; s < usersOfSwitch.length; s++) {
            usersOfSwitch[s] = usersStartingAt(s, destination);
        }
        for (int i = 0; i < usersOfSwitch.length; i++) {
            int s = tree.upstreamFirst(i);
            if (tree.depth(s) >= 2 && tree.delivers(s)) {
                int in = tree.channel(s);
                int next = graph.to(in);
                usersOfTurn[turns.index(in, tree.channel(next))] |= usersOfSwitch[s];
                usersOfSwitch[next] |= usersOfSwitch[s];
            }
        }
    }

    List<CreditLoop> creditLoops() {
        return IntStream.range(0, routes.virtualLanes())
                .mapToObj(lane -> creditLoop(lane, false)
                        .map(any -> creditLoop(lane, true).orElse(any)))
                .flatMap(Optional::stream)
                .toList();
    }

    private int usersStartingAt(int s, Destination destination) {
        if (routes.virtualLanes() == 1) {
            return users(0, destination.isHost() && graph.hostCount(s) > 0);
        }
        int users = 0;
        if (s != destination.switchIndex()) {
            for (Port source : endPorts.at(s)) {
                users |= users(source, destination);
            }
        }
        return users;
    }

    private int users(Port source, Destination destination) {
        int lane = routes.virtualLanes() == 1 ? 0 : routes.serviceLevels().of(source, destination.lid());
        if (lane < 0 || lane >= routes.virtualLanes()) {
            throw new InputException("the path from " + source + " to LID " + destination.lid() + " has service level "
                    + lane + ", but the routes have " + routes.virtualLanes() + " lanes");
        }
        return users(lane, destination.isHost() && EndPorts.isHost(source));
    }

    private static int users(int lane, boolean amongHosts) {
        return bit(lane, false) | bit(lane, amongHosts);
    }

    private static int bit(int lane, boolean amongHosts) {
        return 1 << (amongHosts ? HOST_BITS_SHIFT + lane : lane);
    }

    private Optional<CreditLoop> creditLoop(int lane, boolean amongHosts) {
        int[] cycle = CycleSearch.shortCycle(turns, turn -> (usersOfTurn[turn] & bit(lane, amongHosts)) != 0);
        List<CreditLoop.Dependency> dependencies = new ArrayList<>();
        for (int i = 0; i < cycle.length; i++) {
            int in = cycle[i];
            int out = cycle[(i + 1) % cycle.length];
            boolean byHosts = (usersOfTurn[turns.index(in, out)] & bit(lane, true)) != 0;
            dependencies.add(new CreditLoop.Dependency(graph.exit(in), cause(in, out, bit(lane, byHosts))));
        }
        return cycle.length == 0 ? Optional.empty() : Optional.of(new CreditLoop(lane, amongHosts, dependencies));
    }

    /** Looks for a user of the turn again, since to remember one for every turn would slow down sound tables. */
    private Flow cause(int in, int out, int userBit) {
        ForwardingTables tables = routes.tables();
        Columns columns = new Columns(tables);
        DestinationTree tree = new DestinationTree(graph);
        for (Destination destination : endPorts.destinations()) {
            int lid = destination.lid();
            if (tables.port(graph.from(in), lid) != graph.portNumber(in)
                    || tables.port(graph.from(out), lid) != graph.portNumber(out)) {
                continue;
            }
            tree.follow(destination, columns.of(lid));
            for (int s = 0; s < graph.switchCount(); s++) {
                if (tree.delivers(s) && tree.crosses(s, graph.from(in))) {
                    for (Port source : endPorts.at(s)) {
                        if ((users(source, destination) & userBit) != 0) {
                            return new Flow(source, destination.port(), lid);
                        }
                    }
                }
            }
        }
        throw new IllegalStateException("no path turns from " + graph.exit(in) + " to " + graph.exit(out));
    }
}
