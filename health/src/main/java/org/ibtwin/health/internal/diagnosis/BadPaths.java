package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.WARNING;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;

/** Traces slow and failing pairs of hosts to a known fault on their way, or else to the links that they share. */
final class BadPaths {
    private static final int SHOWN = 3;

    private record Complaint(MeasuredPath path, String text, Set<Link> links) {}

    private final Evidence evidence;
    private final Suspects suspects;

    /** By test, the links that a sound measurement is sure to have crossed. */
    private final Map<String, Set<Link>> cleared = new HashMap<>();

    private final List<Complaint> open = new ArrayList<>();

    private BadPaths(Evidence evidence, Suspects suspects) {
        this.evidence = evidence;
        this.suspects = suspects;
    }

    static void fold(Evidence evidence, Forecast forecast, Suspects suspects) {
        BadPaths paths = new BadPaths(evidence, suspects);
        evidence.paths().forEach(path -> paths.sort(path, forecast));
        paths.open.forEach(complaint -> complaint.links.removeAll(paths.clearedBy(complaint.path)));
        suspects.worstFirst().stream().filter(BadPaths::slowsTraffic).forEach(paths::foldUnder);
        while (!paths.open.isEmpty()) {
            paths.accuseMostShared();
        }
    }

    private void sort(MeasuredPath path, Forecast forecast) {
        Set<Link> links = evidence.ways().among(path.ports());
        path.complaint(forecast)
                .ifPresentOrElse(
                        text -> open.add(new Complaint(path, text, links)),
                        () -> links.stream()
                                .filter(link -> isSureOf(link)
                                        && path.ports().size() == path.ends().size())
                                .forEach(clearedBy(path)::add));
    }

    private Set<Link> clearedBy(MeasuredPath path) {
        return cleared.computeIfAbsent(path.reading().test(), _ -> new HashSet<>());
    }

    private boolean isSureOf(Link link) {
        return evidence.ways().areExact() || !link.joinsSwitches();
    }

    private static boolean slowsTraffic(Suspect suspect) {
        return suspect.isFault()
                && suspect.confidence != LOW
                && (suspect.kind.isOfLink()
                        || switch (suspect.kind) {
                            case BAD_SWITCH, MISSING_NODE, SLOW_PCIE, PARTITION_VIOLATION -> true;
                            default -> false;
                        });
    }

    private void foldUnder(Suspect fault) {
        List<Complaint> hit = open.stream()
                .filter(complaint -> fault.ports.stream()
                        .anyMatch(port -> (port.isLinked() && complaint.links.contains(port.link()))
                                || complaint.path.ports().contains(port)))
                .toList();
        if (!hit.isEmpty()) {
            open.removeAll(hit);
            boolean isSure = fault.ports.stream().allMatch(port -> !port.isLinked() || isSureOf(port.link()));
            texts(hit).forEach(text -> fault.symptoms.add((isSure ? "why " : "perhaps why ") + text));
        }
    }

    private void accuseMostShared() {
        Map<Link, List<Complaint>> crossing = new LinkedHashMap<>();
        open.forEach(complaint -> complaint.links.forEach(
                link -> crossing.computeIfAbsent(link, _ -> new ArrayList<>()).add(complaint)));
        List<Complaint> most = crossing.values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of(open.getFirst()));
        List<Link> shared = crossing.keySet().stream()
                .filter(link -> most.equals(crossing.get(link)))
                .toList();
        List<Link> sure = shared.stream().filter(this::isSureOf).toList();
        open.removeAll(most);
        suspects.add(accuse(most, sure.isEmpty() ? shared : sure));
    }

    private Suspect accuse(List<Complaint> complaints, List<Link> shared) {
        boolean hasFailed = complaints.stream()
                .anyMatch(complaint -> complaint.path.reading().hasFailed());
        Kind kind = hasFailed ? Kind.FAILING_PATH : Kind.SLOW_PATH;
        boolean isTraced = shared.size() == 1 && complaints.size() > 1;
        MeasuredPath first = complaints.getFirst().path;
        Confidence confidence = isTraced ? HIGH : hasFailed || first.baseline().isPresent() ? MEDIUM : LOW;
        Verdict verdict = new Verdict(hasFailed ? ERROR : WARNING, confidence);
        List<Port> ports = shared.isEmpty()
                ? first.ports()
                : shared.stream()
                        .flatMap(link -> evidence.ends(link.a()).stream())
                        .toList();
        Suspect suspect = shared.size() == 1
                ? Suspect.at(ports, kind, verdict)
                : new Suspect(kind, verdict, "between " + first.hosts(), ports);
        texts(complaints).forEach(suspect.weighing(complaints.size())::because);
        if (isTraced) {
            suspect.because("this is the only link that all " + complaints.size() + " share");
        } else if (shared.size() > 1) {
            suspect.because("the fault may be on " + Words.some(shared));
        }
        return suspect;
    }

    private static List<String> texts(List<Complaint> complaints) {
        List<String> texts = complaints.stream().map(Complaint::text).distinct().toList();
        return texts.size() <= SHOWN + 1
                ? texts
                : Stream.concat(
                                texts.stream().limit(SHOWN),
                                Stream.of((texts.size() - SHOWN) + " more tests fared as badly"))
                        .toList();
    }
}
