package org.ibtwin.sim.internal.engine;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.Deadlock;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.Sender;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.workload.Workload;

/**
 * Traffic over a {@link Subnet}, advanced in slices. Between two slices the caller may change the subnet, and the
 * packets obey from then on. One thread makes all calls, and the subnet's too.
 */
public final class LiveNetwork implements AutoCloseable {
    private static final List<String> RECOVERY_SETTINGS = List.of("ack-timeout", "retry-count");

    private final Subnet subnet;
    private final Blueprint blueprint;
    private final Network network;
    private final Crew crew;
    private final BitSet changedNodes = new BitSet();

    private List<Port> rankPorts = List.of();
    private Optional<Deadlock> deadlock = Optional.empty();
    private long jobStartPs;
    private long nowPs;

    /** Starts with all data lanes, since a manager may map service levels to any. */
    public LiveNetwork(Subnet subnet, SimulationSettings settings) {
        this(subnet, Routes.MAX_VIRTUAL_LANES, settings);
    }

    public LiveNetwork(Subnet subnet, int lanes, SimulationSettings settings) {
        this.subnet = subnet;
        this.blueprint = new Blueprint(subnet.fabric(), lanes, settings);
        this.network = new Network(blueprint);
        changedNodes.set(0, subnet.fabric().nodes().size());
        subnet.addListener(new Subnet.Listener() {
            @Override
            public void portChanged(Port port) {
                nodeChanged(port.node());
            }

            @Override
            public void nodeChanged(Node node) {
                changedNodes.set(node.index());
            }
        });
        subnet.setTrafficCounters((port, counter) ->
                port.isLinked() ? network.port(port).traffic(nowPs).counter(counter) : 0);
        this.crew = new Crew(blueprint.shards());
    }

    /** Starts a job now, on service level 0. No other may be running. */
    public void startJob(List<Port> ports, Workload workload) {
        startJob(ports, workload, (_, _) -> 0);
    }

    public void startJob(List<Port> ports, Workload workload, Routes.ServiceLevels serviceLevels) {
        if (isJobRunning()) {
            throw new IllegalStateException("a job is running");
        }
        RunningJob.requireRanks(subnet.fabric(), ports, workload);
        adoptChanges();
        rankPorts.forEach(port -> adapter(port).attach(null));
        blueprint.shards().forEach(shard -> shard.tally = new Tally(ports.size()));
        rankPorts = List.copyOf(ports);
        deadlock = Optional.empty();
        jobStartPs = nowPs;

        SimulationSettings settings = blueprint.settings();
        Connection.Rules rules = new Connection.Rules(
                settings.mtuBytes(), settings.ackEvery(), settings.ackTimeoutPs(), settings.retryCount());
        RunningJob job = new RunningJob(ports.stream().map(this::adapter).toList(), serviceLevels, rules, nowPs);
        for (int rank = 0; rank < ports.size(); rank++) {
            new RunningRank(rank, job, blueprint).start(workload);
        }
    }

    /** Runs up to a time, or less far once about this many events are done. It may pass the time by one window. */
    public void advance(long untilPs, int mostEvents) {
        for (long events = 0; events < mostEvents; ) {
            long nextPs = nextEventPs();
            if (isQuietUntil(nextPs) && deadlock.isEmpty() && network.packetsUnderWay() > 0) {
                deadlock = DeadlockFinder.find(network);
            }
            if (nextPs >= untilPs) {
                nowPs = Math.max(nowPs, untilPs);
                return;
            }
            events += runWindowAt(nextPs);
        }
    }

    /** Runs about this many events, and returns whether the job has ended or deadlocked and the wires are quiet. */
    public boolean runToEnd(int mostEvents) {
        for (long events = 0; events < mostEvents; ) {
            long nextPs = nextEventPs();
            if (isQuietUntil(nextPs)) {
                deadlock = network.packetsUnderWay() > 0 ? DeadlockFinder.find(network) : Optional.empty();
                if (deadlock.isPresent()) {
                    return true;
                }
                if (!isJobRunning() || nextPs == Calendar.NEVER) {
                    network.requireDrained();
                    return true;
                }
            }
            events += runWindowAt(nextPs);
        }
        return false;
    }

    public long nowPs() {
        return nowPs;
    }

    /** Returns the start of the next window that has work, or {@link Long#MAX_VALUE} if none has. */
    public long nextEventPs() {
        adoptChanges();
        long window = crew.nextWindow();
        return window == Calendar.NEVER ? Calendar.NEVER : window * blueprint.windowPs();
    }

    public boolean isJobRunning() {
        long unfinished = 0;
        for (Shard shard : blueprint.shards()) {
            unfinished += shard.tally.unfinished();
        }
        return unfinished > 0 || network.packetsUnderWay() > 0;
    }

    public long deliveredBytes() {
        return blueprint.shards().stream()
                .mapToLong(shard -> shard.tally.deliveredBytes())
                .sum();
    }

    /** Returns the last job's result so far. Its times count from its start, but the ports' traffic is that of all jobs. */
    public SimulationResult result() {
        Tally total = new Tally(rankPorts.size());
        blueprint.shards().forEach(shard -> total.add(shard.tally));
        List<Sender> senders = IntStream.range(0, rankPorts.size())
                .filter(total::hasPosted)
                .mapToObj(rank -> total.sender(rank, rankPorts.get(rank)))
                .toList();
        List<PortTraffic> ports =
                network.ports().map(port -> port.traffic(nowPs)).toList();
        return new SimulationResult(
                Math.max(0, total.lastDeliveryPs() - jobStartPs),
                total.deliveredBytes(),
                total.packetLatency.count(),
                total.retransmittedPackets(),
                total.postedMessages(),
                total.unacknowledgedMessages(),
                senders,
                total.messageLatency.summary(),
                total.packetLatency.summary(),
                ports,
                deadlock,
                assumptions(total.retransmittedPackets() > 0));
    }

    @Override
    public void close() {
        crew.close();
    }

    private List<Assumption> assumptions(boolean packetsWereLost) {
        return blueprint.settings().assumptions(subnet.fabric()).stream()
                .filter(assumed -> packetsWereLost || !RECOVERY_SETTINGS.contains(assumed.setting()))
                .toList();
    }

    private int runWindowAt(long startPs) {
        nowPs = Math.max(nowPs, startPs + blueprint.windowPs());
        return crew.run(startPs / blueprint.windowPs());
    }

    /** Tells whether the next event is too far off to be a packet or a credit, so that nothing is on any wire. */
    private boolean isQuietUntil(long nextPs) {
        return nextPs - nowPs > blueprint.horizonPs();
    }

    private void adoptChanges() {
        if (!changedNodes.isEmpty()) {
            changedNodes.stream()
                    .forEach(node ->
                            network.configure(nowPs, subnet.fabric().nodes().get(node), subnet));
            changedNodes.clear();
        }
    }

    private AdapterPort adapter(Port port) {
        return (AdapterPort) network.port(port);
    }
}
