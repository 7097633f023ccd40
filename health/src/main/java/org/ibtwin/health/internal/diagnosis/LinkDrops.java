package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.NaturalOrder;

/**
 * Tells a link that goes down by itself from one whose node restarted. A restart clears the node's own counters and takes
 * down all its links, so it shows only at their far ends. A link that fails counts at both.
 */
final class LinkDrops {
    private static final List<PortCounter> DROPS = List.of(LINK_DOWNED);

    /** How many drops are a fault, and how many are worth a look. Totals hold each move of a plug for years. */
    private record Limits(long error, long warning) {}

    private static final Limits OF_RISES = new Limits(3, 1);
    private static final Limits OF_TOTALS = new Limits(30, 10);

    /** One start takes a link down several times, as firmware, boot loader and driver each reset the port. */
    private static final int DROPS_PER_RESTART = 5;

    /** A host with one link has nothing to compare with but other hosts, some of which restart far more often. */
    private static final int RESTLESS = 10;

    private final Evidence evidence;
    private final Suspects suspects;
    private final Map<Node, List<Port>> restarted = new LinkedHashMap<>();
    private final long usualOfHosts;

    private LinkDrops(Evidence evidence, Suspects suspects) {
        this.evidence = evidence;
        this.suspects = suspects;
        this.usualOfHosts = median(evidence.cables().stream()
                .filter(cable -> cable.size() == 1 || !cable.getLast().node().isSwitch())
                .map(List::getFirst)
                .filter(port -> drops(port) > 0));
    }

    static void find(Evidence evidence, Suspects suspects) {
        LinkDrops drops = new LinkDrops(evidence, suspects);
        evidence.cables().forEach(drops::judge);
        drops.reportRestarts();
    }

    private void judge(List<Port> cable) {
        Port most = Collections.max(cable, Comparator.comparingLong(this::drops));
        if (drops(most) == 0) {
            return;
        }
        Limits limits = evidence.of(most).isWatched() ? OF_RISES : OF_TOTALS;
        Optional<Port> far =
                evidence.peer(most).filter(peer -> evidence.of(peer).knows(LINK_DOWNED));
        long certain = certainDrops(most, far);
        if (certain >= limits.error()) {
            accuse(cable, Verdict.error(evidence.of(most).isWatched() ? HIGH : MEDIUM), certain);
        } else if (certain >= limits.warning() && !hasRestarted(far)) {
            accuse(cable, Verdict.warning(evidence.of(most).isWatched() ? MEDIUM : LOW), certain);
        } else if (standsOut(most, limits)) {
            accuse(cable, isBeyondRestarts(most) ? Verdict.error(MEDIUM) : Verdict.warning(LOW), drops(most));
        } else if (!evidence.isLost(most)) {
            evidence.peer(most)
                    .ifPresent(peer -> restarted
                            .computeIfAbsent(peer.node(), _ -> new ArrayList<>())
                            .add(most));
        }
    }

    /** Returns the drops that both ends lived through. An adapter's own count will do, since switches seldom restart. */
    private long certainDrops(Port most, Optional<Port> far) {
        if (far.isEmpty()) {
            return most.node().isSwitch() ? 0 : drops(most);
        }
        Port onSwitch = most.node().isSwitch() ? most : far.get();
        long shared =
                evidence.of(most).isWatched() ? 0 : median(others(onSwitch).flatMap(this::quieterEnd));
        return drops(far.get()) - shared;
    }

    private Stream<Port> quieterEnd(Port port) {
        return evidence.ends(port).stream().min(Comparator.comparingLong(this::drops)).stream();
    }

    private boolean hasRestarted(Optional<Port> end) {
        return end.filter(port -> evidence.of(port).wasCleared()).isPresent();
    }

