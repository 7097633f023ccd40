package org.ibtwin.routing.repair;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.ibtwin.routing.internal.SwitchGraph;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest way from a gap back to entries that deliver. Prices are in changed entries. It searches over
 * channels and not switches, since what may come next depends on the way in.
 */
final class DetourSearch {
    private static final double PRICE_PER_COST = 0.1;

    /**
     * A turn against the order takes a search, often fails, and leaves less room for later ones. So it waits while
     * there are ways that cost up to this much more.
     */
    private static final double DOUBT = 3;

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

    /** A way from the gap up to a channel. The last step of a whole detour takes an entry that is there already. */
    private record Step(int channel, @Nullable Step previous, double price, double doubt, boolean arrives)
            implements Comparable<Step> {
        @Override
        public int compareTo(Step other) {
            return Double.compare(price + doubt, other.price + other.doubt);
        }
    }

    private final Draft draft;
    private final SwitchGraph graph;
    private final Dependencies dependencies;
    private final Branches branches;
    private final Reach reach;
    private final PriorityQueue<Step> queue = new PriorityQueue<>();
    private final BitSet expanded = new BitSet();
    private final Map<Integer, Double> cheapestSafeWay = new HashMap<>();
    private double cheapestSafeArrival = Double.POSITIVE_INFINITY;

    DetourSearch(Draft draft, Branches branches, Reach reach) {
        this.draft = draft;
        this.branches = branches;
        this.reach = reach;
        graph = draft.graph();
        dependencies = draft.dependencies();
    }

    /**
     * Returns the channels from the gap into the tree that delivers, or none if there is no way. Each turn is safe by
     * itself, unless the reach allows others; together they may still close a cycle.
     */
    int[] from(int gap) {
        int[] feeders = branches.feeders(gap);
        for (int out = graph.firstChannel(gap); out < graph.firstChannel(gap + 1); out++) {
            offer(new Step(out, null, price(out) + strandedFeeders(feeders, out), 0, false));
        }
        while (!queue.isEmpty()) {
            Step step = queue.remove();
            if ((!step.arrives() && expanded.get(step.channel())) || !tryTurn(step)) {
                continue;
            }
            if (step.arrives() || graph.to(step.channel()) == branches.last()) {
                return channelsOf(step);
            }
            expanded.set(step.channel());
            expand(step);
        }
        return new int[0];
    }

    /** Doubtful turns are put to the test only now, when nothing cheaper is left. */
    private boolean tryTurn(Step step) {
        Step previous = step.previous();
        return previous == null
                || reach == Reach.ANY_ENTRIES
                || dependencies.admits(previous.channel(), step.channel());
    }

    private void expand(Step step) {
        int s = graph.to(step.channel());
        boolean delivers = branches.delivers(s);
        if (delivers && !leadsBack(step)) {
            offer(extend(step, branches.channel(s), PRICE_PER_COST * branches.costFrom(s), true));
        }
        if (!delivers || reach != Reach.BROKEN_ENTRIES) {
            for (int out = graph.firstChannel(s); out < graph.firstChannel(s + 1); out++) {
                if (!expanded.get(out) && !leaves(step, graph.to(out))) {
                    offer(extend(step, out, price(out), false));
                }
            }
        }
    }

    private Step extend(Step step, int out, double price, boolean arrives) {
        int in = step.channel();
        if (dependencies.wasRefused(in, out)) {
            double penalty = reach == Reach.ANY_ENTRIES ? REFUSED_TURN_PRICE : Double.POSITIVE_INFINITY;
            return new Step(out, step, step.price() + price + penalty, 0, arrives);
        }
        return new Step(out, step, step.price() + price, dependencies.followsOrder(in, out) ? 0 : DOUBT, arrives);
    }

    /** Queues a step unless a safe one is known to be as cheap. */
    private void offer(Step step) {
        int out = step.channel();
        if (step.price() + step.doubt() >= cheapestSafeArrival
                || draft.hasFailed(out)
                || graph.to(out) == graph.from(out)) {
            return;
        }
        if (step.arrives()) {
            queue.add(step);
            cheapestSafeArrival = step.doubt() == 0 ? step.price() : cheapestSafeArrival;
        } else if (step.price() + step.doubt() < cheapestSafeWay.getOrDefault(out, Double.POSITIVE_INFINITY)) {
            queue.add(step);
            if (step.doubt() == 0) {
                cheapestSafeWay.put(out, step.price());
            }
        }
    }

    private double price(int out) {
        boolean changesEntry = !branches.wasUsed(out) && branches.channel(graph.from(out)) != out;
        return (changesEntry ? 1 : 0) + PRICE_PER_COST * branches.cost(out);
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
