package org.ibtwin.routing.internal.auto;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Deals the hosts in turn to parallel cables that carry only traffic from their own switch's hosts, as a leaf's uplinks do.
 * The balancer evens out their totals, but a collective sends to neighbouring hosts at once. The lanes allow all alike.
 */
final class ParallelUplinks {
    private final Subnet subnet;
    private final SwitchGraph graph;
    private final Layout layout;

    // By channel. A bundle is the channels that are parallel and as fast, and goes by the first of them.
    private final int[] bundle;
    private final int[] nextInBundle;

    ParallelUplinks(Subnet subnet, Layout layout) {
        this.subnet = subnet;
        this.graph = subnet.graph();
        this.layout = layout;
        bundle = new int[graph.channelCount()];
        nextInBundle = new int[graph.channelCount()];
        for (int c = 0; c < bundle.length; c++) {
            int first = graph.firstChannel(graph.from(c));
            while (graph.to(first) != graph.to(c) || !rate(first).equals(rate(c))) {
                first++;
            }
            bundle[c] = first;
            nextInBundle[c] = first == c ? c : nextInBundle[first];
            nextInBundle[first] = c;
        }
    }

    void deal() {
        BitSet inTransit = bundlesInTransit();
        int[] due = bundle.clone();
        for (int host : hostsLeafByLeaf()) {
            int lid = subnet.targets().hosts().get(host).baseLid();
            int[] channels = layout.busyTree(host).channels();
            for (int i = 0; i < channels.length; i++) {
                int first = bundle[channels[i]];
                if (nextInBundle[first] != first && !inTransit.get(first)) {
                    channels[i] = due[first];
                    due[first] = nextInBundle[due[first]];
                    subnet.enterAgainst(channels[i], lid);
                }
            }
        }
    }

    private int[] hostsLeafByLeaf() {
        Targets targets = subnet.targets();
        int[] firstHost = new int[graph.switchCount()];
        for (int host = layout.hostCount() - 1; host >= 0; host--) {
            firstHost[targets.hosts().get(host).home()] = host;
        }
        return Arrays.stream(subnet.leavesByHostName())
                .flatMap(leaf -> IntStream.range(
                        firstHost[leaf], firstHost[leaf] + targets.hostsAt(leaf).size()))
                .toArray();
    }

    /** Returns those that also carry what their switch passes on from others. */
    private BitSet bundlesInTransit() {
        BitSet inTransit = new BitSet();
        int[] passesOnFor = new int[graph.switchCount()];
        Arrays.fill(passesOnFor, SwitchGraph.NONE);
        for (int host = 0; host < layout.hostCount(); host++) {
            int[] channels = layout.busyTree(host).channels();
            for (int i = channels.length - 1; i >= 0; i--) {
                passesOnFor[graph.from(channels[i])] = host;
                if (passesOnFor[graph.to(channels[i])] == host) {
                    inTransit.set(bundle[channels[i]]);
                }
            }
        }
        return inTransit;
    }

    private LinkRate rate(int channel) {
        return graph.exit(channel).link().rate();
    }
}
