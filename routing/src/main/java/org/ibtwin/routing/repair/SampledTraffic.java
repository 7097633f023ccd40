package org.ibtwin.routing.repair;

import static org.ibtwin.routing.internal.tables.HostPaths.UNREACHABLE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ibtwin.routing.internal.tables.HostPaths;
import org.ibtwin.routing.internal.tables.Pairings;
import org.ibtwin.routing.score.Bandwidth;

/**
 * The flows of random pairings, indexed by channel, so that the bandwidth after a change follows from the flows that
 * move and those that they meet. A flow goes by the rank of its destination.
 */
final class SampledTraffic {
    private final HostPaths paths;
    private final Pairings pairings;
    private final IntBinaryOperator oldEntries;
    private final Bandwidth before;
    private final int channelCount;
    private final List<Pairing> indexed;

    SampledTraffic(HostPaths paths, Pairings pairings, IntBinaryOperator oldEntries, Bandwidth before) {
        this.paths = paths;
        this.pairings = pairings;
        this.oldEntries = oldEntries;
        this.before = before;
        channelCount = paths.graph().channelCount();
        indexed = IntStream.range(0, pairings.count()).mapToObj(Pairing::new).toList();
    }

    Bandwidth before() {
        return before;
    }

    /**
     * Returns the bandwidth with other entries.
     *
     * @param rerouted the ranks of the hosts whose entries may differ
     * @param cutOff the ranks of the hosts that neither send nor receive any more
     */
    Bandwidth after(IntBinaryOperator entries, BitSet rerouted, BitSet cutOff) {
        Change change = new Change(entries, cutOff);
        for (Pairing pairing : indexed) {
            BitSet suspects = (BitSet) rerouted.clone();
            suspects.or(cutOff);
            cutOff.stream()
                    .map(pairing::partner)
                    .filter(rank -> rank != Pairings.IDLE)
                    .forEach(suspects::set);
            change.add(pairing, suspects);
        }
        return new Bandwidth(
                Math.max(0, before.effectiveBisection() + change.shares / pairings.flowCount()),
                Math.max(0, before.gbpsPerHost() + change.gbps / pairings.flowCount()));
    }

    /** One pairing on the old entries. The flows on channel c are {@code flows[first[c]]} up to the next channel's. */
    private final class Pairing {
        private final int number;
        private final int[] first = new int[channelCount + 1];
        private final int[] flows;

        Pairing(int number) {
            this.number = number;
            int[] path = paths.newPathBuffer();
            for (int flow = 0; flow < paths.hosts().size(); flow++) {
                for (int i = walk(oldEntries, flow, path) - 1; i >= 0; i--) {
                    first[path[i]]++;
                }
            }
            for (int channel = 0; channel < channelCount; channel++) {
                first[channel + 1] += first[channel];
            }
            flows = new int[first[channelCount]];
            for (int flow = 0; flow < paths.hosts().size(); flow++) {
                for (int i = walk(oldEntries, flow, path) - 1; i >= 0; i--) {
                    flows[--first[path[i]]] = flow;
                }
            }
        }

        int partner(int rank) {
            return pairings.partner(number, rank);
        }

        int load(int channel) {
            return first[channel + 1] - first[channel];
        }

        int walk(IntBinaryOperator entries, int flow, int[] path) {
            return partner(flow) == Pairings.IDLE ? UNREACHABLE : paths.walk(entries, partner(flow), flow, path);
        }
    }

    /** Sums what the flows gain and lose by other entries. */
    private final class Change {
        private final IntBinaryOperator entries;
        private final BitSet cutOff;
        private final int[] oldPath = paths.newPathBuffer();
        private final int[] newPath = paths.newPathBuffer();
        private final int[] extraLoad = new int[channelCount];
        private final BitSet touchedChannels = new BitSet();
        private final BitSet touchedFlows = new BitSet();
        private double shares;
        private double gbps;

        Change(IntBinaryOperator entries, BitSet cutOff) {
            this.entries = entries;
            this.cutOff = cutOff;
        }

        void add(Pairing pairing, BitSet suspects) {
            suspects.stream().forEach(flow -> move(pairing, flow));
            touchedChannels.stream().filter(channel -> extraLoad[channel] != 0).forEach(channel -> {
                for (int i = pairing.first[channel]; i < pairing.first[channel + 1]; i++) {
                    touchedFlows.set(pairing.flows[i]);
                }
            });
            IntUnaryOperator oldLoad = pairing::load;
            IntUnaryOperator newLoad = channel -> pairing.load(channel) + extraLoad[channel];
            touchedFlows.stream().forEach(flow -> {
                count(-1, pairing, flow, oldPath, pairing.walk(oldEntries, flow, oldPath), oldLoad);
                count(1, pairing, flow, newPath, walkAnew(pairing, flow), newLoad);
            });
            touchedChannels.stream().forEach(channel -> extraLoad[channel] = 0);
            touchedChannels.clear();
            touchedFlows.clear();
        }

        private void move(Pairing pairing, int flow) {
            int oldLength = pairing.walk(oldEntries, flow, oldPath);
            int newLength = walkAnew(pairing, flow);
            if (oldLength != newLength
                    || !Arrays.equals(oldPath, 0, Math.max(0, oldLength), newPath, 0, Math.max(0, newLength))) {
                touchedFlows.set(flow);
                load(oldPath, oldLength, -1);
                load(newPath, newLength, 1);
            }
        }

        private int walkAnew(Pairing pairing, int flow) {
            int source = pairing.partner(flow);
            boolean silent = source == Pairings.IDLE || cutOff.get(source) || cutOff.get(flow);
            return silent ? UNREACHABLE : pairing.walk(entries, flow, newPath);
        }

        private void load(int[] path, int length, int flows) {
            for (int i = 0; i < length; i++) {
                extraLoad[path[i]] += flows;
                touchedChannels.set(path[i]);
            }
        }

        private void count(int sign, Pairing pairing, int flow, int[] path, int length, IntUnaryOperator load) {
            if (length != UNREACHABLE) {
                shares += sign * Pairings.share(path, length, load);
                gbps += sign * pairings.gbps(pairing.partner(flow), flow, path, length, load);
            }
        }
    }
}
