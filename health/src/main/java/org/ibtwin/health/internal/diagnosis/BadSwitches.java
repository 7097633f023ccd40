package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.LOW;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/** Folds the bad links of a switch or a director's board into one cause, where chance would not put so many there. */
final class BadSwitches {
    private static final int FEWEST_LINKS = 4;

    /** Over the number that the median switch has. */
    private static final int TIMES_THE_USUAL = 4;

    private BadSwitches() {}

    static void fold(Evidence evidence, Suspects suspects) {
        List<Suspect> bad = suspects.worstFirst().stream()
                .filter(BadSwitches::pointsAtHardware)
                .toList();
        Map<Node, List<Suspect>> bySwitch = new LinkedHashMap<>();
        bad.forEach(link -> link.ports.stream()
                .map(Port::node)
                .filter(Node::isSwitch)
                .distinct()
                .forEach(node ->
                        bySwitch.computeIfAbsent(node, _ -> new ArrayList<>()).add(link)));

        Set<Suspect> folded = new HashSet<>();
        bySwitch.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue().size()))
                .forEach(entry -> {
                    List<Suspect> here = entry.getValue().stream()
                            .filter(link -> !folded.contains(link))
                            .toList();
                    if (here.size() >= FEWEST_LINKS
                            && here.size() >= TIMES_THE_USUAL * usual(evidence, bySwitch, here)
                            && here.stream()
                                            .filter(link -> link.confidence != LOW)
                                            .count()
                                    > 1) {
                        folded.addAll(here);
                        accuse(entry.getKey(), here, bad.size(), suspects);
                    }
                });
    }

    /** Returns how many bad links the median switch has, apart from these. */
    private static long usual(Evidence evidence, Map<Node, List<Suspect>> bySwitch, List<Suspect> these) {
        long[] counts = evidence.knownNodes().switches().stream()
                .mapToLong(node -> bySwitch.getOrDefault(node, List.of()).stream()
                        .filter(link -> !these.contains(link))
                        .count())
                .sorted()
                .toArray();
        return counts.length == 0 ? 0 : counts[(counts.length - 1) / 2];
    }

    /** Links that are slow by design, or whose hosts are off, also come in groups. */
    private static boolean pointsAtHardware(Suspect link) {
        return link.kind.isOfLink()
                && link.isFault()
                && switch (link.kind) {
                    case MISSING_LINK, DEGRADED_LINK -> link.severity == ERROR && link.confidence == HIGH;
                    default -> true;
                };
    }

    private static void accuse(Node node, List<Suspect> links, int inFabric, Suspects suspects) {
        Suspect worst = links.getFirst();
        List<Port> ports = Stream.concat(Stream.of(node.port(0)), links.stream().flatMap(link -> link.ports.stream()))
                .toList();
        Suspect suspect = new Suspect(
                        Kind.BAD_SWITCH, new Verdict(worst.severity, worst.confidence), node.name(), ports)
                .weighing(links.size())
                .because("it has " + links.size() + " of the " + Listing.count(inFabric, "bad link")
                        + " that were found");
        if (links.stream().map(link -> farNodes(link, node)).distinct().count() == 1) {
            farNodes(worst, node)
                    .forEach(far -> suspect.because("all lead to " + far + ", which is as likely the cause"));
        }
        links.forEach(link -> suspect.symptoms.add(link.code + " at " + link.where + ": " + link.evidence.getFirst()));
        suspects.add(suspect);
        links.forEach(link -> link.ports.forEach(end -> suspects.blame(suspect, end)));
    }

    private static List<Node> farNodes(Suspect link, Node near) {
        return link.ports.stream()
                .map(Port::node)
                .filter(node -> !node.equals(near))
                .toList();
    }
}
