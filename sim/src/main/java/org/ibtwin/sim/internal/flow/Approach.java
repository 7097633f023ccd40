package org.ibtwin.sim.internal.flow;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.sim.internal.engine.AdaptiveChoice;
import org.jspecify.annotations.Nullable;

/** The stretch of a branch from a turn to a full link. Traffic piles up here until the switch at the turn notices. */
final class Approach {
    /** A switch takes a port while it is at most the slack heavier than the lightest, so it ends up with one more. */
    private static final int SEEN_PACKETS = AdaptiveChoice.SLACK_PACKETS + 1;

    final Bypass bypass;

    private final Branch.Turn turn;

    /** The turn before, and the legs by which the branch leaves that. */
    private final Branch.@Nullable Turn earlier;

    private final List<Path.Leg> feeding;
    private final double share;
    private final Path.Leg last;
    private final Pipe input;
    private final Pipe firstLink;

    /** The legs before the last. The switch sees only the buffers at the ends of the first. */
    private final List<Path.Leg> legs;

    // The unseen legs: those just before the last, and those further back
    private final List<Path.Leg> near;
    private final List<Path.Leg> far;

    Approach(Branch branch, int turnIndex, Path.Leg last) {
        this.bypass = Bypass.of(branch, turnIndex);
        this.turn = branch.turns().get(turnIndex);
        this.earlier = turnIndex == 0 ? null : branch.turns().get(turnIndex - 1);
        this.feeding = earlier == null ? List.of() : branch.path().legsAt(earlier.hop());
        this.share = branch.share();
        this.last = last;
        this.firstLink = branch.path().legs().getFirst().pipe();
        this.legs = branch.path().legs().stream()
                .filter(leg -> leg.hop() >= turn.hop() && leg.hop() < last.hop())
                .toList();
        this.input = legs.isEmpty()
                ? branch.path().legsAt(last.hop() - 1).getFirst().pipe()
                : turn.taken().getFirst();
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

    /** Returns the link whose turns at the full one its packets take. All that pass the same exit wait in one line. */
    Pipe input() {
        return input;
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

    /**
     * Tells whether it meets a flow with no choice on a link further on that is not slow. That flow comes by one input, and
     * the switch serves its inputs in turn, so it is the one that waits.
     */
    boolean overtakesWholeFlow() {
        return !legs.isEmpty()
                && fullLink().capacity >= exit().capacity
                && fullLink().shares.stream().anyMatch(Flow.Share::isWhole);
    }

    /** Tells whether no unseen buffer lies between the turn and the full link. */
    boolean isSeenWhole() {
        return near.isEmpty() && far.isEmpty();
    }

    /** Returns by how many links it enters the switch of the full one. */
    int inputs() {
        return Math.max(1, (near.isEmpty() ? legs : near).size());
    }

    /** Tells whether the full link is slower than the one before, so that every input with traffic for it backs up. */
    boolean narrows() {
        return !legs.isEmpty() && fullLink().capacity < legs.getLast().pipe().resource.capacity;
    }

    int turnHop() {
        return turn.hop();
    }

    /** Returns the links that run out of credit before the switch has seen anything. */
    List<Pipe> blockedLinks() {
        return near.stream().map(Path.Leg::pipe).toList();
    }

    /** Returns a flow along it, which competes as one jet does. */
    Flow newFlow(RateListener rateListener) {
        List<Flow.Use> uses = Stream.concat(legs.stream(), Stream.of(last))
                .map(leg -> new Flow.Use(leg.pipe().resource, share * leg.share()))
                .toList();
        return new Flow(uses, level -> rateListener.setRate(level * share));
    }

    /**
     * Returns what may wait before the switch avoids its exit. Packets in flight count against each port. Other traffic
     * by this exit is turned away as much as the queue's own, which leaves more room for that.
     */
    double seenBytes(int packetBytes, double lightestPackets, Demand demand, double servedRate) {
        double passing = legs.isEmpty() ? 0 : passingLoadOn(legs.getFirst(), servedRate);
        double turnedAway = passing * Math.max(0, 1 - servedRate / demand.offeredRate());
        double inFlightBytes =
                (exit().load() - turnedAway) * turn.taken().getFirst().creditLoopPs(0);
        return Math.max(0, (lightestPackets + SEEN_PACKETS) * packetBytes - inFlightBytes);
    }

    /**
     * Returns a jet's part in what backs up at a later turn, until the earlier one notices. It goes evenly to all ports.
     */
    Demand.Pressure forkPressure(Spray spray, double servedRate) {
        if (earlier == null) {
            return Demand.Pressure.NONE;
        }
        double mostBytes = partOfBuffers(feeding, servedRate) * SEEN_PACKETS * spray.packetBytes;
        int ports = turn.offered().size();
        return new Demand.Pressure(spray.surplusAfter(earlier) / ports, mostBytes / ports);
    }

    /**
     * Returns how far a sender runs ahead before the switch at the turn holds no more of it, if all its ways are like this.
     * At the first turn that is the sender's own buffer, and at a later one its part of those which the earlier one feeds.
     */
    double leadRoom(int bufferBytes, int packetBytes, double servedRate) {
        if (earlier == null) {
            return bufferBytes - firstLink.resource.capacity * firstLink.creditLoopPs(packetBytes);
        }
        return partOfBuffers(feeding, servedRate) * (bufferBytes - SEEN_PACKETS * packetBytes) / bypass.reachingShare();
    }

    /** Returns how fast what has backed up at the turn shrinks, while its ports have rate to spare. */
    Demand.Pressure forkRelief() {
        double spareRate = 0;
        for (Pipe port : turn.offered()) {
            spareRate += port.resource.spare();
        }
        return new Demand.Pressure(-spareRate / turn.offered().size(), 0);
    }

    /** Returns its part of the unseen buffers just before the full link, which hold only what waits for that. */
    double nearBuffers(double servedRate) {
        return partOfBuffers(near, servedRate);
    }

    /** Returns its part of the unseen buffers further back, which hold all traffic in the mix in which it comes. */
    double farBuffers(double servedRate, double offeredRate) {
        double buffers = 0;
        for (Path.Leg leg : far) {
            double passing = passingLoadOn(leg, servedRate) * Math.min(1, servedRate / offeredRate);
            buffers += loadOn(leg, servedRate) / (heldLoadOn(leg, servedRate) + passing);
        }
        return buffers;
    }

    /** Returns the whole packets in flight on the lightest other port, while the senders go so many times as fast. */
    double lightestPackets(int packetBytes, double haste) {
        double lightestBytes = Double.POSITIVE_INFINITY;
        for (Pipe other : turn.offered()) {
            if (!turn.taken().contains(other)) {
                double load = Math.min(other.resource.capacity, haste * other.resource.load());
                lightestBytes = Math.min(lightestBytes, load * other.creditLoopPs(packetBytes));
            }
        }
        return Math.floor(lightestBytes / packetBytes);
    }

    private double partOfBuffers(List<Path.Leg> before, double servedRate) {
        double buffers = 0;
        for (Path.Leg leg : before) {
            buffers += loadOn(leg, servedRate) / heldLoadOn(leg, servedRate);
        }
        return buffers;
    }

    private double passingLoadOn(Path.Leg leg, double servedRate) {
        return Math.max(0, leg.pipe().resource.load() - heldLoadOn(leg, servedRate));
    }

    private double loadOn(Path.Leg leg, double servedRate) {
        return servedRate * leg.share() * last.share();
    }

    /** Returns the load on a leg of all traffic for the full link, if the rest is divided as this is. */
    private double heldLoadOn(Path.Leg leg, double servedRate) {
        return Math.max(loadOn(leg, servedRate), fullLink().loadFromAny(List.of(leg.pipe().resource)) * leg.share());
    }
}
