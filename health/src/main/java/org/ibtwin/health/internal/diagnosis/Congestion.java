package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.RCV_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;
import static org.ibtwin.fabric.PortCounter.XMIT_WAIT_TICKS;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;

/**
 * Follows waiting ports downstream to where the waiting ends. A port waits when the next node has no room, so the ports
 * that count PortXmitWait are the victims, and the root counts little or none.
 */
final class Congestion {
    /** Of the time, or of the time spent sending. Ticks are taken to last a byte on one lane; devices differ. */
    private static final double LEAST_WAIT = 0.1;

    /** A sound host takes in all that its link brings, so the port that feeds it has no cause to wait. */
    private static final double LEAST_WAIT_FOR_HOST = 0.01;

    /** Less is a few milliseconds, which any burst leaves. */
    private static final long FEWEST_TICKS = 100_000;

    private static final int FEWEST_OLD_DISCARDS = 1000;

    /** A switch passes waiting on if an exit waits at least this share of what an entry does. */
    private static final double PASSED_ON = 0.2;

    /** The details of PortXmitDiscards that count waiting. The others count a port that is down, and too large a packet. */
    private static final List<String> TIMEOUTS =
            List.of("PortSwLifetimeLimitDiscards", "PortSwHOQLifetimeLimitDiscards");

    private final Evidence evidence;
    private final Suspects suspects;
    private final List<Suspect> slowSlots;

    // Thousands of victims lead through the same ports.
    private final Map<Port, Boolean> heldUp = new HashMap<>();
    private final Map<Port, Boolean> timingOut = new HashMap<>();
    private final Map<Port, Optional<Port>> nextVictims = new HashMap<>();

    private Congestion(Evidence evidence, Suspects suspects) {
        this.evidence = evidence;
        this.suspects = suspects;
        this.slowSlots = suspects.worstFirst().stream()
                .filter(suspect -> suspect.kind == Kind.SLOW_PCIE)
                .toList();
    }

    static void fold(Evidence evidence, Suspects suspects) {
        Congestion congestion = new Congestion(evidence, suspects);
        Map<Port, List<Port>> victimsByRoot = new LinkedHashMap<>();
        evidence.ports().stream()
                .map(PortEvidence::port)
                .filter(congestion::isHeldUp)
                .forEach(port -> victimsByRoot
                        .computeIfAbsent(congestion.rootOf(port), _ -> new ArrayList<>())
                        .add(port));
        victimsByRoot.forEach(congestion::report);
    }

    private boolean isHeldUp(Port port) {
        return heldUp.computeIfAbsent(port, this::waitsOrTimesOut);
    }

    private boolean waitsOrTimesOut(Port port) {
        double least = feedsHost(port) ? LEAST_WAIT_FOR_HOST : LEAST_WAIT;
        return port.number() != 0 && (waitShare(evidence.of(port)) >= least || timesOut(port));
    }

    private boolean feedsHost(Port port) {
        return evidence.peer(port).filter(peer -> !peer.node().isSwitch()).isPresent();
    }

    private static double waitShare(PortEvidence seen) {
        long ticks = seen.count(XMIT_WAIT_TICKS);
        if (ticks < FEWEST_TICKS) {
            return 0;
        }
        int width = seen.rate().map(LinkRate::width).orElse(4);
        double waitedBits = 8.0 * width * ticks;
        if (seen.bits().isPresent()) {
            return Math.min(1, waitedBits / seen.bits().getAsDouble());
        }
        return seen.knows(XMIT_DATA_WORDS) && !seen.isStuck(XMIT_DATA_WORDS)
                ? waitedBits / (waitedBits + 32.0 * seen.count(XMIT_DATA_WORDS))
                : 0;
    }

    private boolean timesOut(Port port) {
        return timingOut.computeIfAbsent(port, this::discardsWhileUp);
    }

    /** A port whose link never went down discards only what has waited too long. */
    private boolean discardsWhileUp(Port port) {
        PortEvidence seen = evidence.of(port);
        return seen.count(XMIT_DISCARDS) >= (seen.isWatched() ? 1 : FEWEST_OLD_DISCARDS)
                && !seen.isStuck(LINK_DOWNED)
                && seen.details(TIMEOUTS).orElse(1) > 0
                && evidence.ends(port).stream().allMatch(end -> evidence.of(end).count(LINK_DOWNED) == 0)
                && (port.isLinked() || evidence.fabric().isEmpty());
    }

