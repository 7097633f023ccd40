package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.EXCESSIVE_BUFFER_OVERRUNS;
import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.LINK_ERROR_RECOVERIES;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_SWITCH_RELAY_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.VL15_DROPPED;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;
import static org.ibtwin.fabric.PortCounter.XMIT_WAIT_TICKS;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.Listing;

/** Says in one finding what the counters hold that no cause accounts for, so that nobody wonders whether it was seen. */
final class OldErrors {
    private static final List<PortCounter> COUNTERS = List.of(
            SYMBOL_ERRORS,
            RCV_ERRORS,
            LINK_ERROR_RECOVERIES,
            LINK_DOWNED,
            EXCESSIVE_BUFFER_OVERRUNS,
            XMIT_DISCARDS,
            RCV_SWITCH_RELAY_ERRORS,
            VL15_DROPPED);

    private OldErrors() {}

    static void find(Evidence evidence, Suspects suspects) {
        List<PortEvidence> left = evidence.ports().stream()
                .filter(seen -> suspects.atLink(seen.port()).isEmpty())
                .filter(seen -> COUNTERS.stream().anyMatch(counter -> seen.total(counter) > 0))
                .toList();
        if (left.isEmpty()) {
            return;
        }
        Suspect suspect =
                new Suspect(Kind.OLD_ERRORS, Verdict.info(LOW), Listing.count(left.size(), "port"), List.of());
        for (PortCounter counter : COUNTERS) {
            PortEvidence most = Collections.max(left, Comparator.comparingLong(seen -> seen.total(counter)));
            if (most.total(counter) > 0) {
                suspect.because(counter.standardName() + " is highest at " + most.port() + ", with "
                        + Words.number(most.total(counter)) + (most.isStuck(counter) ? " (saturated)" : ""));
            }
        }
        long blind = evidence.ports().stream()
                .filter(seen -> seen.isStuck(XMIT_WAIT_TICKS))
                .count();
        if (blind > 0) {
            suspect.because("PortXmitWait is saturated at " + Listing.count(blind, "port")
                    + ", and so hides any congestion there");
        }
        suspects.add(suspect);
    }
}
