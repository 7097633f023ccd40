package org.ibtwin.routing.internal.tables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.routing.internal.SwitchGraph;

/** The traffic behind effective bisection bandwidth: hosts are paired at random, and each sends to its partner. */
public final class Pairings {
    /** The partner of the host that an odd number leaves over. */
    public static final int IDLE = -1;

    private final int[][] partners;
    private final double[] hostGbps;
    private final double[] channelGbps;

    public Pairings(HostPaths paths, int count, long seed) {
        int hosts = paths.hosts().size();
        if (hosts < 2) {
            throw new InputException("bandwidth needs two host ports that are cabled to switches, and this fabric has "
                    + hosts + "; give a dump of the whole fabric");
        }
        if (count < 1) {
            throw new InputException("bandwidth needs at least one pairing, not " + count);
        }
        Random random = new Random(seed);
        List<Integer> ranks = new ArrayList<>(IntStream.range(0, hosts).boxed().toList());
        partners = new int[count][];
        for (int i = 0; i < count; i++) {
            Collections.shuffle(ranks, random);
            partners[i] = pairNeighbours(ranks);
        }
        SwitchGraph graph = paths.graph();
        hostGbps = paths.hosts().stream()
                .mapToDouble(host -> host.link().rate().dataGbps())
                .toArray();
        channelGbps = new double[graph.channelCount()];
        Arrays.setAll(channelGbps, c -> graph.exit(c).link().rate().dataGbps());
    }

    public int count() {
        return partners.length;
    }

    /** Returns the flows of all pairings together. */
    public long flowCount() {
        return 2L * partners.length * (hostGbps.length / 2);
    }

    public int partner(int pairing, int rank) {
        return partners[pairing][rank];
    }

    /** Returns a flow's part of its most crowded channel, whatever the rates. */
    public static double share(int[] path, int length, IntUnaryOperator flowsOnChannel) {
        int most = 1;
        for (int i = 0; i < length; i++) {
            most = Math.max(most, flowsOnChannel.applyAsInt(path[i]));
        }
        return 1.0 / most;
    }

    /** Returns a flow's rate if each channel is split evenly among its flows. The hosts' own links count too. */
    public double gbps(int source, int destination, int[] path, int length, IntUnaryOperator flowsOnChannel) {
        double gbps = Math.min(hostGbps[source], hostGbps[destination]);
        for (int i = 0; i < length; i++) {
            gbps = Math.min(gbps, channelGbps[path[i]] / flowsOnChannel.applyAsInt(path[i]));
        }
        return gbps;
    }

    private static int[] pairNeighbours(List<Integer> ranks) {
        int[] partner = new int[ranks.size()];
        for (int i = 0; i < partner.length; i++) {
            int neighbour = i ^ 1;
            partner[ranks.get(i)] = neighbour < partner.length ? ranks.get(neighbour) : IDLE;
        }
        return partner;
    }
}
