package org.ibtwin.twin.internal.scenario;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.CongestionTree;
import org.ibtwin.sim.internal.engine.TreeRecord;
import org.ibtwin.workload.StreamResult;

/**
 * What one run of a {@link Scenario} observed.
 *
 * @param endPs when the last workload had ended
 * @param unmetFaults those that were due only after the end
 * @param checks the stated expectations, and then those that go without saying
 */
public record Outcome(
        long endPs,
        List<ActivityResult> activities,
        List<Event> timeline,
        List<Fault> unmetFaults,
        List<Expectation.Check> checks,
        List<Assumption> assumptions,
        List<Notice> notices) {
    public Outcome {
        activities = List.copyOf(activities);
        timeline = List.copyOf(timeline);
        unmetFaults = List.copyOf(unmetFaults);
        checks = List.copyOf(checks);
        assumptions = List.copyOf(assumptions);
        notices = List.copyOf(notices);
    }

    Outcome judged(List<ActivityResult> results, List<Expectation> expectations) {
        return new Outcome(
                endPs,
                results,
                timeline,
                unmetFaults,
                Expectation.checkAll(expectations, results),
                assumptions,
                notices);
    }

    public boolean hasPassed() {
        return checks.stream().allMatch(Expectation.Check::holds);
    }

    /** For studies, whose one list of expectations also meets runs with no fault. Those lack some figures. */
    public List<Expectation.Check> brokenChecks(boolean hasFault) {
        return checks.stream()
                .filter(check -> !check.holds() && (hasFault || check.observed().isPresent()))
                .toList();
    }

    public List<StreamResult> streams() {
        return activities.stream().flatMap(result -> result.streams().stream()).toList();
    }

    /** Returns those that any workload saw, each once. */
    public List<CongestionTree> congestionTrees() {
        TreeRecord all = new TreeRecord();
        activities.forEach(result -> all.add(result.job().simulation().congestionTrees()));
        return all.trees(0);
    }

    /** Counts those of all workloads, with ACKs, heartbeats and each try that was lost again. */
    public long lostPackets() {
        return activities.getFirst().job().simulation().discardedPackets();
    }

    /** Returns the time from the start of the first workload until the last was complete. */
    public long completionPs() {
        long firstPs = Long.MAX_VALUE;
        long lastPs = 0;
        for (ActivityResult result : activities) {
            firstPs = Math.min(firstPs, result.activity().startPs());
            lastPs = Math.max(lastPs, result.activity().startPs() + result.job().completionPs());
        }
        return lastPs - firstPs;
    }
}
