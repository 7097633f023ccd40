package org.ibtwin.routing.internal.auto;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.SwitchGraph;

/** Routes any fabric without credit loops. The hosts come first, and decide the {@link Lanes} that all paths obey. */
public final class AutoEngine {
    private AutoEngine() {}

    public static Routes route(SwitchGraph graph, int maxLanes, Consumer<Notice> notices, DoubleConsumer progress) {
        Subnet subnet = Subnet.of(graph);
        Lanes lanes = RegularTree.recognise(subnet)
                .map(tree -> new Striping(subnet, tree))
                .filter(Striping::isEven)
                .map(Striping::route)
                .orElseGet(() -> Balancer.route(subnet, maxLanes, notices, progress));
        Services.route(subnet, lanes);
        ForwardingTables tables = subnet.tables().build();
        if (lanes.count() == 1) {
            return Routes.onOneLane(tables);
        }
        return new Routes(tables, lanes.count(), (source, lid) -> lowestLane(graph, tables, lanes, source, lid));
    }

    /** Walks the path, since a stored lane for each source and LID would take as much room as the tables. */
    private static int lowestLane(SwitchGraph graph, ForwardingTables tables, Lanes lanes, Port source, int lid) {
        Node first = source.node().isSwitch() || !source.isLinked()
                ? source.node()
                : source.peer().node();
        int state = lanes.start();
        for (int s = first.switchIndex(); s >= 0; ) {
            int channel = graph.channelAt(s, tables.port(s, lid));
            if (channel == NONE) {
                break;
            }
            state = lanes.after(state, channel);
            s = graph.to(channel);
        }
        return Lanes.lowest(state);
    }
}
