package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.RCV_CONSTRAINT_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_CONSTRAINT_ERRORS;
import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.INFO;
import static org.ibtwin.fabric.Severity.WARNING;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.List;
import java.util.Locale;
import org.ibtwin.fabric.PortCounter;

/** Finds ports at which a switch refuses packets for their P_Key. */
final class PartitionViolations {
    private static final List<PortCounter> COUNTERS = List.of(RCV_CONSTRAINT_ERRORS, XMIT_CONSTRAINT_ERRORS);

    /** One transfer that is refused makes about as many, with its retries. */
    private static final int FEWEST = 8;

    private PartitionViolations() {}

    static void find(Evidence evidence, Suspects suspects) {
        for (PortEvidence seen : evidence.ports()) {
            long refused = COUNTERS.stream().mapToLong(seen::count).sum();
            if (refused > 0) {
                Verdict verdict = seen.isWatched()
                        ? new Verdict(refused >= FEWEST ? ERROR : WARNING, HIGH)
                        : new Verdict(refused >= FEWEST ? WARNING : INFO, MEDIUM);
                suspects.add(accuse(evidence, seen, verdict).weighing((double) refused));
            }
        }
    }

    private static Suspect accuse(Evidence evidence, PortEvidence seen, Verdict verdict) {
        Suspect suspect = Suspect.at(evidence.ends(seen.port()), Kind.PARTITION_VIOLATION, verdict);
        seen.describe(COUNTERS).ifPresent(suspect::because);
        evidence.peer(seen.port()).filter(peer -> !peer.node().isSwitch()).ifPresent(host -> {
            if (seen.count(RCV_CONSTRAINT_ERRORS) > 0) {
                suspect.because(host + " sends in a partition that it is no member of");
            }
            if (seen.count(XMIT_CONSTRAINT_ERRORS) > 0) {
                suspect.because("others send to " + host + " in a partition that it is no member of");
            }
            List<String> keys = evidence.of(host).reading().pkeys().stream()
                    .map(key -> String.format(Locale.ROOT, "0x%04x", key))
                    .toList();
            if (!keys.isEmpty()) {
                suspect.because("its P_Keys are " + Words.some(keys));
            }
        });
        return suspect;
    }
}
