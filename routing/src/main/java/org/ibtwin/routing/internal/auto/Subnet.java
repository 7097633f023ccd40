package org.ibtwin.routing.internal.auto;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Parts;

/** The fabric that is being routed, and its tables so far. */
record Subnet(SwitchGraph graph, Parts parts, Targets targets, ForwardingTables.Builder tables) {
    static Subnet of(SwitchGraph graph) {
        return new Subnet(
                graph, new Parts(graph), new Targets(graph.fabric()), ForwardingTables.builder(graph.fabric()));
    }

    /** Returns the leaves in the order of a job's ranks. Those that have only routers come last. */
    int[] leavesByHostName() {
        return IntStream.concat(Arrays.stream(graph.leavesByHostName()), Arrays.stream(targets.leaves()))
                .distinct()
                .toArray();
    }

    /** Enters one LID of a destination into the table of each switch of a tree. */
    void enter(Target destination, int lidOffset, PathTree tree) {
        int lid = destination.baseLid() + lidOffset;
        tables.set(destination.home(), lid, destination.exit());
        for (int c : tree.channels()) {
            enterAgainst(c, lid);
        }
    }

    /** Makes the switch at the end of a channel send a LID back over the same cable. */
    void enterAgainst(int channel, int lid) {
        tables.set(graph.to(channel), lid, graph.portNumber(graph.reverse(channel)));
    }
}
