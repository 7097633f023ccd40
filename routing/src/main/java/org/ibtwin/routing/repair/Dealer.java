package org.ibtwin.routing.repair;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Destination;

/**
 * Deals the diverted hosts of a mended {@link Draft} in turn to parallel cables. Collectives send to neighbouring hosts
 * at the same time, so cables that carry as many pairs can still be far from even in each round.
 *
 * <p>It only swaps entries that have changed anyway, so no cable's host pairs change, and no further entry.
 */
final class Dealer {
    /** Entries of a switch that could have each other's channels. */
    private record Hand(int switchIndex, int neighbour, LinkRate rate, int senders) {}

    /** A channel, and how far through a hand it is due. */
    private record Seat(int channel, double share) {}

    private final Draft draft;
    private final SwitchGraph graph;

    Dealer(Draft draft) {
        this.draft = draft;
        graph = draft.graph();
    }

    void deal() {
        Map<Hand, List<Integer>> hands = new LinkedHashMap<>();
        for (int destination : editedHostsByLeaf()) {
            Branches branches = draft.open(destination);
            for (int s = 0; s < graph.switchCount(); s++) {
                int out = branches.channel(s);
                if (out != NONE && branches.isChanged(s) && branches.forwardsHosts(s)) {
                    Hand hand =
                            new Hand(s, graph.to(out), graph.exit(out).link().rate(), branches.senders(s));
                    hands.computeIfAbsent(hand, _ -> new ArrayList<>()).add(destination);
                }
            }
        }
        hands.forEach((hand, destinations) -> deal(hand.switchIndex, destinations));
    }

    private void deal(int s, List<Integer> destinations) {
        int[] held =
                destinations.stream().mapToInt(each -> draft.channel(each, s)).toArray();
        int[] wanted = inTurn(held);
        for (int i = 0; i < held.length; i++) {
            int other = i;
            while (other < held.length && held[other] != wanted[i]) {
                other++;
            }
            if (other > i && other < held.length && trySwap(s, destinations.get(i), destinations.get(other))) {
                held[other] = held[i];
            }
        }
    }

    /** Returns the same channels, each spread evenly over the row. */
    private static int[] inTurn(int[] channels) {
        Map<Integer, Integer> counts = new TreeMap<>();
        Arrays.stream(channels).forEach(channel -> counts.merge(channel, 1, Integer::sum));
        List<Seat> seats = new ArrayList<>();
        counts.forEach((channel, count) ->
                IntStream.range(0, count).forEach(turn -> seats.add(new Seat(channel, (turn + 0.5) / count))));
        return seats.stream()
                .sorted(Comparator.comparingDouble(Seat::share))
                .mapToInt(Seat::channel)
                .toArray();
    }

    private boolean trySwap(int s, int one, int other) {
        int ofOne = draft.channel(one, s);
        if (!draft.open(one).tryPoint(draft.channel(other, s))) {
            return false;
        }
        boolean swapped = draft.open(other).tryPoint(ofOne);
        if (!swapped) {
            draft.open(one).tryPoint(ofOne);
        }
        return swapped;
    }

    /** The leaves go by the names of their hosts, as a job's ranks do. */
    private List<Integer> editedHostsByLeaf() {
        int[] leaves = graph.leavesByHostName();
        int[] rankOfLeaf = new int[graph.switchCount()];
        for (int rank = 0; rank < leaves.length; rank++) {
            rankOfLeaf[leaves[rank]] = rank;
        }
        Comparator<Destination> byLeaf = Comparator.<Destination>comparingInt(
                        host -> host.lid() - host.port().lid())
                .thenComparingInt(host -> rankOfLeaf[host.switchIndex()])
                .thenComparingInt(Destination::exitPort);
        return Arrays.stream(draft.edited())
                .filter(destination -> draft.destinations().get(destination).isHost())
                .boxed()
                .sorted(Comparator.comparing(draft.destinations()::get, byLeaf))
                .toList();
    }
}
