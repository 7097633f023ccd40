package org.ibtwin.twin;

import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Notice;
import org.ibtwin.workload.StreamResult;

/**
 * What a run of a scenario observed.
 *
 * @param failures each expectation that does not hold, in words and with what was observed
 * @param workloads by name, in the file's order
 * @param slowdowns for each of several jobs, how many times as long it takes as alone, if it completes both ways
 * @param streams by name, in the file's order
 */
public record ScenarioResult(
        List<String> failures,
        Map<String, JobResult> workloads,
        Map<String, Double> slowdowns,
        Map<String, StreamResult> streams,
        List<Notice> notices) {
    public boolean hasPassed() {
        return failures.isEmpty();
    }
}
