package org.ibtwin.twin.internal.job;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Heap;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * Counts what a rank posts before it hears from any other. In an all-to-all of small blocks, each opens hundreds of
 * connections.
 */
public final class Opening implements Rank {
    /** With its connection, a message under way takes about 600 bytes or more in either engine, however small it is. */
    private static final int LEAST_MESSAGE_BYTES = 550;

    private final LinkRate rate;
    private final SimulationSettings settings;
    private final Deque<Integer> timerTags = new ArrayDeque<>();
    private long messages;

    private Opening(LinkRate rate, SimulationSettings settings) {
        this.rate = rate;
        this.settings = settings;
    }

    /** Refuses a collective whose first messages alone would fill the memory. Other workloads have no typical rank. */
    public static void requireMemory(Workload workload, List<Port> rankPorts, SimulationSettings settings) {
        if (workload.collective().isPresent()) {
            long messages = workload.ranks() * ofOneRank(workload, slowestRate(rankPorts), settings);
            Heap.require(
                    messages * LEAST_MESSAGE_BYTES,
                    "this job, which starts with " + messages + " messages at once,",
                    ", or take fewer hosts, or a larger size with --engine flow");
        }
    }

    static long ofOneRank(Workload workload, LinkRate rate, SimulationSettings settings) {
        Opening rank = new Opening(rate, settings);
        RankProgram program = workload.start(rank);
        while (!rank.timerTags.isEmpty()) {
            program.onWake(rank.timerTags.remove());
        }
        return rank.messages;
    }

    /** The slower its link, the fewer messages a rank needs to keep it busy. */
    private static LinkRate slowestRate(List<Port> ports) {
        LinkRate slowest = ports.getFirst().link().rate();
        for (Port port : ports) {
            if (port.link().rate().dataGbps() < slowest.dataGbps()) {
                slowest = port.link().rate();
            }
        }
        return slowest;
    }

    @Override
    public int index() {
        return 0;
    }

    @Override
    public long nowPs() {
        return 0;
    }

    @Override
    public double payloadGbps(long messageBytes) {
        return settings.payloadGbps(rate, messageBytes);
    }

    @Override
    public void send(int destination, long bytes, int tag) {
        messages++;
    }

    @Override
    public void send(int destination, long bytes, int tag, int serviceLevel) {
        messages++;
    }

    @Override
    public void sendOn(int connection, int destination, long bytes, int tag) {
        messages++;
    }

    @Override
    public void reduce(long bytes, int tag) {}

    @Override
    public void wakeAt(long timePs, int tag) {
        timerTags.add(tag);
    }

    /** An all-to-all of large blocks starts by asking for one. */
    @Override
    public void signal(int rank, int tag) {
        messages++;
    }
}
