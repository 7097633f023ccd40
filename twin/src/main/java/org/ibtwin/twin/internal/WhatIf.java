package org.ibtwin.twin.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.NaturalOrder;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.repair.FailureCost;
import org.ibtwin.routing.repair.FailureStudy;
import org.ibtwin.routing.repair.Repair;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.ReductionTree;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;

/** What failures cost a routed fabric, once its routes are repaired. */
public final class WhatIf {
    private static final Comparator<Outcome> WORST_FIRST = Comparator.comparingInt(
                    (Outcome outcome) -> outcome.hostsCutOff().size())
            .thenComparingInt(outcome -> outcome.cost().cutOff().size())
            .thenComparingDouble(Outcome::lostShare)
            .reversed();

    /**
     * One failure and its cost.
     *
     * @param hostsCutOff those that keep none of their ports
     */
    public record Outcome(Failure failure, FailureCost cost, List<Host> hostsCutOff) {
        /** Returns the share of the bandwidth between random pairs that is lost. */
        public double lostShare() {
            return 1 - cost.after().gbpsPerHost() / cost.before().gbpsPerHost();
        }
    }

    /**
     * One job on the same ranks, before a failure and after its repair.
     *
     * @param ranksLeftOut how many fewer both runs have than the job, since the failure cuts some off
     * @param ranksMoved those that both runs have on idle ports instead
     * @param wholeJob the job as it was asked for on the intact fabric, if those runs have other ranks
     */
    public record Comparison(
            Failure failure,
            int ranksLeftOut,
            int ranksMoved,
            Optional<JobResult> wholeJob,
            JobResult before,
            JobResult after) {
        public List<Notice> notices() {
            RunNotices notices = new RunNotices();
            notices.add(before.notices());
            notices.add(after.notices());
            wholeJob.ifPresent(whole -> notices.add(whole.notices()));
            return notices.all();
        }
    }

    /** A failure leaves too little of a job to run. */
    public static final class NoJobLeftException extends InputException {
        private static final long serialVersionUID = 1;

        NoJobLeftException(String message, InputException cause) {
            super(message, cause);
        }
    }

    private final RoutedFabric routed;
    private final FailureStudy study;
    private final Map<Node, Host> hostOfAdapter = new HashMap<>();

    public WhatIf(RoutedFabric routed) {
        if (routed.routes().virtualLanes() > 1) {
            throw new InputException("routes are repaired on one virtual lane only; leave out --vls");
        }
        this.routed = routed;
        this.study = FailureStudy.of(routed.routes().tables());
        routed.fabric().hosts().forEach(host -> host.adapters().forEach(adapter -> hostOfAdapter.put(adapter, host)));
    }

    /** Tells what had to be repaired in the tables, before any failure. */
    List<Notice> noticesOfTables() {
        return study.notices();
    }

    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>(noticesOfTables());
        if (!routed.engine().equals(Optional.of(RoutingEngine.AUTO))) {
            notices.add(new Notice(
                    "own-repair",
                    "after each failure the tables are those of ibtwin's repair, which also evens out the load; OpenSM would"
                            + " run its engine again, as simulate does on a dump that lacks the part"));
        }
        long nameless =
                routed.fabric().hosts().stream().filter(host -> !host.isNamed()).count();
        if (nameless > 0) {
            notices.add(new Notice(
                    "nameless-adapters",
                    "each adapter with no host name counts as a host, which overstates the hosts cut off if they have"
                            + " several; a node-name-map can name the " + Listing.count(nameless, "such adapter")));
        }
        return notices;
    }

    /** Tries each failure by itself, on all cores, and returns the worst first. */
    public List<Outcome> rank(List<Failure> failures, DoubleConsumer progress) {
        AtomicInteger done = new AtomicInteger();
        List<Outcome> outcomes = failures.parallelStream()
                .map(failure -> {
                    Outcome outcome = outcomeOf(failure);
                    progress.accept((double) done.incrementAndGet() / failures.size());
                    return outcome;
                })
                .toList();
        return outcomes.stream().sorted(WORST_FIRST).toList();
    }

    /** Runs a job round the worst of these ranked failures that cuts nothing off or, if all do, round the worst. */
    public Comparison compare(List<Outcome> ranked, Job job, SimulationSettings settings, DoubleConsumer progress) {
        Outcome outcome = ranked.stream()
                .filter(each -> each.cost().cutOff().isEmpty())
                .findFirst()
                .orElse(ranked.getFirst());
        return new BeforeAndAfter(this, outcome, job, settings, progress).compare();
    }

    public Fabric fabric() {
        return routed.fabric();
    }

    List<Port> hostPorts() {
        return routed.hostPorts();
    }

    JobResult runIntact(Job job, SimulationSettings settings) {
        return run(job, intact(), hostPorts(), settings, _ -> {});
    }

    /** Returns no run if the links part ranks that a tree of switches would have to join. */
    Optional<JobResult> runWithout(
            Collection<Link> failed, Job job, List<Port> ports, SimulationSettings settings, DoubleConsumer progress) {
        try {
            return Optional.of(run(job, repairedAfter(failed), ports, settings, progress));
        } catch (ReductionTree.NoTreeException parted) {
            return Optional.empty();
        }
    }

    /** Runs a job on the same tables, over a copy of the fabric whose links have other rates. */
    JobResult runOn(Fabric changed, Job job, SimulationSettings settings) {
        return run(job, Routes.onOneLane(study.tables().on(changed)), routed.hostPorts(), settings, _ -> {});
    }

    static JobResult run(
            Job job, Routes routes, List<Port> ports, SimulationSettings settings, DoubleConsumer progress) {
        List<Port> own = ports.stream()
                .map(port -> routes.fabric().ports().get(port.index()))
                .toList();
        return job.run(routes, own, settings, progress);
    }

    Routes intact() {
        return Routes.onOneLane(study.tables());
    }

    Outcome outcomeOf(Failure failure) {
        FailureCost cost = study.costOf(failure.links());
        Set<Port> cutOff = new HashSet<>(cost.cutOff());
        List<Host> hosts = cost.cutOff().stream()
                .map(port -> hostOfAdapter.get(port.node()))
                .distinct()
                .filter(host -> cutOff.containsAll(host.linkedPorts()))
                .sorted(Comparator.comparing(Host::name, NaturalOrder::compare))
                .toList();
        return new Outcome(failure, cost, hosts);
    }

    private Routes repairedAfter(Collection<Link> failed) {
        return Routes.onOneLane(
                Repair.of(study.tables().on(routed.fabric().without(failed))).tables());
    }
}
