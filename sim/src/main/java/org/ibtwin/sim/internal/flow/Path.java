package org.ibtwin.sim.internal.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where traffic from one port goes. Under adaptive routing it forks and joins. Paths compare by identity. */
final class Path {
    /** A link, the share of the traffic that crosses it, how many links that has crossed before, and its lane. */
    record Leg(Pipe pipe, double share, int hop, int lane) {}

    private final Leg[] legs;
    private final long latencyPs;
    private final Loss[] losses;
    private final Ledger ledger;

    private @Nullable Function<Packing, Flow.Use> ownLimit;

    // Not yet in the ports' counters
    private boolean isOpen;
    private double sentBytes;
    private double sentPackets;
    private double busyBytes;

    Path(List<Leg> legs, long latencyPs, List<Loss> losses, Ledger ledger) {
        this.ledger = ledger;
        this.legs = legs.toArray(Leg[]::new);
        this.latencyPs = latencyPs;
        this.losses = losses.toArray(Loss[]::new);
    }

    /** Has its traffic use something besides the links. */
    void limit(Function<Packing, Flow.Use> use) {
        ownLimit = use;
    }

    List<Leg> legs() {
        return Arrays.asList(legs);
    }

    List<Leg> legsAt(int hop) {
        return Arrays.stream(legs).filter(leg -> leg.hop == hop).toList();
    }

    @Nullable
    Leg legOn(Resource link) {
        for (Leg leg : legs) {
            if (leg.pipe.resource.equals(link)) {
                return leg;
            }
        }
        return null;
    }

    /** Returns the time of one bit on the slowest branch that arrives, or 0 if none does. */
    long latencyPs() {
        return latencyPs;
    }

    boolean isActive() {
        return Arrays.stream(legs).allMatch(leg -> leg.pipe.isActive());
    }

    /** Counts one packet as lost on a link of it that has gone down. */
    void countCutOff() {
        Arrays.stream(legs)
                .filter(leg -> !leg.pipe.isActive())
                .findFirst()
                .ifPresent(leg -> leg.pipe.countLost(Loss.Cause.CUT_OFF, 1));
    }

    boolean arrives() {
        return losses.length == 0;
    }

    boolean arrivesInPart() {
        return latencyPs > 0;
    }

    /** Tells whether a change to these nodes could change it. */
    boolean dependsOn(BitSet nodes) {
        for (Leg leg : legs) {
            if (nodes.get(leg.pipe.port.node().index())
                    || nodes.get(leg.pipe.port.peer().node().index())) {
                return true;
            }
        }
        return !arrives();
    }

    /**
     * Returns what a share of a message uses of the links. A port that is down drops packets no faster than it would
     * have sent them.
     */
    List<Flow.Use> uses(Packing packing, double share) {
        List<Flow.Use> uses = new ArrayList<>(legs.length);
        for (Leg leg : legs) {
            uses.add(new Flow.Use(leg.pipe.resource, share * leg.share * leg.pipe.cost(packing), leg.lane));
        }
        if (ownLimit != null) {
            uses.add(ownLimit.apply(packing));
        }
        return uses.isEmpty() ? List.of(new Flow.Use(losses[0].at().resource, share)) : uses;
    }

    /** Moves the counters of its ports, and the time for which its links were busy. */
    void countData(double bytes, double packets) {
        count(bytes, packets, bytes);
    }

    /** ACKs keep no link busy here. */
    void countAcks(double bytes, double packets) {
        count(bytes, packets, 0);
    }

    void moveCounters() {
        for (Leg leg : legs) {
            leg.pipe.countSent(sentBytes * leg.share, sentPackets * leg.share, busyBytes * leg.share);
        }
        for (Loss loss : losses) {
            loss.at().countLost(loss.cause(), sentPackets * loss.share());
        }
        isOpen = false;
        sentBytes = 0;
        sentPackets = 0;
        busyBytes = 0;
    }

    private void count(double bytes, double packets, double busy) {
        if (!isOpen) {
            ledger.open(this);
            isOpen = true;
        }
        sentBytes += bytes;
        sentPackets += packets;
        busyBytes += busy;
    }
}
