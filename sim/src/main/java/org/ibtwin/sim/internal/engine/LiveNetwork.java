package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Deadlock;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.QosTables;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.host.HostInterface;
import org.ibtwin.sim.internal.phy.Line;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.wire.Service;
import org.ibtwin.workload.Workload;
import org.jspecify.annotations.Nullable;

/** The packet engine. */
public final class LiveNetwork implements TrafficEngine {
    private final Subnet subnet;
    private final ReductionForest forest;
    private final Blueprint blueprint;
    private final Network network;
    private final @Nullable GroupKeeper groups;
    private final CongestionWatch congestion;
    private final Crew crew;

    /** Each window goes through them several times, and a list's iterators would make a long run's memory grow. */
    private final Shard[] shards;

    private final BitSet changedNodes = new BitSet();
    private final List<RunningJob> jobs = new ArrayList<>();

    private @Nullable RunningJob lastJob;
    private Optional<Deadlock> deadlock = Optional.empty();
    private long nowPs;
    private volatile boolean pauseWanted;

    /** Starts with all data lanes, since a manager may map service levels to any. */
    public LiveNetwork(Subnet subnet, SimulationSettings settings) {
        this(subnet, Routes.MAX_VIRTUAL_LANES, settings);
    }

    public LiveNetwork(Subnet subnet, int lanes, SimulationSettings settings) {
        this.subnet = subnet;
        forest = new ReductionForest(subnet);
        LinkPhys phys = subnet.physicalLayer(settings).phys(); // Gives the imperfect links their lines.
        int qosLanes = settings.qos().map(qos -> QosTables.install(subnet, qos)).orElse(0);
        this.blueprint = new Blueprint(subnet.fabric(), phys, Math.max(lanes, qosLanes), settings);
        this.groups = settings.adaptiveRouting()
                .map(rules -> new GroupKeeper(subnet, rules))
                .orElse(null);
        this.network = new Network(blueprint, groups);
        this.congestion = new CongestionWatch(network, blueprint);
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
        subnet.setTrafficCounters(
                (port, counter) -> port.isLinked() ? traffic(port).counter(counter) : 0);
        this.shards = blueprint.shards().toArray(Shard[]::new);
        this.crew = new Crew(shards, blueprint.threads());
    }

    /** Starts a job now, with one port for each rank, on service level 0. */
    public RunningJob startJob(List<Port> ports, Workload workload) {
        return start(JobSetup.of(ports, workload));
    }

    @Override
    public RunningJob start(JobSetup setup) {
        return start(setup, _ -> {});
    }

    @Override
    public RunningJob start(JobSetup setup, Consumer<LiveJob> beforePrograms) {
        setup.requireValid(subnet.fabric());
        adoptChanges();
        if (groups != null) {
            groups.renewIfStale();
        }
        congestion.restart();
        deadlock = Optional.empty();
        RunningJob job = new RunningJob(setup, this, blueprint);
        job.start(forest, beforePrograms);
        jobs.add(job);
        lastJob = job;
        return job;
    }

    /** Makes a queue pair, in the state RESET, on the adapter of a cabled port. */
    public QueuePair createQueuePair(Port port, Service service, Memory memory, QueuePair.Listener listener) {
        if (groups != null || settings().congestionControl().isPresent()) {
            throw new InputException("the queue pairs of verbs and perftest model neither adaptive routing nor"
                    + " congestion control; turn those off, or simulate a workload");
        }
        adoptChanges();
        return new QueuePair(this, adapter(port), service, memory, listener);
    }

    @Override
    public HostInterface host(Port port) {
        return adapter(port).host;
    }

    /** Shows a watcher each packet that enters a link from now on, in order of time and on the caller's thread. */
    public void tap(Link link, Consumer<Sighting> watcher) {
        network.port(link.a()).tap(watcher);
        network.port(link.b()).tap(watcher);
    }

