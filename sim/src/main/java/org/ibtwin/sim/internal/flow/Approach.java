package org.ibtwin.sim.internal.flow;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.AdaptiveChoice;

/** The stretch of a branch from a turn to a full link. Traffic piles up here until the switch at the turn notices. */
final class Approach {
    private final Branch.Turn turn;
    private final double share;
    private final Path.Leg last;

    /** The legs before the last. The switch sees only the buffers at the ends of the first. */
    private final List<Path.Leg> legs;

    // The unseen legs: those just before the last, and those further back
    private final List<Path.Leg> near;
    private final List<Path.Leg> far;

    Approach(Branch branch, Branch.Turn turn, Path.Leg last) {
        this.turn = turn;
        this.share = branch.share();
        this.last = last;
        this.legs = branch.path().legs().stream()
                .filter(leg -> leg.hop() >= turn.hop() && leg.hop() < last.hop())
                .toList();
        Map<Boolean, List<Path.Leg>> unseen = legs.stream()
                .filter(leg -> leg.hop() > turn.hop())
                .collect(Collectors.partitioningBy(leg -> leg.hop() == last.hop() - 1));
        this.near = unseen.getOrDefault(true, List.of());
        this.far = unseen.getOrDefault(false, List.of());
    }

    /** Returns the link, or the first of those, by which it leaves the turn. */
    Resource exit() {
        return turn.taken().getFirst().resource;
    }

    Resource fullLink() {
        return last.pipe().resource;
    }

    Pipe fullPipe() {
        return last.pipe();
    }

    /** Returns the share of the time for which a rate along it keeps the full link sending. */
    double busyShare(double rate) {
        return rate * last.share() * last.pipe().bytePs();
    }

    /** Tells whether the exit itself is full, and holds back a flow all of whose message must cross it. */
    boolean meetsBoundFlowAtExit() {
        Resource exit = exit();
        return exit.equals(fullLink()) && exit.shares.stream().anyMatch(use -> use.weight >= 1 && exit.holds(use.flow));
    }

    /** Returns the links that run out of credit before the switch has seen anything. */
    List<Pipe> blockedLinks() {
        return near.stream().map(Path.Leg::pipe).toList();
    }

    /** Returns a flow along it, which competes as one jet does. */
    Flow newFlow(DoubleConsumer rateListener) {
        List<Flow.Use> uses = Stream.concat(legs.stream(), Stream.of(last))
                .map(leg -> new Flow.Use(leg.pipe().resource, share * leg.share()))
                .toList();
        return new Flow(uses, level -> rateListener.accept(level * share));
    }

    /** The switch takes its exit while that is at most a few packets heavier than the lightest. Those in flight count. */
    double seenBytes(SimulationSettings settings) {
        int packetBytes = Packing.fullPacketBytes(settings);
        double lightestBytes = Double.POSITIVE_INFINITY;
        for (Pipe other : turn.offered()) {
            if (!turn.taken().contains(other)) {
                lightestBytes = Math.min(lightestBytes, other.resource.load() * other.creditLoopPs(packetBytes));
            }
        }
        double inFlightBytes = exit().load() * turn.taken().getFirst().creditLoopPs(0);
        return Math.max(0, lightestBytes + (AdaptiveChoice.SLACK_PACKETS + 1.0) * packetBytes - inFlightBytes);
    }

    /** Returns its part of the unseen buffers just before the full link, which hold only what waits for that. */
    double nearBuffers(double servedRate) {
        double buffers = 0;
        for (Path.Leg leg : near) {
            buffers += loadOn(leg, servedRate) / heldLoadOn(leg, servedRate);
        }
        return buffers;
    }

    /** Returns its part of the unseen buffers further back, which hold all traffic in the mix in which it comes. */
    double farBuffers(double servedRate, double offeredRate) {
        double buffers = 0;
        for (Path.Leg leg : far) {
            double held = heldLoadOn(leg, servedRate);
            double passing = Math.max(0, leg.pipe().resource.load() - held);
            buffers += loadOn(leg, servedRate) / (held + passing * Math.min(1, servedRate / offeredRate));
        }
        return buffers;
    }

    private double loadOn(Path.Leg leg, double servedRate) {
        return servedRate * leg.share() * last.share();
    }

    /** Returns the load on a leg of all traffic for the full link, if the rest is divided as this is. */
    private double heldLoadOn(Path.Leg leg, double servedRate) {
        return Math.max(loadOn(leg, servedRate), fullLink().loadFrom(leg.pipe().resource) * leg.share());
    }
}
