package org.ibtwin.health.internal.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.observed.NodeReading;

/** Says what a diagnosis rests on, and what more would sharpen it. */
final class Coverage {
    private Coverage() {}

    static String basis(Evidence evidence) {
        List<String> parts = new ArrayList<>();
        evidence.fabric()
                .ifPresent(fabric -> parts.add(
                        "the cabling of " + Listing.count(fabric.links().size(), "link")));
        if (evidence.ways().areExact()) {
            parts.add("its tables");
        }
        if (evidence.baseline().isPresent()) {
            parts.add("a baseline");
        }
        long watched = count(evidence, PortEvidence::isWatched);
        long counted = count(evidence, Coverage::hasCounters);
        if (watched > 0) {
            parts.add("the rise of the counters of " + Listing.count(watched, "port") + period(evidence));
        }
        if (counted > watched) {
            parts.add("one reading of the counters of " + Listing.count(counted - watched, "port"));
        }
        add(parts, counted > 0 ? 0 : evidence.ports().size(), "the state of ", "port");
        add(parts, count(evidence, seen -> seen.reading().cable().isPresent()), "", "module");
        add(
                parts,
                evidence.nodes().values().stream().filter(Coverage::tellsState).count(),
                "the state of ",
                "device");
        add(parts, evidence.paths().size(), "", "measured path");
        add(parts, evidence.managers().size(), "", "subnet manager");
        return parts.isEmpty() ? "a report with no errors in it" : String.join(", ", parts);
    }

    static List<String> hints(Evidence evidence, boolean isOfJob) {
        List<String> hints = new ArrayList<>();
        if (evidence.fabric().isEmpty()) {
            hints.add("the cabling, to name both ends of each cable: ibnetdiscover > fabric.txt");
        }
        if (count(evidence, seen -> seen.knows(PortCounter.RCV_ERRORS) || seen.knows(PortCounter.SYMBOL_ERRORS)) == 0) {
            hints.add("the error counters, to find bad cables: ibqueryerrors --data > errors.txt");
        } else if (count(evidence, PortEvidence::isWatched) == 0) {
            hints.add("a second reading some minutes later, to tell live errors from old ones");
        }
        if (evidence.fabric().isPresent() && evidence.baseline().isEmpty()) {
            hints.add("a baseline, such as an earlier dump, to find the links that are gone");
        }
        if (evidence.fabric().isPresent()
                && !evidence.ways().areExact()
                && (isOfJob || !evidence.paths().isEmpty())) {
            hints.add(
                    "the tables (--tables, from dump_fts), since without them any shortest path may be the one taken");
        }
        if (evidence.fabric().isPresent()
                && evidence.paths().stream().anyMatch(path -> path.reading().hasFailed() && !path.isPlaced())) {
            hints.add("the logs of all ranks with NCCL_DEBUG=INFO, to turn peers' addresses into hosts");
        }
        if (evidence.paths().stream()
                .anyMatch(path -> !path.reading().hasFailed() && path.baseline().isEmpty())) {
            hints.add("an earlier result of each benchmark, to hold it against");
        }
        return hints;
    }

    private static String period(Evidence evidence) {
        return evidence.ports().stream()
                .flatMap(seen -> seen.rise().stream())
                .filter(Rise::isTimed)
                .max(Comparator.comparingDouble(rise -> rise.seconds().orElseThrow()))
                .map(rise -> " " + evidence.between(rise.since(), rise.until()))
                .orElse(" over an unknown time");
    }

    private static void add(List<String> parts, long count, String before, String noun) {
        if (count > 0) {
            parts.add(before + Listing.count(count, noun));
        }
    }

    private static boolean tellsState(NodeReading node) {
        return !node.firmware().isEmpty()
                || node.celsius().isPresent()
                || node.pcie().isPresent();
    }

    private static boolean hasCounters(PortEvidence seen) {
        return seen.isWatched() || !seen.reading().counters().isEmpty();
    }

    private static long count(Evidence evidence, Predicate<PortEvidence> which) {
        return evidence.ports().stream().filter(which).count();
    }
}
