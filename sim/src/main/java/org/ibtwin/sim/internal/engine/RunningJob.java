package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.AdaptiveRouting;
import org.ibtwin.sim.InterruptLoad;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.sim.internal.host.InterruptMeter;
import org.jspecify.annotations.Nullable;

/** A workload that has been started on a {@link LiveNetwork}. */
public final class RunningJob implements LiveJob {
    final JobSetup setup;
    final SimulationSettings settings;
    final Retries retries;
    final int mtuBytes;
    final boolean placesOutOfOrder;
    final long startPs;
    final TreeRecord congestion = new TreeRecord();
    final Reductions<Reduction> reductions;

    private final LiveNetwork network;
    private final @Nullable AdaptiveRouting adaptive;
    private final List<Tally> tallies;
    private final List<RunningRank> ranks = new ArrayList<>();
    private final InterruptMeter interrupts;
    private Optional<InterruptLoad> interruptsAtEnd = Optional.empty();
    private boolean hasEnded;

    RunningJob(JobSetup setup, LiveNetwork network, Blueprint blueprint) {
        this.setup = setup;
        this.network = network;
        this.reductions = new Reductions<>(setup, network.subnet(), tree -> new Reduction(ranks, tree));
        this.settings = blueprint.settings();
        this.retries = Retries.of(settings);
        this.mtuBytes = settings.mtuBytes();
        this.adaptive = settings.adaptiveRouting().orElse(null);
        this.placesOutOfOrder = adaptive != null && adaptive.placesOutOfOrder();
        this.startPs = network.nowPs();
        this.interrupts = new InterruptMeter(
                setup.portsByRank().stream().flatMap(List::stream).toList(), network::host, startPs);
        this.tallies = blueprint.shards().stream()
                .map(_ -> new Tally(setup.workload().ranks()))
                .toList();
    }

    void start(ReductionForest forest, Consumer<LiveJob> beforePrograms) {
        for (List<Port> ports : setup.portsByRank()) {
            AdapterPort first = network.adapter(ports.getFirst());
            ranks.add(new RunningRank(
                    ranks.size(), this, first, network.adapter(ports.getLast()), tallies.get(first.shard.index)));
        }
        forest.plant(this, setup).forEach(reductions::add);
        beforePrograms.accept(this);
        ranks.forEach(rank -> rank.start(setup.workload()));
    }

    @Override
    public boolean isRunning() {
        long unfinished = 0;
        for (int shard = 0; shard < tallies.size(); shard++) { // Runs after each window, so it makes no iterator.
            unfinished += tallies.get(shard).unfinished();
        }
        return unfinished > 0 && !hasEnded;
    }

    @Override
    public long startPs() {
        return startPs;
    }

    @Override
    public long postedBytes() {
        return tallies.stream().mapToLong(Tally::postedBytes).sum();
    }

    @Override
    public long deliveredBytes() {
        return tallies.stream().mapToLong(Tally::deliveredBytes).sum();
    }

    @Override
    public long hostLinkBytes() {
        return tallies.stream().mapToLong(Tally::hostLinkBytes).sum();
    }

    @Override
    public List<PathEvent> pathEvents() {
        return tallies.stream()
                .flatMap(tally -> tally.pathEvents().stream())
                .sorted(Comparator.comparingLong(PathEvent::timePs).thenComparingInt(PathEvent::sourceRank))
                .toList();
    }

    @Override
    public Optional<Stall> longestStall() {
        return tallies.stream().flatMap(tally -> tally.longestStall().stream()).max(Stall.BY_LENGTH);
    }

    @Override
    public List<ReductionTree> reductionTrees() {
        return reductions.trees();
    }

    @Override
    public void misaddress(int rank, boolean misaddresses) {
        ranks.get(rank).setMisaddressing(misaddresses);
    }

    @Override
    public void stop() {
        end();
        ranks.forEach(rank -> rank.stop(network.nowPs()));
    }

    @Override
    public SimulationResult result() {
        Tally total = new Tally(ranks.size());
        tallies.forEach(total::add);
        total.note(congestion.trees(startPs));
        interruptLoad().ifPresent(total::note);
        return total.result(setup, startPs, total.deliveredBytes(), settings, network, List.of());
    }

    /** Ends a job that has run out of work, so that its heartbeats stop. Returns whether it has just done so. */
    boolean endIfDone() {
        if (hasEnded || isRunning()) {
            return hasEnded;
        }
        end();
        ranks.forEach(rank -> rank.shard.release(rank));
        return true;
    }

    boolean hasEnded() {
        return hasEnded;
    }

    int rankCount() {
        return ranks.size();
    }

    RunningRank rank(int index) {
        return ranks.get(index);
    }

    /** Opens a channel for a first message, between the LIDs by which the two ranks are known now. */
    Channel open(long nowPs, RankMessage first) {
        RunningRank from = first.sender;
        RunningRank to = first.receiver;
        int level = first.serviceLevel;
        if (setup.failover().mode() == Failover.Mode.NONE || !(from.hasSecondAddress() || to.hasSecondAddress())) {
            return new RankConnection(first, way(from.port, from.port.lid(), to.port, to.port.lid(), level), null);
        }
        boolean swapped = setup.sourceLids().areSwapped(from.index(), to.index());
        Way way = way(from.port, swapped ? from.secondLid() : from.port.lid(), to.port, to.port.lid(), level);
        Way second = way(
                from.secondPort, swapped ? from.port.lid() : from.secondLid(), to.secondPort, to.secondLid(), level);
        return setup.failover().hasHeartbeat()
                ? new Bond(nowPs, first, way, second)
                : new RankConnection(first, way, second);
    }

    int pkeyOf(AdapterPort port) {
        return setup.pkeyIn(port.pkeys());
    }

    private void end() {
        interruptsAtEnd = interruptLoad();
        hasEnded = true;
    }

    /** Those of later jobs on its ports do not count. */
    private Optional<InterruptLoad> interruptLoad() {
        return hasEnded ? interruptsAtEnd : interrupts.heaviest();
    }

    private Way way(AdapterPort from, int fromLid, AdapterPort to, int toLid, int level) {
        int out = level == RankRules.ROUTED_LEVEL ? setup.serviceLevels().of(from.port, toLid) : level;
        int back = level == RankRules.ROUTED_LEVEL ? setup.serviceLevels().of(to.port, fromLid) : level;
        int flags = adaptive != null && adaptive.appliesTo(out) ? Packets.ADAPTIVE : 0;
        return new Way(
                new Path(from, fromLid, toLid, out, pkeyOf(from), flags),
                new Path(to, toLid, fromLid, back, pkeyOf(to), flags));
    }
}
