package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_REMOTE_PHYSICAL_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_SWITCH_RELAY_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/**
 * Folds errors under their source. A switch has sent on the head of a packet before it finds the damage, so each later
 * port counts that packet too. A link that is down makes its port discard, and others fail to forward to what lay behind.
 */
final class PassedErrors {
    /** Fewer are left by any change of the tables, or by a cable long gone. */
    private static final int FEWEST_UNEXPLAINED = 100;

    private final Evidence evidence;
    private final Suspects suspects;
    private final Set<Port> explained = new HashSet<>();

    private PassedErrors(Evidence evidence, Suspects suspects) {
        this.evidence = evidence;
        this.suspects = suspects;
    }

    static void fold(Evidence evidence, Suspects suspects) {
        PassedErrors passed = new PassedErrors(evidence, suspects);
        List<Suspect> faults =
                suspects.worstFirst().stream().filter(Suspect::isFault).toList();
        faults.stream().filter(passed::damagesPackets).forEach(passed::followDamage);
        passed.reportUnexplainedDamage();
        faults.forEach(passed::addDiscards);
        passed.judgeRelayErrors(faults);
    }

    private boolean damagesPackets(Suspect suspect) {
        return suspect.ports.stream()
                .anyMatch(port -> suspects.faultAt(port).filter(suspect::equals).isPresent() && damages(port));
    }

    private boolean damages(Port port) {
        PortEvidence seen = evidence.of(port);
        return seen.count(RCV_ERRORS) + seen.count(SYMBOL_ERRORS) > 0 || seen.isStuck(RCV_ERRORS);
    }

    private void followDamage(Suspect source) {
        List<Port> victims = new ArrayList<>();
        Deque<Port> open =
                new ArrayDeque<>(source.ports.stream().filter(this::damages).toList());
        while (!open.isEmpty()) {
            for (Port next : onward(open.remove())) {
                if (marked(next) > 0 && explained.add(next)) {
                    victims.add(next);
                    open.add(next);
                }
            }
        }
        if (!victims.isEmpty()) {
            source.symptoms.add(RCV_REMOTE_PHYSICAL_ERRORS.standardName() + " downstream, at " + Words.some(victims));
        }
    }

    /** Returns the ports at which a packet that came in here may arrive next. Without the cabling, any may be one. */
    private List<Port> onward(Port in) {
        if (evidence.peer(in).isEmpty()
                && evidence.fabric().isEmpty()
                && in.node().isSwitch()) {
            return evidence.ports().stream()
                    .map(PortEvidence::port)
                    .filter(port -> !port.node().equals(in.node()))
                    .toList();
        }
        return evidence.ways().exitsAfter(in).stream()
                .flatMap(out -> evidence.peer(out).stream())
                .toList();
    }

    private long marked(Port port) {
        return evidence.of(port).count(RCV_REMOTE_PHYSICAL_ERRORS);
    }

    private void reportUnexplainedDamage() {
        List<Port> victims = evidence.ports().stream()
                .map(PortEvidence::port)
                .filter(port -> marked(port) >= FEWEST_UNEXPLAINED && !explained.contains(port))
                .sorted(Comparator.comparingLong(port -> -marked(port)))
                .toList();
        if (!victims.isEmpty()) {
            PortEvidence worst = evidence.of(victims.getFirst());
            Verdict verdict = Verdict.warning(worst.isWatched() ? MEDIUM : LOW);
            suspects.add(new Suspect(Kind.UPSTREAM_ERRORS, verdict, "upstream of " + Words.some(victims), victims)
                    .because(worst.describe(List.of(RCV_REMOTE_PHYSICAL_ERRORS)).orElseThrow()));
        }
    }

    /** Old discards are mostly from restarts, unless the link is known to go down by itself. */
    private void addDiscards(Suspect fault) {
        if (fault.kind.isOfLink()
                && fault.ports.stream()
                        .map(evidence::of)
                        .allMatch(end -> end.isWatched() || end.count(LINK_DOWNED) > 0)) {
            fault.ports.stream()
                    .map(evidence::of)
                    .filter(end -> end.count(XMIT_DISCARDS) > 0)
                    .forEach(end -> fault.symptoms.add(
                            Listing.count(end.count(XMIT_DISCARDS), "packet") + " discarded at " + end.port()));
        }
    }

    private void judgeRelayErrors(List<Suspect> faults) {
        List<PortEvidence> refusing = evidence.ports().stream()
                .filter(seen -> seen.isWatched() && seen.count(RCV_SWITCH_RELAY_ERRORS) > 0)
                .sorted(Comparator.comparingLong(seen -> -seen.count(RCV_SWITCH_RELAY_ERRORS)))
                .toList();
        if (refusing.isEmpty()) {
            return;
        }
        List<Port> ports = refusing.stream().map(PortEvidence::port).toList();
        Optional<Suspect> loss =
                faults.stream().filter(PassedErrors::takesLinksDown).findFirst();
        if (loss.isPresent()) {
            loss.get().symptoms.add(RCV_SWITCH_RELAY_ERRORS.standardName() + " at " + Words.some(ports));
        } else if (refusing.getFirst().count(RCV_SWITCH_RELAY_ERRORS) >= FEWEST_UNEXPLAINED
                && evidence.ports().stream().allMatch(seen -> seen.count(LINK_DOWNED) == 0)) {
            suspects.add(new Suspect(Kind.UNROUTABLE_PACKETS, Verdict.warning(LOW), Words.some(ports), ports)
                    .because(refusing.getFirst()
                            .describe(List.of(RCV_SWITCH_RELAY_ERRORS))
                            .orElseThrow())
                    .because("no link went down meanwhile"));
        }
    }

    private static boolean takesLinksDown(Suspect fault) {
        return switch (fault.kind) {
            case MISSING_NODE, MISSING_LINK, FLAPPING_LINK, SWITCH_REBOOT -> true;
            default -> false;
        };
    }
}
