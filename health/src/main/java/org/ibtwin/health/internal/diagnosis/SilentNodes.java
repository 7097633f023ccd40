package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/** Finds nodes that did not answer. Those behind a silent switch or a bad link are its symptoms. */
final class SilentNodes {
    private SilentNodes() {}

    static void fold(Evidence evidence, Suspects suspects) {
        Set<Node> silent = evidence.ports().stream()
                .filter(seen -> seen.reading().isSilent())
                .map(seen -> seen.port().node())
                .filter(node -> node.kind() != NodeKind.AGGREGATION_NODE)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Set<Node> grouped = new HashSet<>();
        silent.stream().sorted(Comparator.comparing(node -> !node.isSwitch())).forEach(node -> {
            if (grouped.add(node)) {
                report(groupFrom(node, silent, grouped), suspects);
            }
        });
    }

    /** Returns the silent nodes that hang together, with the hosts that share a switch. */
    private static List<Node> groupFrom(Node first, Set<Node> silent, Set<Node> grouped) {
        List<Node> group = new ArrayList<>(List.of(first));
        for (int next = 0; next < group.size(); next++) {
            Node node = group.get(next);
            Stream<Node> near =
                    node.isSwitch() ? neighbours(node) : neighbours(node).flatMap(SilentNodes::neighbours);
            near.filter(silent::contains).filter(grouped::add).forEach(group::add);
        }
        return group;
    }

    private static Stream<Node> neighbours(Node node) {
        return node.linkedPorts().stream().map(port -> port.peer().node());
    }

    private static void report(List<Node> group, Suspects suspects) {
        Stream<Node> onTheWay =
                group.size() == 1 ? group.stream() : Stream.concat(group.stream(), neighbours(group.getFirst()));
        Optional<Suspect> source = onTheWay.flatMap(node -> node.linkedPorts().stream())
                .flatMap(port -> suspects.faultAt(port).stream())
                .min(Suspect.WORST_FIRST);
        if (source.isPresent()) {
            source.get().symptoms.add("the silence of " + Words.some(group));
            return;
        }
        List<Port> ports = group.stream().map(node -> node.ports().getFirst()).toList();
        Suspect suspect = new Suspect(Kind.NO_ANSWER, Verdict.warning(MEDIUM), Words.some(group), ports)
                .weighing(group.size())
                .because("asked for counters, " + Listing.count(group.size(), "node") + " gave no answer");
        if (group.size() > 1) {
            Node first = group.getFirst();
            suspect.because("they hang together, at "
                    + (first.isSwitch() ? first : neighbours(first).toList().getFirst()));
        }
        suspects.add(suspect);
    }
}
