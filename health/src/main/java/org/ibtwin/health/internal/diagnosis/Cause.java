package org.ibtwin.health.internal.diagnosis;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Severity;

/**
 * One thing that is wrong, with all that follows from it. The texts may hold node descriptions, which any host can set.
 *
 * @param ports the ports concerned; of a cable, the end on a switch first
 * @param evidence what was seen at this place
 * @param symptoms what was seen elsewhere, and is put down to this
 * @param steps what to do, in sentences
 */
public record Cause(
        String code,
        Severity severity,
        Confidence confidence,
        String summary,
        String where,
        List<Port> ports,
        List<String> evidence,
        List<String> symptoms,
        List<String> steps,
        List<Command> commands) {
    public Cause {
        ports = List.copyOf(ports);
        evidence = List.copyOf(evidence);
        symptoms = List.copyOf(symptoms);
        steps = List.copyOf(steps);
        commands = List.copyOf(commands);
    }

    public Finding finding() {
        return findingAt(ports);
    }

    Finding findingAt(List<Port> places) {
        String seen = Stream.concat(evidence.stream(), symptoms.stream().map(symptom -> "it explains " + symptom))
                .collect(Collectors.joining("; "));
        String advice = Stream.concat(steps.stream(), commands.stream().map(Command::toString))
                .collect(Collectors.joining(" "));
        return new Finding(code, severity, summary, where, seen, advice, places);
    }

    /** Tells whether the link is up only some of the time. */
    public boolean isFlapping() {
        return code.equals(Kind.FLAPPING_LINK.code);
    }

    public boolean isDegraded() {
        return code.equals(Kind.DEGRADED_LINK.code);
    }

    /** Tells whether it lies in one cable, whose two ends are its ports. */
    public boolean isOfCable() {
        return ports.size() == 2
                && Stream.of(Kind.values()).anyMatch(kind -> kind.isOfLink() && kind.code.equals(code));
    }
}
