package org.ibtwin.formats;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.OtherLines;
import org.ibtwin.formats.internal.TextInput;
import org.jspecify.annotations.Nullable;

/** What a dump holds beside its data: where discovery started, where it failed, and lines that nobody can read. */
final class DiscoveryLog {
    private final TextInput input;
    private String origin = "";
    private @Nullable InputException firstStranger;

    /** By directed route or, where a message names none, by its text. Tools repeat themselves as they retry. */
    private final Map<String, Failure> failures = new LinkedHashMap<>();

    /** @param route the ports by which a query left each node, as in {@code 0,1,17}, or "" */
    private record Failure(int line, String route, String excerpt) {}

    private static final class Routes {
        static final Pattern IN_MESSAGE = Pattern.compile("DR path (?:slid \\d+; dlid \\d+; )?(0(?:,\\d{1,3}){0,64})");
    }

    DiscoveryLog(TextInput input) {
        this.input = input;
    }

    void readComment(LineCursor comment) {
        if (comment.take("Initiated from node")) {
            origin = "0x" + comment.word();
        }
    }

    void readOtherLine() {
        String line = input.line();
        if (OtherLines.isHarmless(line)) {
            return;
        }
        if (OtherLines.isFailure(line)) {
            Matcher path = Routes.IN_MESSAGE.matcher(line);
            Failure failure = new Failure(input.lineNumber(), path.find() ? path.group(1) : "", input.excerpt());
            if (failures.size() < Limits.MAX_NODES) {
                failures.putIfAbsent(failure.route().isEmpty() ? line : failure.route(), failure);
            }
            return;
        }
        OtherLines.noteUnreadable(input);
        if (firstStranger == null) {
            firstStranger = unknownFormat(input.lineNumber(), "'" + input.excerpt() + "' starts no known format");
        }
    }

    /** Explains why a file gave not one line of data. */
    InputException noFabric() {
        if (!failures.isEmpty()) {
            Failure first = failures.values().iterator().next();
            return unknownFormat(first.line(), "the file holds no fabric, but the error '" + first.excerpt() + "'");
        }
        return firstStranger != null ? firstStranger : unknownFormat(1, "the file holds no fabric");
    }

    void noteFailures(Fabric fabric) {
        if (failures.isEmpty()) {
            return;
        }
        Node start = fabric.nodes().stream()
                .filter(node -> Guids.format(node.guid()).equals(origin))
                .findFirst()
                .orElse(null);
        for (Failure failure : failures.values()) {
            noteFailure(input, failure.line(), describe(failure, start));
        }
    }

    static void noteFailure(TextInput input, int line, String where) {
        String problem = "discovery was incomplete, so nodes and cables may be missing";
        input.notices().add("incomplete-discovery", input.place(line), problem, where);
    }

    private static String describe(Failure failure, @Nullable Node start) {
        if (failure.route().isEmpty()) {
            return "line " + failure.line() + " '" + failure.excerpt() + "'";
        }
        Port last = start == null ? null : follow(failure.route(), start);
        return "no answer " + (last == null ? "" : "behind " + last + " ") + "on directed route " + failure.route();
    }

    /** Returns the last port of a directed route, or null if the dump does not reach that far. */
    private static @Nullable Port follow(String route, Node start) {
        String[] hops = route.split(",", -1);
        Port out = null;
        for (int hop = 1; hop < hops.length; hop++) {
            if (out != null && !out.isLinked()) {
                return null;
            }
            Node node = out == null ? start : out.peer().node();
            int number = Integer.parseInt(hops[hop]);
            if (!node.hasPort(number)) {
                return null;
            }
            out = node.port(number);
        }
        return out;
    }

    private InputException unknownFormat(int line, String problem) {
        return InputException.at(
                input.name(),
                line,
                problem
                        + "; give the output of ibnetdiscover or iblinkinfo, an ibsim net file, or ibdiagnet's folder, .db_csv or .lst");
    }
}
