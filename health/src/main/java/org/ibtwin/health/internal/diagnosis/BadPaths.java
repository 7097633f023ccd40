package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.fabric.Severity.WARNING;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;

/** Traces slow and failing pairs of hosts to a known fault on their way, or else to the links that they share. */
final class BadPaths {
    private static final int SHOWN = 3;

    /** With fewer results of one test, nothing says which of them are the usual ones. */
    private static final int FEWEST_ALIKE = 4;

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
        evidence.paths().stream()
                .collect(Collectors.groupingBy(BadPaths::kindOfTest, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> {
                    OptionalDouble usual = medianGbps(alike);
                    alike.forEach(path -> paths.sort(path, forecast, usual));
                });
        paths.open.forEach(complaint -> complaint.links.removeAll(paths.clearedBy(complaint.path)));
        suspects.worstFirst().stream().filter(BadPaths::slowsTraffic).forEach(paths::foldUnder);
        while (!paths.open.isEmpty()) {
            paths.accuseMostShared();
        }
    }

    private static Object kindOfTest(MeasuredPath path) {
        return List.of(
                path.reading().test(), path.reading().bytes(), path.machines().size());
    }

    private static OptionalDouble medianGbps(List<MeasuredPath> alike) {
        double[] gbps = alike.stream()
                .flatMapToDouble(path -> path.reading().gbps().stream())
                .sorted()
                .toArray();
        return gbps.length < FEWEST_ALIKE ? OptionalDouble.empty() : OptionalDouble.of(gbps[gbps.length / 2]);
    }

    private void sort(MeasuredPath path, Forecast forecast, OptionalDouble usualGbps) {
        Set<Link> links = evidence.ways().among(path.ports());
        path.complaint(forecast, usualGbps)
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

    /** A host that has crashed, or that a log names only by its address, is shared where no link is. */
    private void accuseMostShared() {
        List<Complaint> byLink = mostSharing(Complaint::links);
        List<Complaint> byMachine = mostSharing(complaint -> complaint.path.machines());
        List<Complaint> most = byMachine.size() > byLink.size() ? byMachine : byLink;
        List<Link> shared = common(most, Complaint::links);
        List<Link> sure = shared.stream().filter(this::isSureOf).toList();
        open.removeAll(most);
        suspects.add(accuse(most, sure.isEmpty() ? shared : sure));
    }

    private <T> List<Complaint> mostSharing(Function<Complaint, Collection<T>> parts) {
        Map<T, List<Complaint>> byPart = new LinkedHashMap<>();
        open.forEach(complaint -> parts.apply(complaint)
                .forEach(part ->
                        byPart.computeIfAbsent(part, _ -> new ArrayList<>()).add(complaint)));
        return byPart.values().stream().max(Comparator.comparingInt(List::size)).orElse(List.of(open.getFirst()));
    }

    private static <T> List<T> common(List<Complaint> complaints, Function<Complaint, Collection<T>> parts) {
        return parts.apply(complaints.getFirst()).stream()
                .filter(part -> complaints.stream()
                        .allMatch(complaint -> parts.apply(complaint).contains(part)))
                .toList();
    }

    private Suspect accuse(List<Complaint> complaints, List<Link> shared) {
        boolean hasFailed = complaints.stream()
                .anyMatch(complaint -> complaint.path.reading().hasFailed());
        MeasuredPath first = complaints.getFirst().path;
        List<String> machines = common(complaints, complaint -> complaint.path.machines());
        boolean isOfLink = complaints.size() > 1 && shared.size() == 1;
        boolean isOfMachine = complaints.size() > 1 && !isOfLink && machines.size() == 1;
        Confidence confidence =
                isOfLink ? HIGH : isOfMachine || hasFailed || first.baseline().isPresent() ? MEDIUM : LOW;
        List<Port> ports = shared.isEmpty()
                ? first.ports()
                : shared.stream()
                        .flatMap(link -> evidence.ends(link.a()).stream())
                        .toList();
        Suspect suspect = new Suspect(
                hasFailed ? Kind.FAILING_PATH : Kind.SLOW_PATH,
                new Verdict(hasFailed ? ERROR : WARNING, confidence),
                isOfLink ? Words.place(ports) : isOfMachine ? machines.getFirst() : "between " + first.hosts(),
                ports);
        texts(complaints).forEach(suspect.weighing(complaints.size())::because);
        if (isOfLink || isOfMachine) {
            suspect.because(
                    "this is the only " + (isOfLink ? "link" : "host") + " that these " + complaints.size() + " share");
        }
        if (!isOfLink && !shared.isEmpty()) {
            suspect.because("the fault may be on " + Words.some(shared) + (first.isPlaced() ? "" : ", or further on"));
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
