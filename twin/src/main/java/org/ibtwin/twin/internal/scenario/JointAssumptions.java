package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibtwin.sim.Assumption;

/** Makes one list of what several workloads assumed. */
final class JointAssumptions {
    private JointAssumptions() {}

    /** Rows of one setting stand together, and one that does not hold for all workloads names its own. */
    static List<Assumption> of(List<ActivityResult> results) {
        Map<Assumption, List<String>> holders = new LinkedHashMap<>();
        for (ActivityResult result : results) {
            result.job().simulation().assumptions().stream()
                    .distinct()
                    .forEach(row -> holders.computeIfAbsent(row, _ -> new ArrayList<>())
                            .add(result.activity().name()));
        }
        return holders.entrySet().stream()
                .map(row ->
                        row.getValue().size() == results.size() ? row.getKey() : naming(row.getKey(), row.getValue()))
                .collect(Collectors.groupingBy(Assumption::setting, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private static Assumption naming(Assumption row, List<String> workloads) {
        return new Assumption(
                row.setting(), row.value(), "for " + String.join(", ", workloads) + ": " + row.source(), row.items());
    }
}
