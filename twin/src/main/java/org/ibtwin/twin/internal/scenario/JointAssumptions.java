package org.ibtwin.twin.internal.scenario;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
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
        AssumptionRows rows = new AssumptionRows();
        Map<Assumption, List<String>> holders = new HashMap<>();
        for (ActivityResult result : results) {
            List<Assumption> own = result.job().simulation().assumptions();
            own.forEach(rows::add);
            own.stream()
                    .map(AssumptionRows::textOf)
                    .distinct()
                    .forEach(text -> holders.computeIfAbsent(text, _ -> new ArrayList<>())
                            .add(result.activity().name()));
        }
        return rows.toList().stream()
                .map(row -> {
                    List<String> names = requireNonNull(holders.get(AssumptionRows.textOf(row)));
                    return names.size() == results.size() ? row : naming(row, names);
                })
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
