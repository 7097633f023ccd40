package org.ibtwin.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibtwin.fabric.Notice;
import org.ibtwin.twin.JobResult;

/** Sorts the flow engine's errors by the note that each run drew, to show whether a run without one can be trusted. */
final class ErrorsByNote {
    private static final List<String> CODES = List.of("flow-engine-contention", "time-by-chance");

    private final Map<String, List<Double>> percentsByNote = new TreeMap<>();

    void add(JobResult flows, double percentOff) {
        List<String> drawn = flows.notices().stream().map(Notice::code).toList();
        String note = CODES.stream()
                .filter(drawn::contains)
                .map(code -> "`" + code + "`")
                .findFirst()
                .orElse("Neither");
        percentsByNote.computeIfAbsent(note, _ -> new ArrayList<>()).add(percentOff);
    }

    void print() {
        System.out.println("\n| Note | Runs | Errors | Over 10% |\n|---|--:|--:|--:|");
        percentsByNote.forEach((note, percents) -> System.out.printf("| %s | %s |%n", note, cells(percents)));
    }

    /** Gives the number of runs, the range of their errors, and how many miss. */
    static String cells(List<Double> percents) {
        String range = percents.isEmpty()
                ? ""
                : CollectiveErrors.range(
                        percents.stream().mapToDouble(each -> each).summaryStatistics());
        return percents.size() + " | " + range + " | "
                + percents.stream().filter(CollectiveErrors::isMiss).count();
    }
}
