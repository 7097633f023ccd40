package org.ibtwin.health;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Severity;
import org.ibtwin.routing.verify.Verification;

/**
 * What {@link Checker} found.
 *
 * @param findings worst first, with those of one {@link Finding#summary()} side by side
 * @param notices what was assumed or could not be checked
 * @param routes present if routes were checked
 * @param plan present if a plan was checked
 */
public record CheckResult(
        List<Finding> findings, List<Notice> notices, Optional<RouteFigures> routes, Optional<PlanFigures> plan) {
    /**
     * What the routes come to.
     *
     * @param forwardingIndex the most ordered pairs of host ports on one direction of a cable between switches
     */
    public record RouteFigures(Verification verification, long forwardingIndex) {}

    /** How many different cables the plan has, and how many of them the fabric has just so. */
    public record PlanFigures(int plannedCables, int cablesInPlace) {}

    public CheckResult {
        findings = List.copyOf(findings);
        notices = List.copyOf(notices);
    }

    public long count(Severity severity) {
        return findings.stream()
                .filter(finding -> finding.severity() == severity)
                .count();
    }

    public boolean hasErrors() {
        return count(Severity.ERROR) > 0;
    }
}
