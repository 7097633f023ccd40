package org.ibtwin.routing.repair;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Makes way for the traffic that a mended {@link Draft} diverts. It spends what is left of the {@link Balancer}'s
 * budget on the paths to any host, largest gain first.
 */
final class Relief {
    /** Diverting a smaller share of the host pairs costs too little bandwidth to disturb the others for it. */
    private static final double MIN_DIVERTED_SHARE = 0.002;

    /** The share of all traffic's cost that as many changes as there were broken entries must save to be worth it. */
    private static final double MIN_SAVED_SHARE = 0.002;

    /** Earlier moves eat into a gain. Below this part of it, the entry is better spent further down the list. */
    private static final double MIN_PART_LEFT = 0.5;

    private static final int ROUNDS = 2;

    /** An entry, and the cost that its senders together would save on the cheapest other channel. */
    private record Prospect(int destination, int switchIndex, double gain) {}

    private final Draft draft;
    private final SwitchGraph graph;
    private final Balancer balancer;
    private final int[] hosts;
    private final double minGain;

    Relief(Draft draft, int brokenEntries) {
        this.draft = draft;
        graph = draft.graph();
        balancer = new Balancer(draft, brokenEntries);
        hosts = IntStream.range(0, draft.destinations().size())
                .filter(this::isHost)
                .toArray();
        minGain = MIN_SAVED_SHARE * draft.congestion().totalCost() / Math.max(1, brokenEntries);
    }

    void relieve() {
        if (divertedPairs() <= MIN_DIVERTED_SHARE * hosts.length * hosts.length) {
            return;
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (Prospect each : prospects()) {
                balancer.improveWithinBudget(
                        draft.open(each.destination()), each.switchIndex(), MIN_PART_LEFT * each.gain());
            }
        }
    }

    private long divertedPairs() {
        return Arrays.stream(draft.edited())
                .filter(this::isHost)
                .mapToObj(draft::open)
                .flatMap(branches -> balancer.diverted(branches).stream())
                .mapToLong(graph::hostCount)
                .sum();
    }

    private List<Prospect> prospects() {
        List<Prospect> prospects = new ArrayList<>();
        double[] costFrom = new double[graph.switchCount()];
        for (int destination : hosts) {
            Branches branches = draft.open(destination);
            Arrays.setAll(costFrom, branches::costFrom);
            for (int s = 0; s < costFrom.length; s++) {
                double gain = branches.forwardsHosts(s) ? gain(branches, s, costFrom) : 0;
                if (gain > minGain) {
                    prospects.add(new Prospect(destination, s, gain));
                }
            }
        }
        prospects.sort(Comparator.comparingDouble(Prospect::gain).reversed());
        return prospects;
    }

    private double gain(Branches branches, int s, double[] costFrom) {
        int[] feeders = branches.feeders(s);
        double lowest = costFrom[s];
        for (int out = graph.firstChannel(s); out < graph.firstChannel(s + 1); out++) {
            double cost = branches.cost(out) + costFrom[graph.to(out)];
            if (cost < lowest && balancer.mayBeSafe(branches, feeders, out)) {
                lowest = cost;
            }
        }
        return branches.senders(s) * (costFrom[s] - lowest);
    }

    private boolean isHost(int destination) {
        return draft.destinations().get(destination).isHost();
    }
}