    /** Tells whether a link dropped far more often than restarts of its far node can explain. */
    private boolean standsOut(Port port, Limits limits) {
        List<Port> siblings = siblings(port);
        long floor = limits.warning() * DROPS_PER_RESTART;
        if (!siblings.isEmpty()) {
            return drops(port) > 2 * median(siblings.stream()) + floor;
        }
        return evidence.of(port).isStuck(LINK_DOWNED)
                || drops(port)
                        > (evidence.of(port).isWatched() ? 4 * floor : Math.max(2 * floor, RESTLESS * usualOfHosts));
    }

    /** A switch whose other links stayed up has not restarted. */
    private boolean isBeyondRestarts(Port port) {
        return evidence.peer(port).filter(peer -> peer.node().isSwitch()).isPresent()
                && !siblings(port).isEmpty();
    }

    /** Returns the far ends of the other links of the machine that a port leads to. */
    private List<Port> siblings(Port port) {
        return evidence.peer(port).stream()
                .flatMap(peer -> evidence.machinePorts(peer.node()).stream().filter(other -> !other.equals(peer)))
                .flatMap(other -> evidence.peer(other).stream())
                .filter(other -> evidence.of(other).knows(LINK_DOWNED))
                .toList();
    }

    private Stream<Port> others(Port port) {
        return port.node().linkedPorts().stream().filter(other -> !other.equals(port));
    }

    private void accuse(List<Port> cable, Verdict verdict, long drops) {
        Suspect suspect = Suspect.at(cable, Kind.FLAPPING_LINK, verdict).weighing((double) drops);
        cable.forEach(end -> evidence.of(end).describe(DROPS).ifPresent(suspect::because));
        evidence.when(evidence.of(cable.getFirst()), interval -> Rise.amount(interval, LINK_DOWNED))
                .ifPresent(time -> suspect.because("it went down " + time));
        if (cable.stream().filter(end -> drops(end) > 0).count() == 2) {
            suspect.because("both ends counted drops, which a restart of either node would not leave");
        } else if (cable.getFirst().node().isSwitch() && verdict.severity() != ERROR) {
            suspect.because("a node at the far end that keeps restarting would look the same");
        }
        suspects.add(drops == 1 ? suspect.saying("a link went down once") : suspect);
    }

    private void reportRestarts() {
        List<Port> toHosts = new ArrayList<>();
        restarted.forEach((node, farEnds) -> {
            if (!node.isSwitch()) {
                toHosts.addAll(farEnds);
            } else if (2 * farEnds.size() > node.linkedPorts().size()
                    && evidence.of(farEnds.getFirst()).isWatched()) {
                Suspect suspect = Suspect.of(node, Kind.SWITCH_REBOOT, Verdict.warning(HIGH))
                        .because(Listing.count(farEnds.size(), "link")
                                + " of it went down, as only their far ends counted");
                suspects.add(suspect);
            }
        });
        if (!toHosts.isEmpty()) {
            reportHosts(toHosts);
        }
    }

    private void reportHosts(List<Port> onSwitches) {
        List<Port> onHosts = onSwitches.stream()
                .flatMap(port -> evidence.peer(port).stream())
                .toList();
        List<String> hosts = onHosts.stream()
                .map(port -> evidence.machineName(port.node()))
                .distinct()
                .sorted(NaturalOrder::compare)
                .toList();
        boolean wereCleared =
                onHosts.stream().allMatch(port -> evidence.of(port).wasCleared());
        Verdict verdict = Verdict.info(wereCleared ? HIGH : MEDIUM);
        suspects.add(new Suspect(Kind.HOST_REBOOT, verdict, Words.some(hosts), onHosts)
                .because("the switches counted "
                        + Listing.count(
                                onSwitches.stream().mapToLong(this::drops).sum(), "drop") + " on "
                        + Listing.count(onSwitches.size(), "link") + ", and the adapters "
                        + (wereCleared ? "began to count from zero" : "next to none")));
    }

    private long drops(Port port) {
        return evidence.of(port).count(LINK_DOWNED);
    }

    private long median(Stream<Port> ports) {
        long[] counts = ports.mapToLong(this::drops).sorted().toArray();
        return counts.length == 0 ? 0 : counts[(counts.length - 1) / 2];
    }
}
