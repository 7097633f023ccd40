package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.INFO;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Severity;

/** A cause in the making. Detectors give it evidence, and folding gives it symptoms. */
final class Suspect {
    static final Comparator<Suspect> WORST_FIRST = Comparator.<Suspect, Severity>comparing(each -> each.severity)
            .thenComparing(each -> each.confidence)
            .thenComparing(each -> each.kind)
            .thenComparingDouble(each -> -each.weight);

    final Kind kind;
    final Severity severity;
    final Confidence confidence;
    final String where;
    final List<Port> ports;
    final List<String> evidence = new ArrayList<>();
    final List<String> symptoms = new ArrayList<>();
    final List<String> steps = new ArrayList<>();
    String code;
    String summary;

    /** Orders suspects of one kind, the greatest first. */
    double weight;

    Suspect(Kind kind, Verdict verdict, String where, List<Port> ports) {
        this.kind = kind;
        this.severity = verdict.severity();
        this.confidence = verdict.confidence();
        this.where = where;
        this.ports = ports;
        this.code = kind.code;
        this.summary = kind.summary;
        steps.add(kind.step);
    }

    /** Suspects a port, or the cable between two. */
    static Suspect at(List<Port> ends, Kind kind, Verdict verdict) {
        return new Suspect(kind, verdict, Words.place(ends), ends);
    }

    /** Suspects a node as a whole. */
    static Suspect of(Node node, Kind kind, Verdict verdict) {
        return new Suspect(kind, verdict, node.name(), node.isSwitch() ? List.of(node.port(0)) : node.ports());
    }

    Suspect because(String seen) {
        if (!evidence.contains(seen)) {
            evidence.add(seen);
        }
        return this;
    }

    Suspect weighing(double amount) {
        weight = amount;
        return this;
    }

    Suspect saying(String otherSummary) {
        summary = otherSummary;
        return this;
    }

    Suspect advising(String otherStep) {
        steps.set(0, otherStep);
        return this;
    }

    /** Takes over what another detector saw at the same place. */
    void absorb(Suspect other) {
        other.evidence.forEach(this::because);
        symptoms.addAll(other.symptoms);
    }

    boolean isFault() {
        return severity != INFO;
    }
}
