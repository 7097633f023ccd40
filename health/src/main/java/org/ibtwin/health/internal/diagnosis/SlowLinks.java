package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.NodeReading;

/** Finds links below their rate at the baseline or in the dump, or below what their ports offer. */
final class SlowLinks {
    private SlowLinks() {}

    static void find(Evidence evidence, Suspects suspects) {
        for (List<Port> cable : evidence.cables()) {
            evidence.rate(cable.getFirst())
                    .flatMap(rate -> judge(evidence, cable, rate))
                    .ifPresent(suspects::add);
        }
    }

    private static Optional<Suspect> judge(Evidence evidence, List<Port> cable, LinkRate rate) {
        Optional<LinkRate> before = evidence.betterRate(cable.getFirst());
        if (before.isPresent()) {
            return accuse(cable, Verdict.error(HIGH), rate, "it ran at " + before.get() + " before");
        }
        List<LinkRate> offered = cable.stream()
                .flatMap(end -> evidence.of(end).reading().enabledRate().stream())
                .toList();
        if (rate.width() == 1 && !cable.getFirst().isLinked()) {
            return accuse(cable, Verdict.error(HIGH), rate, "no product has just one lane");
        }
        if (offered.size() == 2
                && offered.stream().allMatch(best -> rate.speed().compareTo(best.speed()) < 0)) {
            String reason = "both ports offer " + Collections.min(offered).speed() + ", though the cable may not";
            return accuse(cable, Verdict.info(MEDIUM), rate, reason);
        }
        return cable.size() == 1 && !cable.getFirst().node().isSwitch()
                ? besideItsLike(evidence, cable, rate)
                : Optional.empty();
    }

    /** Without the cabling, all that a port can be held against is the like adapters of its host. */
    private static Optional<Suspect> besideItsLike(Evidence evidence, List<Port> cable, LinkRate rate) {
        Node adapter = cable.getFirst().node();
        List<LinkRate> like = evidence.nodes().keySet().stream()
                .filter(other -> areAlike(evidence, adapter, other))
                .flatMap(other -> other.ports().stream())
                .flatMap(port -> evidence.of(port).rate().stream())
                .toList();
        List<LinkRate> faster =
                like.stream().filter(other -> isBelow(rate, other)).toList();
        return faster.size() > 1 && faster.size() == like.size() - 1
                ? accuse(
                        cable, Verdict.warning(MEDIUM), rate, "the host's like ports run at " + Collections.min(faster))
                : Optional.empty();
    }

    private static boolean areAlike(Evidence evidence, Node a, Node b) {
        NodeReading first = evidence.nodes().get(a);
        NodeReading second = evidence.nodes().get(b);
        return first != null
                && second != null
                && !first.model().isEmpty()
                && first.model().equals(second.model())
                && first.board().equals(second.board())
                && first.node().host().equals(second.node().host());
    }

    private static boolean isBelow(LinkRate rate, LinkRate expected) {
        return rate.dataGbps() < expected.dataGbps();
    }

    private static Optional<Suspect> accuse(List<Port> cable, Verdict verdict, LinkRate rate, String reason) {
        return Optional.of(Suspect.at(cable, Kind.DEGRADED_LINK, verdict)
                .weighing(1 / rate.dataGbps())
                .because("it runs at " + rate + "; " + reason));
    }
}