    /** Returns the port that sends into the bottleneck, or port 0 of its switch if the counters do not tell which. */
    private Port rootOf(Port victim) {
        Set<Port> passed = new HashSet<>();
        Port at = victim;
        while (passed.add(at)) {
            Optional<Port> in = evidence.peer(at).filter(peer -> peer.node().isSwitch());
            if (in.isEmpty()) {
                return at;
            }
            List<Port> exits = evidence.ways().exitsAfter(in.get());
            Optional<Port> next = nextVictims.computeIfAbsent(at, from -> nextVictim(from, exits));
            if (next.isEmpty()) {
                Optional<Port> busiest = busiest(exits, sent(at));
                if (busiest.filter(this::isHeldUp).isEmpty()) {
                    return busiest.orElse(in.get().node().port(0));
                }
                next = busiest;
            }
            at = next.orElseThrow();
        }
        return at;
    }

    private Optional<Port> nextVictim(Port from, List<Port> exits) {
        return exits.stream()
                .filter(exit -> isHeldUp(exit) && (timesOut(exit) || ticks(exit) >= PASSED_ON * ticks(from)))
                .max(Comparator.comparing(this::timesOut).thenComparingLong(this::ticks));
    }

    /** Tools often give the data of some ports only, so the busiest of those must also account for the victim's. */
    private Optional<Port> busiest(List<Port> exits, long victimsWords) {
        return exits.stream()
                .filter(exit -> sent(exit) > victimsWords / 2)
                .max(Comparator.comparingDouble(
                        exit -> sent(exit) / exit.link().rate().dataGbps()));
    }

    /** Returns the words that left by a port, as either end counted them. */
    private long sent(Port port) {
        long arrived = evidence.peer(port)
                .map(peer -> unsaturated(peer, RCV_DATA_WORDS))
                .orElse(0L);
        return Math.max(unsaturated(port, XMIT_DATA_WORDS), arrived);
    }

    private long unsaturated(Port port, PortCounter counter) {
        return evidence.of(port).isStuck(counter) ? 0 : evidence.of(port).count(counter);
    }

    private long ticks(Port port) {
        return evidence.of(port).count(XMIT_WAIT_TICKS);
    }

    private void report(Port root, List<Port> held) {
        List<Port> victims = held.stream()
                .filter(port -> !port.equals(root))
                .sorted(Comparator.comparingLong(port -> -ticks(port)))
                .toList();
        Suspect source = knownSource(root).orElseGet(() -> accuse(root, held));
        if (!victims.isEmpty()) {
            source.symptoms.add("waiting upstream, at " + Words.some(victims));
        }
    }

    private Optional<Suspect> knownSource(Port root) {
        return suspects.faultAt(root)
                .or(() -> evidence.peer(root)
                        .flatMap(peer -> slowSlots.stream()
                                .filter(suspect -> suspect.ports.contains(peer))
                                .findFirst()));
    }

    private Suspect accuse(Port root, List<Port> held) {
        PortEvidence worst = evidence.of(
                held.contains(root)
                        ? root
                        : Collections.max(
                                held, Comparator.comparing(this::timesOut).thenComparingLong(this::ticks)));
        boolean isHost = held.contains(root) && feedsHost(root);
        Suspect suspect = Suspect.at(evidence.ends(root), Kind.CONGESTION, verdict(worst, isHost))
                .weighing(held.stream().mapToDouble(this::ticks).sum())
                .because(worst.describe(List.of(XMIT_WAIT_TICKS, XMIT_DISCARDS)).orElseThrow() + waited(worst));
        if (isHost) {
            suspect.saying("a host takes in data more slowly than its link brings it")
                    .advising("Look at the host: its PCIe link with lspci -vv, its memory, and whether it hangs.");
        } else if (root.number() == 0) {
            suspect.because(
                    "this switch's own ports hardly wait, so one of them is the bottleneck; perfquery -x shows which is busiest");
        } else if (!held.contains(root)) {
            suspect.because(root + " is the busiest way on from there, and hardly waits itself");
        }
        suspects.add(suspect);
        return suspect;
    }

    /** Waiting is how a lossless network shares a link, so it takes more than that to be a fault. */
    private Verdict verdict(PortEvidence worst, boolean isHost) {
        if (timesOut(worst.port())) {
            return Verdict.warning(worst.isWatched() ? HIGH : LOW);
        }
        if (isHost) {
            return Verdict.warning(worst.isWatched() || waitShare(worst) >= LEAST_WAIT ? MEDIUM : LOW);
        }
        return worst.seconds().isPresent() ? Verdict.warning(LOW) : Verdict.info(LOW);
    }

    private static String waited(PortEvidence seen) {
        double share = waitShare(seen);
        return share == 0
                ? ""
                : ", and so waited for about " + Words.percent(share) + " of the time"
                        + (seen.bits().isPresent() ? "" : " in which it had data to send");
    }
}
