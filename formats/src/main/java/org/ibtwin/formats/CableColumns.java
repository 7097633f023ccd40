package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which column of a cable list holds what, as its heading row tells. A column that is not there is {@link #NONE}. */
record CableColumns(Side from, Side to, int rate) {
    static final int NONE = -1;
    static final CableColumns WITHOUT_HEADING =
            new CableColumns(new Side(0, NONE, 1, NONE), new Side(2, NONE, 3, NONE), NONE);

    private static final Side ABSENT = new Side(NONE, NONE, NONE, NONE);
    private static final Set<String> SIDES = words("from to source src destination dest dst target start end local"
            + " remote peer neighbor neighbour near far left right a b z 1 2");
    private static final Set<String> NODES = words("node device dev switch sw host server system leaf spine");
    private static final Set<String> PORTS = words("port interface");
    private static final Set<String> ADAPTERS = words("hca adapter nic");
    private static final Set<String> GUIDS = words("guid");
    private static final Set<String> RATES = words("rate speed");
    private static final Set<String> FILLERS = words("name description desc number num nr no side link ib fields");
    private static final List<String> LONGEST_FIRST = Stream.of(SIDES, NODES, PORTS, ADAPTERS, GUIDS, RATES, FILLERS)
            .flatMap(Set::stream)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList();

    /** The columns of one end. */
    record Side(int node, int adapter, int port, int guid) {}

    private enum Role {
        NODE,
        ADAPTER,
        PORT,
        GUID,
        RATE,
        OTHER
    }

    private record Heading(int column, Set<String> words) {
        /** Spells a heading in known words, whatever its case and spacing. Any other word makes it unknown. */
        static Heading of(int column, String text) {
            String letters = text.toLowerCase(Locale.ROOT).replaceAll("\\(.{2,}\\)|[^\\p{L}\\d]", "");
            Set<String> words = new HashSet<>();
            for (int at = 0; at < letters.length(); ) {
                String rest = letters.substring(at);
                Optional<String> word =
                        LONGEST_FIRST.stream().filter(rest::startsWith).findFirst();
                if (word.isEmpty()) {
                    return new Heading(column, Set.of());
                }
                words.add(word.get());
                at += word.get().length();
            }
            return new Heading(column, words);
        }

        Role role() {
            if (has(RATES)) {
                return Role.RATE;
            } else if (has(GUIDS)) {
                return Role.GUID;
            } else if (has(PORTS)) {
                return Role.PORT;
            } else if (has(ADAPTERS)) {
                return Role.ADAPTER;
            }
            return has(NODES) || has(SIDES) ? Role.NODE : Role.OTHER;
        }

        boolean has(Set<String> any) {
            return !Collections.disjoint(words, any);
        }

        /** Tells whether it shares a word with one node column that the other lacks, as "Src Port" and "Src". */
        boolean echoes(Heading node, Heading otherNode) {
            return words.stream()
                    .anyMatch(word ->
                            !FILLERS.contains(word) && node.words.contains(word) && !otherNode.words.contains(word));
        }
    }

    /** Returns nothing unless the row names exactly two nodes, and it is clear which the other columns go with. */
    static Optional<CableColumns> of(List<String> row) {
        List<Heading> headings = headings(row);
        List<Heading> nodes = nodeColumns(headings);
        if (nodes.size() != 2 || withRole(headings, Role.PORT).size() > 2) {
            return Optional.empty();
        }
        return Optional.of(new CableColumns(
                side(headings, nodes.get(0), nodes.get(1)),
                side(headings, nodes.get(1), nodes.get(0)),
                first(headings, Role.RATE)));
    }

    /** Returns nothing unless the row names exactly one node, and no column is of another end. */
    static Optional<CableColumns> ofOneEnd(List<String> row) {
        List<Heading> headings = headings(row);
        List<Heading> nodes = nodeColumns(headings);
        List<List<Heading>> byRole = Stream.of(Role.NODE, Role.ADAPTER, Role.PORT, Role.GUID)
                .map(role -> withRole(headings, role))
                .toList();
        long sides = byRole.stream()
                .flatMap(List::stream)
                .map(heading -> heading.words().stream().filter(SIDES::contains).collect(Collectors.toSet()))
                .filter(words -> !words.isEmpty())
                .distinct()
                .count();
        if (nodes.size() != 1 || sides > 1 || byRole.stream().anyMatch(columns -> columns.size() > 1)) {
            return Optional.empty();
        }
        Side side = new Side(
                nodes.getFirst().column(),
                first(headings, Role.ADAPTER),
                first(headings, Role.PORT),
                first(headings, Role.GUID));
        return Optional.of(new CableColumns(side, ABSENT, first(headings, Role.RATE)));
    }

    boolean reads(int column) {
        return column == rate
                || Stream.of(from, to)
                        .anyMatch(side -> List.of(side.node, side.adapter, side.port, side.guid)
                                .contains(column));
    }

    boolean hasPorts() {
        return from.port() != NONE || to.port() != NONE;
    }

    /** A row with a bare number is no heading. */
    private static List<Heading> headings(List<String> row) {
        List<Heading> headings = new ArrayList<>();
        if (row.stream().noneMatch(cell -> cell.matches("\\d+"))) {
            row.forEach(text -> headings.add(Heading.of(headings.size(), text)));
        }
        return headings;
    }

    private static int first(List<Heading> headings, Role role) {
        List<Heading> found = withRole(headings, role);
        return found.isEmpty() ? NONE : found.getFirst().column();
    }

    /** Where nodes have no names, their GUIDs serve. */
    private static List<Heading> nodeColumns(List<Heading> headings) {
        List<Heading> nodes = withRole(headings, Role.NODE);
        if (nodes.isEmpty()) {
            return withRole(headings, Role.GUID);
        }
        return nodes.size() > 2 ? nodes.stream().filter(node -> node.has(SIDES)).toList() : nodes;
    }

    private static Side side(List<Heading> headings, Heading node, Heading otherNode) {
        return new Side(
                node.column(),
                columnFor(node, otherNode, withRole(headings, Role.ADAPTER)),
                columnFor(node, otherNode, withRole(headings, Role.PORT)),
                columnFor(node, otherNode, withRole(headings, Role.GUID)));
    }

    /** Goes by the headings' words, and where those do not tell, by the columns' order. */
    private static int columnFor(Heading node, Heading otherNode, List<Heading> candidates) {
        List<Heading> open = new ArrayList<>();
        for (Heading candidate : candidates) {
            boolean ours = candidate.echoes(node, otherNode);
            if (ours == candidate.echoes(otherNode, node)) {
                open.add(candidate);
            } else if (ours) {
                return candidate.column();
            }
        }
        if (open.isEmpty()) {
            return NONE;
        }
        boolean isFirst = node.column() < otherNode.column();
        if (candidates.size() > 1) {
            return (isFirst ? open.getFirst() : open.getLast()).column();
        }
        int only = open.getFirst().column();
        return isFirst == (only < Math.max(node.column(), otherNode.column())) ? only : NONE;
    }

    private static List<Heading> withRole(List<Heading> headings, Role role) {
        return headings.stream().filter(heading -> heading.role() == role).toList();
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
