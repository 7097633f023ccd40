package org.ibtwin.routing.score;

import static org.ibtwin.routing.internal.tables.HostPaths.UNREACHABLE;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.EndPorts;
import org.ibtwin.routing.internal.tables.HostPaths;
import org.ibtwin.routing.internal.tables.Pairings;

/**
 * Scores one set of tables, sound or not. The hosts are the adapter ports that are cabled to a switch, each addressed
 * by its base LID. Each score is computed when asked for, since their costs differ widely.
 */
public final class Scorer {
    public static final int DEFAULT_PAIRINGS = 100;
    public static final long DEFAULT_SEED = 1;

    private final ForwardingTables tables;
    private final IntBinaryOperator entries;
    private final SwitchGraph graph;
    private final EndPorts endPorts;
    private final HostPaths paths;

    public Scorer(ForwardingTables tables) {
        this.tables = tables;
        entries = tables::port;
        graph = new SwitchGraph(tables.fabric());
        endPorts = new EndPorts(tables.fabric());
        paths = new HostPaths(graph, endPorts);
    }

    /** Returns how many host ports take part. */
    public int hostCount() {
        return paths.hosts().size();
    }

    public ChannelLoads channelLoads() {
        return new ChannelLoads(graph, endPorts, tables);
    }

    /**
     * Returns the most flows on one channel when each host i sends to host (i + s) mod n, over all shifts s. Hosts are
     * ranked by their switch's GUID, then by its port. This walks all pairs, so its time grows with n².
     */
    public int worstShiftLoad() {
        int hosts = hostCount();
        return IntStream.range(1, hosts)
                .parallel()
                .map(shift -> Arrays.stream(flowsPerChannel(source -> (source + shift) % hosts))
                        .max()
                        .orElse(0))
                .max()
                .orElse(0);
    }

    /** Returns {@link #bandwidth(int, long)} for the default pairings and seed. */
    public Bandwidth bandwidth() {
        return bandwidth(DEFAULT_PAIRINGS, DEFAULT_SEED);
    }

    /**
     * Samples random pairings. Fabrics with the same hosts get the same pairings from the same seed.
     *
     * @throws InputException if there are fewer than two hosts
     */
    public Bandwidth bandwidth(int pairingCount, long seed) {
        Pairings pairings = new Pairings(paths, pairingCount, seed);
        int[] path = paths.newPathBuffer();
        double shares = 0;
        double gbps = 0;
        for (int i = 0; i < pairingCount; i++) {
            int pairing = i;
            int[] flows = flowsPerChannel(source -> pairings.partner(pairing, source));
            IntUnaryOperator flowsOnChannel = channel -> flows[channel];
            for (int source = 0; source < hostCount(); source++) {
                int partner = pairings.partner(pairing, source);
                int length = walk(source, partner, path);
                if (length != UNREACHABLE) {
                    shares += Pairings.share(path, length, flowsOnChannel);
                    gbps += pairings.gbps(source, partner, path, length, flowsOnChannel);
                }
            }
        }
        return new Bandwidth(shares / pairings.flowCount(), gbps / pairings.flowCount());
    }

    private int[] flowsPerChannel(IntUnaryOperator destinationOf) {
        int[] flows = new int[graph.channelCount()];
        int[] path = paths.newPathBuffer();
        for (int source = 0; source < hostCount(); source++) {
            int length = walk(source, destinationOf.applyAsInt(source), path);
            for (int i = 0; i < length; i++) {
                flows[path[i]]++;
            }
        }
        return flows;
    }

    private int walk(int source, int destination, int[] path) {
        return destination == Pairings.IDLE ? UNREACHABLE : paths.walk(entries, source, destination, path);
    }
}