    /**
     * Runs up to a time, which it may pass by one window. It stops short once about this many events are done, when a
     * job ends, when a port has something to tell its manager, and after a {@link #pause}.
     */
    @Override
    public void advance(long untilPs, int mostEvents) {
        pauseWanted = false;
        for (long events = 0; events < mostEvents && !pauseWanted; ) {
            long nextPs = nextEventPs();
            if (deadlock.isEmpty() && isStuck()) {
                deadlock = DeadlockFinder.find(network);
            }
            if (nextPs >= untilPs) {
                moveTo(untilPs);
                return;
            }
            events += runWindowAt(nextPs);
        }
    }

    /** Has {@link #advance} return after the window that is running. Any thread may call this. */
    public void pause() {
        pauseWanted = true;
    }

    @Override
    public boolean runToEnd(int mostEvents) {
        for (long events = 0; events < mostEvents; ) {
            long nextPs = nextEventPs();
            deadlock = isStuck() ? DeadlockFinder.find(network) : Optional.empty();
            if (deadlock.isPresent()) {
                return true;
            }
            if (nextPs == Calendar.NEVER || (isQuiet() && !isJobRunning())) {
                network.requireDrained();
                return true;
            }
            events += runWindowAt(nextPs);
        }
        return false;
    }

    @Override
    public void noteFault() {
        congestion.restart();
    }

    @Override
    public long nowPs() {
        return nowPs;
    }

    /** Returns the start of the next window that has work, or {@link Long#MAX_VALUE} if none has. */
    @Override
    public long nextEventPs() {
        adoptChanges();
        long window = crew.nextWindow();
        return window == Calendar.NEVER ? Calendar.NEVER : window * blueprint.windowPs();
    }

    @Override
    public boolean isJobRunning() {
        return network.packetsUnderWay() > 0 || jobs.stream().anyMatch(RunningJob::isRunning);
    }

    /** Returns the result so far of the job that was started last. */
    public SimulationResult result() {
        return Objects.requireNonNull(lastJob).result();
    }

    @Override
    public LinkDelays linkDelays() {
        return blueprint.delays();
    }

    @Override
    public List<PortTraffic> portTraffic() {
        return network.ports().stream().map(live -> traffic(live.port)).toList();
    }

    @Override
    public Optional<Deadlock> deadlock() {
        return deadlock;
    }

    @Override
    public Subnet subnet() {
        return subnet;
    }

    @Override
    public void close() {
        crew.close();
    }

    SimulationSettings settings() {
        return blueprint.settings();
    }

    AdapterPort adapter(Port port) {
        if (!port.isLinked() || !(network.port(port) instanceof AdapterPort adapter)) {
            throw new InputException(port + " is no cabled port of an adapter");
        }
        return adapter;
    }

    void adoptChanges() {
        if (!changedNodes.isEmpty()) {
            changedNodes.stream()
                    .forEach(node ->
                            network.configure(nowPs, subnet.fabric().nodes().get(node), subnet));
            changedNodes.clear();
        }
    }

    private PortTraffic traffic(Port port) {
        Line incoming = subnet.line(port.peer());
        return network.port(port).traffic(nowPs, incoming == null ? Map.of() : incoming.counts(nowPs));
    }

    private int runWindowAt(long startPs) {
        if (groups != null) {
            groups.renewIfRested(startPs);
        }
        int events = crew.run(startPs / blueprint.windowPs());
        moveTo(startPs + blueprint.windowPs());
        congestion.afterWindow(nowPs, events, jobs);
        boolean hasNews = Shard.runDeferred(shards);
        if (jobs.removeIf(RunningJob::endIfDone) || (hasNews && subnet.hasTrapDue(nowPs))) {
            pause();
        }
        return events;
    }

    private void moveTo(long timePs) {
        nowPs = Math.max(nowPs, timePs);
        for (Shard shard : shards) {
            shard.presentPs = nowPs;
        }
    }

    /** Tells whether no packet and no credit is on any wire, or about to be. */
    private boolean isQuiet() {
        for (Shard shard : shards) {
            if (shard.lastMotionPs() >= nowPs) {
                return false;
            }
        }
        return true;
    }

    private boolean isStuck() {
        return isQuiet() && network.packetsUnderWay() > 0;
    }
}
