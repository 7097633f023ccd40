package org.ibtwin.health;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Shape;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.health.CheckResult.RouteFigures;

/** Finds what is wrong with a fabric, and with its routes, cabling plan and partitions where those are given. */
public final class Checker {
    /** The notices by which a reader says that the dump lacks something. */
    private static final Set<String> SIGNS_OF_A_PARTIAL_DUMP =
            Set.of("incomplete-discovery", "cut-off", "missing-node", "one-sided-cable");

    private Checker() {}

    /**
     * Checks any fabric, however faulty.
     *
     * @throws InputException if the plan is for another fabric
     */
    public static CheckResult check(Fabric fabric, CheckOptions options) {
        return check(fabric, true, options, new Findings());
    }

    /** As {@link #check(Fabric, CheckOptions)}, and with what only the file shows: its gaps and contradictions. */
    public static CheckResult check(FabricFile file, CheckOptions options) {
        Findings findings = new Findings();
        for (Notice conflict : file.conflicts()) {
            addFromFile(Problem.DUPLICATE_GUID, conflict, AddressCheck.DUPLICATE_GUID_ADVICE, findings);
        }
        for (Notice notice : file.notices()) {
            if (SIGNS_OF_A_PARTIAL_DUMP.contains(notice.code())) {
                String advice =
                        "Take the dump again, whole; a port that still does not answer has a bad cable or a hung"
                                + " node behind it. Until then, other findings may come from what the dump lacks.";
                addFromFile(Problem.INCOMPLETE_DISCOVERY, notice, advice, findings);
            }
        }
        boolean ratesAreKnown =
                file.notices().stream().noneMatch(notice -> notice.code().equals("assumed-rate"));
        return check(file.fabric(), ratesAreKnown, options, findings);
    }

    private static CheckResult check(Fabric fabric, boolean ratesAreKnown, CheckOptions options, Findings findings) {
        Optional<PlanCheck> plan = options.plan().map(cables -> PlanCheck.run(fabric, cables, findings));
        Shape shape = Shape.of(fabric);
        AddressCheck.run(fabric, findings);
        ConnectivityCheck.run(fabric, shape, findings);
        RateCheck.run(fabric, ratesAreKnown, plan.map(PlanCheck::plannedRates).orElse(Map.of()), findings);
        TreeCheck.run(fabric, shape, plan.map(PlanCheck::nodesOffPlan).orElse(Set.of()), findings);
        options.partitions().ifPresent(tables -> PartitionCheck.run(tables, findings));
        Optional<RouteFigures> routes = options.routes().map(given -> RouteCheck.run(fabric, given, findings));
        return new CheckResult(findings.worstFirst(), findings.notices(), routes, plan.map(PlanCheck::figures));
    }

    /** A reader's message is {@code file:line: what is wrong}. */
    private static void addFromFile(Problem problem, Notice notice, String advice, Findings findings) {
        String[] parts = notice.message().split(": ", 2);
        findings.add(problem, parts[0], List.of(), parts[parts.length - 1], advice);
    }
}
