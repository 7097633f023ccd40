package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.INFO;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Port;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.Checker;

/** Takes over what {@code check} finds in the cabling, where that is a fault and not a matter of design. */
final class Checked {
    private static final Set<String> OF_DESIGN = Set.of("single-point-of-failure");

    private static final Set<String> OF_LOSS = Set.of(Kind.MISSING_LINK.code, "disconnected");

    private Checked() {}

    static void find(Evidence evidence, Suspects suspects) {
        List<Finding> findings = faults(evidence.fabric())
                .filter(finding -> !isKnown(finding, evidence))
                .toList();
        if (findings.isEmpty()) {
            return;
        }
        Set<String> old = faults(evidence.baseline()).map(Checked::key).collect(Collectors.toSet());
        findings.forEach(finding -> suspects.add(adopt(finding, old.contains(key(finding)), evidence)));
    }

    private static Stream<Finding> faults(Optional<Fabric> fabric) {
        return fabric.stream()
                .flatMap(known -> Checker.check(known, CheckOptions.defaults()).findings().stream())
                .filter(finding -> finding.severity() != INFO && !OF_DESIGN.contains(finding.code()));
    }

    private static String key(Finding finding) {
        return finding.summary()
                + finding.ports().stream().map(Port::toString).sorted().toList();
    }

    /** The baseline names a lost link, where {@code check} can only infer it. */
    private static boolean isKnown(Finding finding, Evidence evidence) {
        return OF_LOSS.contains(finding.code()) && finding.ports().stream().anyMatch(evidence::isLost);
    }

    private static Suspect adopt(Finding finding, boolean isOld, Evidence evidence) {
        Kind kind = finding.code().equals(Kind.DEGRADED_LINK.code) ? Kind.DEGRADED_LINK : Kind.CHECKED;
        Verdict verdict = finding.severity() == ERROR ? Verdict.error(HIGH) : Verdict.warning(LOW);
        if (isOld && evidence.isBaselineVouchedFor()) {
            verdict = finding.severity() == ERROR ? Verdict.warning(LOW) : Verdict.info(LOW);
        }
        Suspect suspect = new Suspect(kind, verdict, finding.where(), finding.ports())
                .saying(finding.summary())
                .because(finding.evidence())
                .advising(finding.advice());
        suspect.code = finding.code();
        return isOld ? suspect.because("it was so at the baseline too") : suspect;
    }
}
