package org.ibtwin.routing.score;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Columns;
import org.ibtwin.routing.internal.tables.Destination;
import org.ibtwin.routing.internal.tables.DestinationTree;
import org.ibtwin.routing.internal.tables.EndPorts;

/**
 * How many ordered pairs of host ports are routed over each channel, which is one direction of a cable between
 * switches. Only delivered paths to base LIDs count.
 */
public final class ChannelLoads {
    private final SwitchGraph graph;
    private final long[] hostPairs;

    ChannelLoads(SwitchGraph graph, EndPorts endPorts, ForwardingTables tables) {
        this.graph = graph;
        hostPairs = new long[graph.channelCount()];
        Columns columns = new Columns(tables);
        DestinationTree tree = new DestinationTree(graph);
        int[] senders = new int[graph.switchCount()];
        for (Destination destination : endPorts.destinations()) {
            if (destination.isHost() && destination.isBaseLid()) {
                tree.follow(destination, columns.of(destination.lid()));
                add(tree, senders);
            }
        }
    }

    /** Returns the switch ports by which the channels leave. */
    public List<Port> channels() {
        return IntStream.range(0, hostPairs.length).mapToObj(graph::exit).toList();
    }

    /** Returns the load of the channel that leaves by this port, or 0 if none does. */
    public long hostPairs(Port exit) {
        int channel = exit.node().isSwitch() ? graph.channelAt(exit.node().switchIndex(), exit.number()) : NONE;
        return channel == NONE ? 0 : hostPairs[channel];
    }

    /** Returns the edge forwarding index: the load of the busiest channel. */
    public long forwardingIndex() {
        return Arrays.stream(hostPairs).max().orElse(0);
    }

    /** Returns the port by which the busiest channel leaves, unless no channel has any load. */
    public Optional<Port> busiest() {
        long most = forwardingIndex();
        return channels().stream()
                .filter(exit -> most > 0 && hostPairs(exit) == most)
                .findFirst();
    }

    private void add(DestinationTree tree, int[] senders) {
        Arrays.setAll(senders, graph::hostCount);
        for (int i = 0; i < senders.length; i++) {
            int s = tree.upstreamFirst(i);
            int channel = tree.channel(s);
            if (senders[s] > 0 && channel != NONE && tree.delivers(s)) {
                hostPairs[channel] += senders[s];
                senders[graph.to(channel)] += senders[s];
            }
        }
    }
}
