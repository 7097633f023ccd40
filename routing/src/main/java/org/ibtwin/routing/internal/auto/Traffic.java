package org.ibtwin.routing.internal.auto;

import static org.ibtwin.routing.internal.SwitchGraph.NONE;

import java.util.Arrays;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * The host pairs that the paths laid so far put on each channel and turn, and hence what a channel costs one more path.
 *
 * <p>The unit of price is one rival: a flow that, with all hosts paired at random, is expected to share the channel.
 * Paths to one destination are never rivals, so take a destination's traffic out before pricing its paths.
 */
final class Traffic {
    /** What any hop costs, so that a detour must avoid real crowding to pay. */
    static final float HOP_PRICE = 1;

    /** A rival that already shared the previous channel does less further harm than a new one. */
    private static final float OLD_RIVAL_DISCOUNT = 0.5f;

    /** Enough to outweigh ordinary crowding and a short detour, but not a far slower link. */
    private static final float SHUNNED_PRICE = 8;

    private final SwitchGraph graph;
    private final Targets targets;
    private final TurnLoads turns;

    // By channel.
    private final float[] idlePrice;
    private final float[] pricePerPair;
    private final float[] pairs;
    private final float[] price;

    // By turn.
    private final float[] discount;

    // Scratch, by switch.
    private final int[] via;
    private final float[] senders;

    Traffic(Subnet subnet) {
        graph = subnet.graph();
        targets = subnet.targets();
        turns = new TurnLoads(graph);
        idlePrice = new float[graph.channelCount()];
        pricePerPair = new float[graph.channelCount()];
        pairs = new float[graph.channelCount()];
        price = new float[graph.channelCount()];
        discount = new float[turns.count()];
        via = new int[graph.switchCount()];
        senders = new float[graph.switchCount()];
        for (int c = 0; c < pairs.length; c++) {
            float slowness = 1 / targets.relativeRate(graph.exit(c));
            // A flow is slowed by its rivals and slows them in turn, but is slowed by its own bytes only once.
            idlePrice[c] = HOP_PRICE + slowness / 2;
            pricePerPair[c] = slowness / Math.max(1, targets.totalWeight());
            reprice(c);
        }
    }

    TurnLoads turns() {
        return turns;
    }

    /** Returns the live price of each channel. Do not change it. */
    float[] prices() {
        return price;
    }

    /** Returns what a path saves on a channel for having come by another, at {@code turnRow(other) + channel}. */
    float[] discounts() {
        return discount;
    }

    int turnRow(int channel) {
        return turns.row(channel);
    }

    /** Returns how many flows the channel carries for each that it has room for, with all hosts paired at random. */
    float load(int channel) {
        return pricePerPair[channel] * pairs[channel];
    }

    /** Makes paths avoid these channels where they can, until {@link #pardon}. Repeats add up. */
    void shun(int[] channels) {
        for (int c : channels) {
            idlePrice[c] += SHUNNED_PRICE;
            reprice(c);
        }
    }

    void pardon(int[] channels) {
        for (int c : channels) {
            idlePrice[c] -= SHUNNED_PRICE;
            reprice(c);
        }
    }

    /** Returns the part of a tree that hosts send over. */
    PathTree busyPart(PathTree tree) {
        int[] channels = tree.channels();
        int[] busy = new int[channels.length];
        int first = busy.length;
        countSenders(tree);
        for (int i = channels.length - 1; i >= 0; i--) {
            if (senders[graph.to(channels[i])] > 0) {
                busy[--first] = channels[i];
            }
        }
        return new PathTree(tree.home(), Arrays.copyOfRange(busy, first, busy.length));
    }

    /** Returns the hops from all hosts to the tree's home, in sum. */
    double hops(PathTree tree) {
        countSenders(tree);
        double hops = 0;
        for (int c : tree.channels()) {
            hops += senders[graph.to(c)];
        }
        return hops;
    }

    /** Adds the traffic from all hosts to a destination of this weight. A negative weight takes it out again. */
    void add(PathTree tree, float weight) {
        countSenders(tree);
        for (int c : tree.channels()) {
            float more = weight * senders[graph.to(c)];
            pairs[c] += more;
            reprice(c);
            int previous = via[graph.from(c)];
            if (previous != NONE) {
                turns.add(previous, c, more);
                discount[turnRow(previous) + c] = OLD_RIVAL_DISCOUNT * pricePerPair[c] * turns.pairs(previous, c);
            }
        }
    }

    private void reprice(int channel) {
        price[channel] = idlePrice[channel] + load(channel);
    }

    private void countSenders(PathTree tree) {
        int[] channels = tree.channels();
        via[tree.home()] = NONE;
        for (int c : channels) {
            via[graph.to(c)] = c;
            senders[graph.to(c)] = targets.weightAt(graph.to(c));
        }
        for (int i = channels.length - 1; i >= 0; i--) {
            senders[graph.from(channels[i])] += senders[graph.to(channels[i])];
        }
    }
}
