package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.Comparator;
import java.util.Optional;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Pcie;

/** Finds adapters whose PCIe link cannot carry what their port can. */
final class SlowSlots {
    /** Adapters are sold with slots that carry this share of the link, such as FDR on 3.0 x8. */
    private static final double ENOUGH = 0.9;

    private SlowSlots() {}

    static void find(Evidence evidence, Suspects suspects) {
        evidence.nodes()
                .forEach((node, reading) -> reading.pcie()
                        .flatMap(slot -> judge(evidence, node, slot, reading.capablePcie()))
                        .ifPresent(suspects::add));
    }

    private static Optional<Suspect> judge(Evidence evidence, Node node, Pcie slot, Optional<Pcie> capable) {
        Optional<Pcie> better = capable.filter(best -> best.payloadGbps() > slot.payloadGbps());
        Optional<LinkRate> rate = node.ports().stream()
                .flatMap(port -> evidence.of(port).rate().stream())
                .max(Comparator.naturalOrder());
        boolean limits =
                rate.isPresent() && slot.payloadGbps() < ENOUGH * rate.get().dataGbps();
        if (!limits && (better.isEmpty() || rate.isPresent() || isEthernet(evidence, node))) {
            return Optional.empty();
        }
        Verdict verdict = limits && better.isPresent() ? Verdict.error(HIGH) : Verdict.warning(MEDIUM);
        Suspect suspect = Suspect.of(node, Kind.SLOW_PCIE, verdict)
                .weighing(1 / slot.payloadGbps())
                .because("PCIe " + slot + " carries about " + Math.round(slot.payloadGbps()) + " Gb/s"
                        + rate.map(port -> ", and its " + port + " port " + Math.round(port.dataGbps()))
                                .orElse(""));
        better.ifPresent(best -> suspect.because("the adapter can do PCIe " + best));
        return Optional.of(limits ? suspect : suspect.saying("a PCIe link runs below what its adapter can do"));
    }

    private static boolean isEthernet(Evidence evidence, Node node) {
        return Optional.ofNullable(evidence.nodes().get(node))
                        .filter(reading -> reading.node().isEthernet())
                        .isPresent()
                || evidence.ethernetPorts().stream()
                        .anyMatch(seen -> seen.port().node().equals(node));
    }
}
