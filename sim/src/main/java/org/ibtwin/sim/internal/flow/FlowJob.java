package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.sim.internal.engine.LiveJob;
import org.ibtwin.sim.internal.engine.PathEvent;
import org.ibtwin.sim.internal.engine.RankRules;
import org.ibtwin.sim.internal.engine.ReductionTree;
import org.ibtwin.sim.internal.engine.Reductions;
import org.ibtwin.sim.internal.engine.Stall;
import org.ibtwin.sim.internal.engine.Tally;

/** A workload that has been started on a {@link FlowNetwork}. */
final class FlowJob implements LiveJob {
    final FlowNetwork network;
    final JobSetup setup;
    final SimulationSettings settings;
    final Tally tally;
    final Inflow inflow;
    final Reductions<Reduction> reductions;
    final CutOffs cutOffs = new CutOffs();

    private final long startPs;
    private final List<FlowRank> ranks = new ArrayList<>();
    private final Map<Pipe, Turns> turnsByLink = new HashMap<>();
    private Packing lastPacking;
    private boolean isStopped;

    FlowJob(FlowNetwork network, JobSetup setup, SimulationSettings settings) {
        if (setup.failover().mode() != Failover.Mode.NONE) {
            throw Unmodelled.refusal("failover");
        }
        this.network = network;
        this.setup = setup;
        this.settings = settings;
        tally = new Tally(setup.portsByRank().size());
        inflow = new Inflow(network.timeline);
        lastPacking = Packing.ofWrite(0, settings);
        startPs = network.nowPs();
        reductions = new Reductions<>(setup, network.subnet(), this::reductionOver);
    }

    void start(Consumer<LiveJob> beforePrograms) {
        setup.portsByRank().forEach(ports -> ranks.add(new FlowRank(this, ranks.size(), ports.getFirst())));
        network.forest.plant(this, setup).forEach(reductions::add);
        beforePrograms.accept(this);
        ranks.forEach(rank -> rank.start(setup.workload()));
    }

    /** Returns those that are due when a message leaves the path's first link. */
    Reviews reviewsAtStartOf(Path path) {
        return network.pipes.hostEnd(path.legs().getFirst().pipe().port).whenMessageEnds;
    }

    /** Each job has its own, since another may be on another lane. */
    Turns turnsAtEndOf(Path path) {
        return turnsByLink.computeIfAbsent(path.legs().getLast().pipe(), _ -> new Turns());
    }

    @Override
    public boolean isRunning() {
        return tally.unfinished() > 0 && !isStopped;
    }

    @Override
    public long startPs() {
        return startPs;
    }

    @Override
    public long postedBytes() {
        return tally.postedBytes();
    }

    @Override
    public long deliveredBytes() {
        return tally.deliveredBytes() + Math.max(0, (long) inflow.bytes());
    }

    @Override
    public long hostLinkBytes() {
        return tally.hostLinkBytes();
    }

    @Override
    public List<PathEvent> pathEvents() {
        return tally.pathEvents().stream()
                .sorted(Comparator.comparingLong(PathEvent::timePs).thenComparingInt(PathEvent::sourceRank))
                .toList();
    }

    @Override
    public Optional<Stall> longestStall() {
        return tally.longestStall();
    }

    @Override
    public List<ReductionTree> reductionTrees() {
        return reductions.trees();
    }

    @Override
    public void misaddress(int rank, boolean misaddresses) {
        if (misaddresses) {
            throw Unmodelled.refusal("writes to wrong addresses");
        }
    }

    @Override
    public void stop() {
        isStopped = true;
        connections().forEach(Connection::fail);
        reductions.all().forEach(Reduction::fail);
    }

    @Override
    public SimulationResult result() {
        return tally.result(setup, startPs, deliveredBytes(), settings, network, doubts());
    }

    List<FlowRank> ranks() {
        return ranks;
    }

    FlowRank rank(int index) {
        return ranks.get(index);
    }

    boolean isStopped() {
        return isStopped;
    }

    /** Books a stall that has ended with an ACK. */
    void resume(Stall stall, boolean hasTimedOut) {
        tally.countStall(stall);
        stall.recovery(hasTimedOut).ifPresent(tally::note);
    }

    /** Most messages are as large as the one before. */
    Packing packingOfWrite(long bytes) {
        if (lastPacking.payloadBytes() != bytes) {
            lastPacking = Packing.ofWrite(bytes, settings);
        }
        return lastPacking;
    }

    /** Opens a connection between the LIDs by which two ranks are known now. */
    Connection connect(FlowRank from, FlowRank to, int level) {
        Subnet subnet = network.subnet();
        int fromLid = subnet.knownLid(from.port);
        int toLid = subnet.knownLid(to.port);
        return new Connection(
                from,
                to,
                () -> route(from.port, header(from.port, toLid, level), to.port, header(to.port, fromLid, level)));
    }

    /** Follows a change to these nodes. */
    void reroute(BitSet nodes) {
        ranks.forEach(rank -> rank.reroute(nodes));
        reductions.all().forEach(reduction -> reduction.reroute(nodes));
    }

    /** Brings the ports' counters up to date. */
    void count() {
        connections().forEach(Connection::count);
        reductions.all().forEach(Reduction::count);
    }

    private List<Notice> doubts() {
        List<Notice> doubts = new ArrayList<>();
        contention().ifPresent(doubts::add);
        tally.longestStall().ifPresent(_ -> doubts.add(Unmodelled.RACES));
        return doubts;
    }

    private Optional<Notice> contention() {
        FlowRank worst = ranks.getFirst();
        double allPs = 0;
        for (FlowRank rank : ranks) {
            worst = rank.waiting.ps() > worst.waiting.ps() ? rank : worst;
            allPs += Math.max(0, rank.waiting.ps());
        }
        // A long wait for a timeout must not hide what went on before and after it.
        long idlePs = tally.longestStall().map(Stall::lengthPs).orElse(0L);
        long runPs = tally.completionPs(startPs) - idlePs;
        Optional<Notice> ofOne = Unmodelled.spreading(worst.port, worst.waiting.shareOf(runPs));
        boolean mayPassOn = settings.adaptiveRouting().isEmpty() && tally.postedMessages() > ranks.size();
        return ofOne.isPresent() || !mayPassOn ? ofOne : Unmodelled.collisions(allPs / Math.max(1, runPs));
    }

    private Reduction reductionOver(ReductionTree tree) {
        Set<Port> members = Set.copyOf(tree.members());
        return new Reduction(
                this, ranks.stream().filter(rank -> members.contains(rank.port)).toList(), tree);
    }

    private List<Connection> connections() {
        List<Connection> all = new ArrayList<>();
        ranks.forEach(rank -> all.addAll(rank.connections.all()));
        return all;
    }

    private Route route(Port from, PathSearch.Header data, Port to, PathSearch.Header acks) {
        PathSearch search = new PathSearch(network.subnet(), network.pipes, data, from, to);
        Path out = search.follow();
        Path back = new PathSearch(network.subnet(), network.pipes, acks, to, from).follow();
        boolean isAdaptive = data.keeper() != null;
        if (!isAdaptive) {
            network.expectStaticTrafficOn(out);
        }
        return new Route(out, out.arrives() ? search.branches(out) : List.of(), back, isAdaptive);
    }

    private PathSearch.Header header(Port from, int lid, int askedLevel) {
        int level = askedLevel == RankRules.ROUTED_LEVEL ? setup.serviceLevels().of(from, lid) : askedLevel;
        return new PathSearch.Header(lid, level, setup.pkeyIn(network.pipes.keysOf(from)), network.groupsFor(level));
    }
}
