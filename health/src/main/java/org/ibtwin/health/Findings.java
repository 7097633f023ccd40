package org.ibtwin.health;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.health.internal.Places;

/** Gathers what the checks find. Findings of one kind keep the order in which they came. */
final class Findings {
    private final Map<Problem, List<Finding>> byProblem = new EnumMap<>(Problem.class);
    private final List<Notice> notices = new ArrayList<>();

    void add(Problem problem, String where, List<Port> ports, String evidence, String advice) {
        byProblem
                .computeIfAbsent(problem, _ -> new ArrayList<>())
                .add(new Finding(problem.code, problem.severity, problem.summary, where, evidence, advice, ports));
    }

    void add(Problem problem, Link link, String evidence, String advice) {
        List<Port> ends = Places.ends(link);
        add(problem, Places.cable(ends.get(0), ends.get(1)), ends, evidence, advice);
    }

    void note(String code, String message) {
        note(new Notice(code, message));
    }

    void note(Notice notice) {
        notices.add(notice);
    }

    List<Finding> worstFirst() {
        return byProblem.values().stream().flatMap(List::stream).toList();
    }

    List<Notice> notices() {
        return List.copyOf(notices);
    }
}
