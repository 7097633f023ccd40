package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.Deadlock;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.QosTables;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.GroupKeeper;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LinkDelays;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.ReductionForest;
import org.ibtwin.sim.internal.engine.TrafficEngine;
import org.ibtwin.sim.internal.host.HostInterface;
import org.jspecify.annotations.Nullable;

/** The flow engine. Its work grows with the number of messages, and not with their size. */
public final class FlowNetwork implements TrafficEngine {
    final Timeline timeline = new Timeline();
    final FairShares shares = new FairShares();
    final RightOfWay rightOfWay = new RightOfWay(shares);
    final Pipes pipes;
    final LinkQueues queues;
    final ReductionForest forest;

    private final Subnet subnet;
    private final SimulationSettings settings;

    /** The ports whose hosts a caller has asked for, and may change at any time. */
    private final Set<Port> exposedHosts = new LinkedHashSet<>();

    private final BitSet changedNodes = new BitSet();
    private final List<FlowJob> jobs = new ArrayList<>();
    private final @Nullable GroupKeeper groups;
    private final Timeline.Timer groupRenewal = Timeline.Timer.of(this::renewGroups);
    private final BitSet withNewKinds = new BitSet();
    private final Timeline.Timer branchRenewal = Timeline.Timer.of(this::renewBranches);
    private long countedPs;

    public FlowNetwork(Subnet subnet, SimulationSettings settings) {
        Unmodelled.refuseIn(settings);
        this.subnet = subnet;
        this.settings = settings;
        settings.qos().ifPresent(qos -> QosTables.install(subnet, qos));
        forest = new ReductionForest(subnet);
        pipes = new Pipes(subnet, settings);
        queues = new LinkQueues(this, settings);
        groups = settings.adaptiveRouting()
                .map(rules -> new GroupKeeper(subnet, rules))
                .orElse(null);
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
        subnet.setTrafficCounters((port, counter) -> traffic(port).counter(counter));
        changedNodes.or(allNodes());
        adoptChanges();
    }

    @Override
    public LiveJob start(JobSetup setup, Consumer<LiveJob> beforePrograms) {
        setup.requireValid(subnet.fabric());
        adoptChanges();
        if (groupRenewal.isSet()) {
            renewGroups();
        }
        FlowJob job = new FlowJob(this, setup, settings);
        job.start(beforePrograms);
        jobs.add(job);
        return job;
    }

    @Override
    public void advance(long untilPs, int mostEvents) {
        adoptChanges();
        for (long events = 0; events < mostEvents; ) {
            long nextPs = settledNextPs();
            if (nextPs > untilPs || nextPs == Timeline.NEVER) {
                timeline.skipTo(untilPs);
                return;
            }
            events += timeline.runNext();
            if (jobs.removeIf(job -> !job.isRunning())) {
                return;
            }
        }
    }

    @Override
    public boolean runToEnd(int mostEvents) {
        adoptChanges();
        for (long events = 0; events < mostEvents && isJobRunning(); events += timeline.runNext()) {
            if (settledNextPs() == Timeline.NEVER) {
                throw new IllegalStateException("a job has unfinished messages, and nothing is due");
            }
        }
        return !isJobRunning();
    }

    @Override
    public long nowPs() {
        return timeline.nowPs();
    }

    @Override
    public long nextEventPs() {
        adoptChanges();
        return settledNextPs();
    }

    @Override
    public boolean deliversBetweenEvents() {
        return true;
    }

    @Override
    public boolean isJobRunning() {
        for (FlowJob job : jobs) {
            if (job.isRunning()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public LinkDelays linkDelays() {
        return pipes.delays;
    }

    @Override
    public List<PortTraffic> portTraffic() {
        return subnet.fabric().ports().stream()
                .filter(Port::isLinked)
                .map(this::traffic)
                .toList();
    }

    @Override
    public Optional<Deadlock> deadlock() {
        return Optional.empty();
    }

    @Override
    public HostInterface host(Port port) {
        exposedHosts.add(port);
        return pipes.hostEnd(port).host;
    }

    @Override
    public Subnet subnet() {
        return subnet;
    }

    @Override
    public void close() {
        // It has no threads to end.
    }

    /** Returns the groups among which a service level's packets are spread, or null if they follow the tables. */
    @Nullable
    GroupKeeper groupsFor(int serviceLevel) {
        return groups != null && settings.adaptiveRouting().orElseThrow().appliesTo(serviceLevel) ? groups : null;
    }

    /** Lets adaptive flows, also those under way, avoid the single ports of a path that follows the tables. */
    void expectStaticTrafficOn(Path path) {
        if (groups == null) {
            return;
        }
        for (Path.Leg leg : path.legs()) {
            Port port = leg.pipe().port;
            if (port.link().joinsSwitches() && pipes.kinds.singleOut(port)) {
                withNewKinds.set(port.node().index());
                timeline.set(branchRenewal, nowPs());
            }
        }
    }

    /** Rates are settled only here, once for all that has happened at one time. */
    private long settledNextPs() {
        shares.settle();
        return timeline.nextPs();
    }

    private PortTraffic traffic(Port port) {
        if (countedPs != nowPs()) {
            countedPs = nowPs();
            jobs.forEach(FlowJob::count);
        }
        return pipes.traffic(port);
    }

    private void adoptChanges() {
        for (Port port : exposedHosts) {
            if (pipes.hostEnd(port).hasChanged()) {
                changedNodes.set(port.node().index());
            }
        }
        if (!changedNodes.isEmpty()) {
            jobs.forEach(FlowJob::count); // A link's rate may change, and with it the time that a byte keeps it busy.
            changedNodes.stream().mapToObj(subnet.fabric().nodes()::get).forEach(this::adopt);
            jobs.forEach(job -> job.reroute(changedNodes));
            changedNodes.clear();
        }
        pipes.refuseBitErrors();
    }

    private void adopt(Node node) {
        pipes.adopt(node, shares);
        if (groups != null && node.isSwitch()) {
            groups.follow(nowPs(), node);
            if (groups.renewalPs() != Timeline.NEVER) {
                timeline.set(groupRenewal, groups.renewalPs());
            }
        }
    }

    private void renewGroups() {
        timeline.cancel(groupRenewal);
        Objects.requireNonNull(groups).renewIfStale();
        jobs.forEach(job -> job.reroute(allNodes()));
    }

    private void renewBranches() {
        BitSet switches = (BitSet) withNewKinds.clone();
        withNewKinds.clear();
        jobs.forEach(job -> job.reroute(switches));
    }

    private BitSet allNodes() {
        BitSet all = new BitSet();
        all.set(0, subnet.fabric().nodes().size());
        return all;
    }
}
