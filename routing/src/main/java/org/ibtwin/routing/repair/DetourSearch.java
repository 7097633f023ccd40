package org.ibtwin.routing.repair;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.BitSet;
import java.util.PriorityQueue;
import org.ibtwin.routing.internal.SwitchGraph;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest way from a gap back to entries that deliver. Prices are in changed entries. It searches over
 * channels and not switches, since what may come next depends on the way in.
 */
final class DetourSearch {
    private static final double PRICE_PER_COST = 0.1;
    /** A turn against the order takes a search, often fails, and leaves less room for later ones. */
    private static final double DOUBTFUL_TURN_PRICE = 3;

    private static final double REFUSED_TURN_PRICE = 1000;

    /** What a detour may disturb. */
    enum Reach {
        /** Only entries that do not deliver. */
        BROKEN_ENTRIES,
        /** Any entry of this destination. */
        OWN_ENTRIES,
        /** Other destinations too: it may take turns that their entries must make room for. */
        ANY_ENTRIES
    }

    private record Step(int channel, @Nullable Step previous, double price, boolean arrives)
            implements Comparable<Step> {
        @Override
        public int compareTo(Step other) {
            return Double.compare(price, other.price);
        }
    }

    private final Draft draft;
    private final SwitchGraph graph;
    private final Dependencies dependencies;
    private final Branches branches;
    private final Reach reach;
    private final PriorityQueue<Step> queue = new PriorityQueue<>();
    private final BitSet expanded = new BitSet();
    private double cheapestArrival = Double.POSITIVE_INFINITY;

    DetourSearch(Draft draft, Branches branches, Reach reach) {
        this.draft = draft;
        this.branches = branches;
        this.reach = reach;
        graph = draft.graph();
        dependencies = draft.dependencies();
    }

    /** Returns the channels from the gap to a switch that delivers, or none if there is no way. */
    int[] from(int gap) {
        int[] feeders = branches.feeders(gap);
        for (int out = graph.firstChannel(gap); out < graph.firstChannel(gap + 1); out++) {
            offer(out, null, strandedFeeders(feeders, out));
        }
        while (!queue.isEmpty()) {
            Step step = queue.remove();
            if (step.arrives()) {
                return channelsOf(step);
            }
            if (!expanded.get(step.channel())) {
                expanded.set(step.channel());
                expand(step);
            }
        }
        return new int[0];
    }

    private void expand(Step step) {
        int s = graph.to(step.channel());
        for (int out = graph.firstChannel(s); out < graph.firstChannel(s + 1); out++) {
            if (!expanded.get(out) && !leaves(step, graph.to(out))) {
                offer(out, step, step.price() + turnPrice(step.channel(), out));
            }
        }
    }

    private void offer(int out, @Nullable Step previous, double priceSoFar) {
        int next = graph.to(out);
        double price = priceSoFar + changePrice(out) + PRICE_PER_COST * branches.cost(out);
        if (price >= cheapestArrival || draft.hasFailed(out) || next == graph.from(out)) {
            return;
        }
        Step step = new Step(out, previous, price, false);
        boolean delivers = branches.delivers(next);
        if (delivers && !leadsBack(step)) {
            int onward = branches.channel(next);
            double total =
                    price + PRICE_PER_COST * branches.costFrom(next) + (onward == NONE ? 0 : turnPrice(out, onward));
            if (total < cheapestArrival) {
                cheapestArrival = total;
                queue.add(new Step(out, previous, total, true));
            }
        }
        if (next != branches.last() && !(delivers && reach == Reach.BROKEN_ENTRIES)) {
            queue.add(step);
        }
    }

    private double changePrice(int out) {
        return branches.wasUsed(out) || branches.channel(graph.from(out)) == out ? 0 : 1;
    }

    private double turnPrice(int in, int out) {
        if (dependencies.wasRefused(in, out)) {
            return reach == Reach.ANY_ENTRIES ? REFUSED_TURN_PRICE : Double.POSITIVE_INFINITY;
        }
        return dependencies.followsOrder(in, out) ? 0 : DOUBTFUL_TURN_PRICE;
    }

    /** Counts the neighbours that would probably have to change too, since they cannot turn into this channel. */
    private int strandedFeeders(int[] feeders, int out) {
        int stranded = 0;
        for (int in : feeders) {
            stranded += in == graph.reverse(out) || dependencies.followsOrder(in, out) ? 0 : 1;
        }
        return stranded;
    }

    /** Tells whether the entries beyond a detour would send packets into it again. */
    private boolean leadsBack(Step last) {
        if (reach == Reach.BROKEN_ENTRIES) {
            return false;
        }
        for (int out = last.channel(); out != NONE; out = branches.channel(graph.to(out))) {
            if (leaves(last, graph.to(out))) {
                return true;
            }
        }
        return false;
    }

    private boolean leaves(Step last, int s) {
        for (Step step = last; step != null; step = step.previous()) {
            if (graph.from(step.channel()) == s) {
                return true;
            }
        }
        return false;
    }

    private static int[] channelsOf(Step last) {
        int length = 0;
        for (Step step = last; step != null; step = step.previous()) {
            length++;
        }
        int[] channels = new int[length];
        for (Step step = last; step != null; step = step.previous()) {
            channels[--length] = step.channel();
        }
        return channels;
    }
}
