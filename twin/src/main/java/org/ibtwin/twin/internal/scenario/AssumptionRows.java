package org.ibtwin.twin.internal.scenario;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.sim.Assumption;

/** Makes one row of assumptions that read alike, with the items of them all. */
public final class AssumptionRows {
    private final Map<Assumption, Set<String>> itemsByText = new LinkedHashMap<>();

    public void add(Assumption row) {
        itemsByText.computeIfAbsent(textOf(row), _ -> new LinkedHashSet<>()).addAll(row.items());
    }

    public List<Assumption> toList() {
        return itemsByText.entrySet().stream()
                .map(row -> new Assumption(
                        row.getKey().setting(),
                        row.getKey().value(),
                        row.getKey().source(),
                        List.copyOf(row.getValue())))
                .toList();
    }

    static Assumption textOf(Assumption row) {
        return new Assumption(row.setting(), row.value(), row.source());
    }
}
