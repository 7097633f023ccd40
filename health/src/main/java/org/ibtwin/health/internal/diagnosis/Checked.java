package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.INFO;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.Checker;

/** Takes over what {@code check} finds in the cabling, where that is a fault and not a matter of design. */
final class Checked {
    private static final Set<String> OF_DESIGN = Set.of("single-point-of-failure");

    private static final Set<String> OF_LOSS = Set.of(Kind.MISSING_LINK.code, "disconnected");

    private static final int MOST_APART = 8;
    private static final int SHOWN = 3;

    private Checked() {}

    static void find(Evidence evidence, Suspects suspects) {
        List<Finding> findings = faults(evidence.fabric())
                .filter(finding -> !isKnown(finding, evidence))
                .toList();
        if (findings.isEmpty()) {
            return;
        }
        Set<String> old = faults(evidence.baseline()).map(Checked::key).collect(Collectors.toSet());
        findings.stream()
                .map(finding -> adopt(finding, old.contains(key(finding)), evidence))
                .collect(Collectors.groupingBy(
                        suspect -> List.of(suspect.code, suspect.severity), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> (isFlood(alike) ? List.of(asOne(alike)) : alike).forEach(suspects::add));
    }

    /** A manager that has failed leaves hundreds of ports with no LID, which would bury every other cause. */
    private static boolean isFlood(List<Suspect> alike) {
        return alike.size() > MOST_APART && alike.getFirst().kind == Kind.CHECKED && alike.getFirst().severity == ERROR;
    }

    private static Suspect asOne(List<Suspect> alike) {
        Suspect first = alike.getFirst();
        List<Port> ports = alike.stream().flatMap(each -> each.ports.stream()).toList();
        Suspect all = new Suspect(
                        Kind.CHECKED,
                        new Verdict(first.severity, first.confidence),
                        Listing.count(alike.size(), "place"),
                        ports)
                .saying(first.summary)
                .advising(first.steps.getFirst());
        all.code = first.code;
        alike.stream().limit(SHOWN).forEach(each -> all.because(each.where + ": " + each.evidence.getFirst()));
        return all.because("`ibtwin check --all` lists the others");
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
        String then = evidence.isBaselineVouchedFor() ? "at the baseline" : "in the earliest dump";
        return isOld ? suspect.because("it was so " + then + " too") : suspect;
    }
}
