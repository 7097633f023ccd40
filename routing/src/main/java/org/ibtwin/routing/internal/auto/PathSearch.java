package org.ibtwin.routing.internal.auto;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Parts;

/**
 * Finds the tree of the cheapest paths that some lane allows, from one switch to all others of its part.
 *
 * <p>This is Dijkstra's search without a heap: no channel costs less than a hop, so all switches whose offers are
 * within one hop of the cheapest can be settled together.
 */
final class PathSearch {
    private static final float UNSEEN = Float.POSITIVE_INFINITY;
    private static final float SETTLED = Float.NEGATIVE_INFINITY;

    private final SwitchGraph graph;
    private final Parts parts;
    private final int[] partSize;
    private final Lanes lanes;
    private final Traffic traffic;
    private final int[] farEnd;

    // By switch. A state is what Lanes knows of the path to the switch.
    private final float[] offer;
    private final float[] cost;
    private final int[] via;
    private final int[] state;
    private final int[] requiredState;

    /** The settled switches, followed by those that have an offer. */
    private final int[] queue;

    private int settled;
    private int seen;

    PathSearch(Subnet subnet, Lanes lanes, Traffic traffic) {
        this.graph = subnet.graph();
        this.parts = subnet.parts();
        partSize = new int[parts.count()];
        for (int s = 0; s < graph.switchCount(); s++) {
            partSize[parts.of(s)]++;
        }
        this.lanes = lanes;
        this.traffic = traffic;
        farEnd = new int[graph.channelCount()];
        Arrays.setAll(farEnd, graph::to);
        offer = new float[graph.switchCount()];
        cost = new float[graph.switchCount()];
        via = new int[graph.switchCount()];
        state = new int[graph.switchCount()];
        requiredState = new int[graph.switchCount()];
        queue = new int[graph.switchCount()];
    }

    PathTree from(int home) {
        Arrays.fill(requiredState, 0);
        while (!reachesAll(home)) {
            reserveEscape(home);
        }
        return tree(home);
    }

    /** Prefers a tree in which the path to each switch has the wanted bits in its state. */
    PathTree from(int home, int[] wantedState) {
        System.arraycopy(wantedState, 0, requiredState, 0, requiredState.length);
        return reachesAll(home) ? tree(home) : from(home);
    }

    private PathTree tree(int home) {
        int[] channels = new int[settled - 1];
        for (int i = 1; i < settled; i++) {
            channels[i - 1] = via[queue[i]];
        }
        return new PathTree(home, channels);
    }

    /**
     * The cheapest path to one switch can forbid every way on to another. Lane 0 always has a way, over its top
     * switch, so this makes the switches on that way keep it open. Each call binds more of them, so the retries end.
     */
    private void reserveEscape(int home) {
        requireUpwardFrom(home, Lanes.CLIMBING_ON_LANE_0);
        for (int s = 0; s < offer.length; s++) {
            if (offer[s] == UNSEEN && parts.joins(s, home)) {
                requireUpwardFrom(s, Lanes.ALLOWED_ON_LANE_0);
            }
        }
    }

    private void requireUpwardFrom(int start, int required) {
        for (int s = start; s != NONE && (requiredState[s] & required) == 0; s = lanes.above(s)) {
            requiredState[s] |= required;
        }
    }

    private boolean reachesAll(int home) {
        Arrays.fill(offer, UNSEEN);
        offer[home] = SETTLED;
        queue[0] = home;
        settled = 1;
        seen = 1;
        makeFirstOffers(home);
        for (int next = 1; settled < partSize[parts.of(home)]; settleCheapest()) {
            while (next < settled) {
                makeOffers(queue[next++]);
            }
            if (settled == seen) {
                return false;
            }
        }
        return true;
    }

    private void makeFirstOffers(int home) {
        for (int c = graph.firstChannel(home); c < graph.firstChannel(home + 1); c++) {
            if (traffic.prices()[c] < offer[farEnd[c]]) {
                offer(c, traffic.prices()[c], lanes.start());
            }
        }
    }

    /** Routing spends most of its time here, and takes half as long again unless the arrays are in local variables. */
    private void makeOffers(int s) {
        int[] farEnd = this.farEnd;
        float[] offer = this.offer;
        float[] price = traffic.prices();
        float[] discount = traffic.discounts();
        int turnRow = traffic.turnRow(via[s]);
        float soFar = cost[s];
        for (int c = graph.firstChannel(s), end = graph.firstChannel(s + 1); c < end; c++) {
            if (offer[farEnd[c]] != SETTLED) {
                float total = soFar + price[c] - discount[turnRow + c];
                if (total < offer[farEnd[c]]) {
                    offer(c, total, state[s]);
                }
            }
        }
    }

    private void offer(int channel, float price, int stateSoFar) {
        int t = farEnd[channel];
        int newState = lanes.after(stateSoFar, channel);
        if (newState != Lanes.FORBIDDEN && (newState & requiredState[t]) == requiredState[t]) {
            if (offer[t] == UNSEEN) {
                queue[seen++] = t;
            }
            offer[t] = price;
            via[t] = channel;
            state[t] = newState;
        }
    }

    private void settleCheapest() {
        float cheapest = UNSEEN;
        for (int i = settled; i < seen; i++) {
            if (offer[queue[i]] < cheapest) {
                cheapest = offer[queue[i]];
            }
        }
        for (int i = settled; i < seen; i++) {
            int t = queue[i];
            if (offer[t] <= cheapest + Traffic.HOP_PRICE) {
                cost[t] = offer[t];
                offer[t] = SETTLED;
                queue[i] = queue[settled];
                queue[settled++] = t;
            }
        }
    }
}
