package org.ibtwin.twin.internal.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.job.JobHosts;

/**
 * The message size at which a workload gets half the rate that it tends to with large ones. Below it, latency takes most
 * of the time, and above it bandwidth. The search stops soon after that size and uses few ranks, so it is cheap.
 */
public final class HalfRate {
    public static final int MOST_RANKS = 16;

    private static final Set<String> COLLECTIVES =
            Set.of("allreduce", "allgather", "reducescatter", "broadcast", "alltoall");
    private static final Set<String> PATTERNS = Set.of("permutation", "shift", "incast");
    private static final long LEAST_MESSAGE_BYTES = 4;
    private static final long MOST_BYTES = 1L << 30;
    private static final int STEP = 4;

    /** If four times the size takes this much longer, the smaller one already had half the rate. */
    private static final double BOUND_GROWTH = 2.5;

    private record Point(double messageBytes, double timePs) {}

    private HalfRate() {}

    /** Returns none for a workload that has no one size, or if packets are lost before the size is reached. */
    static OptionalLong bytes(Job job, Routes routes, List<Port> rankPorts, SimulationSettings settings) {
        boolean isCollective = COLLECTIVES.contains(job.workload());
        if (!isCollective && !PATTERNS.contains(job.workload())) {
            return OptionalLong.empty();
        }
        List<Port> ports = spread(
                settings.hostLink().isPresent()
                        ? JobHosts.byHost(routes.fabric(), rankPorts)
                        : rankPorts.stream().map(List::of).toList());
        // Chunks would keep the messages from growing with the size.
        Job whole = job.with("chunk-size", Long.toString(MOST_BYTES));
        Job probe = ports.size() < rankPorts.size() ? whole.withDistance(ports.size() / 2) : whole;
        List<Point> points = new ArrayList<>();
        for (long size = LEAST_MESSAGE_BYTES * (isCollective ? ports.size() : 1); size <= MOST_BYTES; size *= STEP) {
            SimulationResult run = probe.withSizeBytes(size)
                    .run(routes, ports, settings, _ -> {})
                    .simulation();
            if (run.failedMessages() > 0 || run.retransmittedPackets() > 0) {
                break;
            }
            // An all-to-all sends a large block in two parts, one right after the other.
            long messages = job.workload().equals("alltoall") ? ports.size() * (ports.size() - 1L) : run.messages();
            points.add(new Point((double) run.deliveredBytes() / messages, (double) run.completionPs()));
            // A timer for interrupts makes the time jump as if bandwidth set it, so only the largest size is sure.
            boolean isSure = run.interrupts().isEmpty() || size * STEP > MOST_BYTES;
            if (isSure && isBandwidthBound(points, settings.mtuBytes())) {
                return OptionalLong.of(Math.round(crossing(points)));
            }
        }
        return OptionalLong.empty();
    }

    /** Ranks from all over the job meet the long paths too. Those that a host's link joins stay together. */
    private static List<Port> spread(List<List<Port>> islands) {
        int largest = islands.stream().mapToInt(List::size).max().orElseThrow();
        int count = Math.min(Math.max(2, MOST_RANKS / largest), islands.size());
        return IntStream.range(0, count)
                .mapToObj(i -> islands.get(i * islands.size() / count))
                .flatMap(List::stream)
                .toList();
    }

    /** Within the first packet, time grows faster than it does later, since no step overlaps another. */
    private static boolean isBandwidthBound(List<Point> points, int mtuBytes) {
        if (points.size() < 2) {
            return false;
        }
        Point before = points.get(points.size() - 2);
        return before.messageBytes >= mtuBytes && points.getLast().timePs >= BOUND_GROWTH * before.timePs;
    }

    /** Returns where the time is twice what the bytes alone take. Between two points, it is taken to be linear. */
    private static double crossing(List<Point> points) {
        Point last = points.getLast();
        Point before = points.get(points.size() - 2);
        double psPerByte = (last.timePs - before.timePs) / (last.messageBytes - before.messageBytes);
        for (int i = points.size() - 2; i >= 0; i--) {
            Point low = points.get(i);
            Point high = points.get(i + 1);
            double lowExcessPs = low.timePs - 2 * psPerByte * low.messageBytes;
            double highExcessPs = high.timePs - 2 * psPerByte * high.messageBytes;
            if (lowExcessPs > 0) {
                return low.messageBytes
                        + (high.messageBytes - low.messageBytes) * lowExcessPs / (lowExcessPs - highExcessPs);
            }
        }
        return points.getFirst().messageBytes;
    }
}
