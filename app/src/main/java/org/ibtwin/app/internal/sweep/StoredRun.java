package org.ibtwin.app.internal.sweep;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.Assumption;
import org.ibtwin.twin.internal.scenario.Figure;
import org.ibtwin.twin.internal.scenario.Value;
import org.ibtwin.twin.internal.sweep.RunResult;

/** A run's result as its file has it. Figures are in the units of their scales, so that nothing is rounded. */
record StoredRun(
        String status,
        Map<String, Double> figures,
        List<String> problems,
        List<Remark> notices,
        List<Assumed> assumptions) {
    record Remark(String code, String message, boolean warning, List<String> items) {}

    record Assumed(String setting, String value, String source, List<String> items) {}

    static StoredRun of(RunResult result) {
        Map<String, Double> figures = new TreeMap<>();
        result.figures().forEach((figure, value) -> figures.put(figure.toString(), value));
        return new StoredRun(
                result.status().toString(),
                figures,
                result.problems(),
                result.notices().stream()
                        .map(each -> new Remark(each.code(), each.message(), each.isWarning(), each.items()))
                        .toList(),
                result.assumptions().stream()
                        .map(each -> new Assumed(each.setting(), each.value(), each.source(), each.items()))
                        .toList());
    }

    /** Takes the way to read a figure's name, which many runs can share. */
    RunResult toResult(Function<String, Figure> named) {
        return new RunResult(
                Value.oneOf(status, "status", List.of(RunResult.Status.values())),
                figures.entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(each -> named.apply(each.getKey()), Map.Entry::getValue)),
                List.copyOf(problems),
                notices.stream()
                        .map(each -> new Notice(each.code, each.message, each.warning, each.items))
                        .toList(),
                assumptions.stream()
                        .map(each -> new Assumption(each.setting, each.value, each.source, each.items))
                        .toList());
    }
}
