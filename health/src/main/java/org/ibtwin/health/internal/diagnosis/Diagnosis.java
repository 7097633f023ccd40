package org.ibtwin.health.internal.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Severity;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.health.internal.history.Acknowledgement;

/**
 * What is wrong with a fabric, by what was seen of it.
 *
 * @param causes worst first
 * @param acknowledged those that somebody knows of, which count for nothing until their date
 * @param offPath how many errors and warnings were left out, since they lie off the paths that were asked about
 * @param basis what the evidence was, in a sentence
 * @param hints what more would sharpen the answer
 */
public record Diagnosis(List<Cause> causes, List<Known> acknowledged, int offPath, String basis, List<String> hints) {
    /** A cause, and the word that it is known. */
    public record Known(Cause cause, Acknowledgement acknowledgement) {}

    public Diagnosis {
        causes = List.copyOf(causes);
        acknowledged = List.copyOf(acknowledged);
        hints = List.copyOf(hints);
    }

    /**
     * Finds and ranks the causes.
     *
     * @throws InputException if the options name an unknown host
     */
    public static Diagnosis of(Evidence evidence, DiagnosisOptions options) {
        Optional<JobPaths> job = options.hosts.map(hosts -> new JobPaths(evidence, hosts));
        Map<Boolean, List<Suspect>> byPath = examine(evidence, options.forecast).worstFirst().stream()
                .collect(Collectors.partitioningBy(
                        suspect -> job.isEmpty() || job.get().meet(suspect)));
        return new Diagnosis(
                Advice.on(byPath.getOrDefault(true, List.of()), evidence),
                List.of(),
                (int) byPath.getOrDefault(false, List.of()).stream()
                        .filter(Suspect::isFault)
                        .count(),
                Coverage.basis(evidence),
                Coverage.hints(evidence, job.isPresent()));
    }

    /** Faults of links come first, since what follows looks for its source among them. */
    private static Suspects examine(Evidence evidence, Forecast forecast) {
        Suspects suspects = new Suspects();
        BadCables.find(evidence, suspects);
        WorseningLinks.find(evidence, suspects);
        LinkDrops.find(evidence, suspects);
        SlowLinks.find(evidence, suspects);
        LostLinks.find(evidence, suspects);
        Checked.find(evidence, suspects);
        Modules.find(evidence, suspects);
        SlowSlots.find(evidence, suspects);
        PartitionViolations.find(evidence, suspects);
        Managers.find(evidence, suspects);
        MixedFirmware.find(evidence, suspects);

        BadSwitches.fold(evidence, suspects);
        PassedErrors.fold(evidence, suspects);
        Congestion.fold(evidence, suspects);
        SilentNodes.fold(evidence, suspects);
        BadPaths.fold(evidence, forecast, suspects);
        OldErrors.find(evidence, suspects);
        return suspects;
    }

    /** Sets aside the causes that somebody knows of. */
    public Diagnosis acknowledging(List<Acknowledgement> words) {
        List<Cause> open = new ArrayList<>();
        List<Known> known = new ArrayList<>(acknowledged);
        for (Cause cause : causes) {
            words.stream()
                    .filter(word -> word.covers(cause.finding()))
                    .findFirst()
                    .ifPresentOrElse(word -> known.add(new Known(cause, word)), () -> open.add(cause));
        }
        return new Diagnosis(open, known, offPath, basis, hints);
    }

    /** Their ports may be of the fabric, of its baseline or of neither, so that their indexes mean nothing. */
    public List<Finding> findings() {
        return causes.stream().map(Cause::finding).toList();
    }

    /** Returns the findings with the ports of one fabric, and without those that it lacks. */
    public List<Finding> findingsIn(Fabric fabric) {
        Places places = new Places(fabric);
        return causes.stream()
                .map(cause -> cause.findingAt(cause.ports().stream()
                        .flatMap(port -> Evidence.has(fabric, port.node())
                                ? Stream.of(port)
                                : places.find(PortRef.of(port)).stream())
                        .toList()))
                .toList();
    }

    public long count(Severity severity) {
        return causes.stream().filter(cause -> cause.severity() == severity).count();
    }
}
