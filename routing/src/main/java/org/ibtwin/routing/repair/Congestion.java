package org.ibtwin.routing.repair;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Destination;

/** The host pairs on each channel, and what they make it cost to one more flow. */
final class Congestion {
    /** The cost of an idle channel, against 1 for each flow that is expected on it. It keeps paths short. */
    private static final double IDLE_COST = 0.25;

    private final long[] hostPairs;
    private final double[] slowness;
    private final double flowsPerPair;

    Congestion(SwitchGraph graph, List<Destination> destinations) {
        double[] hostGbps = destinations.stream()
                .filter(Destination::isHost)
                .mapToDouble(host -> gbps(host.port()))
                .toArray();
        double usualGbps = Arrays.stream(hostGbps).average().orElse(1);
        hostPairs = new long[graph.channelCount()];
        slowness = new double[graph.channelCount()];
        Arrays.setAll(slowness, channel -> usualGbps / gbps(graph.exit(channel)));
        flowsPerPair = 1.0 / Math.max(1, hostGbps.length);
    }

    Congestion(Congestion other) {
        hostPairs = other.hostPairs.clone();
        slowness = other.slowness;
        flowsPerPair = other.flowsPerPair;
    }

    void add(int channel, int pairs) {
        hostPairs[channel] += pairs;
    }

    /** Returns the cost to a flow. Pairs with its own destination do not count: they would meet it there anyway. */
    double cost(int channel, int pairsOfSameDestination) {
        return (IDLE_COST + (hostPairs[channel] - pairsOfSameDestination) * flowsPerPair) * slowness[channel];
    }

    /** Returns the cost to all host pairs together. */
    double totalCost() {
        return IntStream.range(0, hostPairs.length)
                .mapToDouble(channel -> hostPairs[channel] * cost(channel, 0))
                .sum();
    }

    private static double gbps(Port port) {
        return port.link().rate().dataGbps();
    }
}
