package org.ibtwin.formats.internal.workload;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.internal.ConnectionMatrix;
import org.ibtwin.workload.internal.Flow;
import org.ibtwin.workload.internal.Trigger;
import org.jspecify.annotations.Nullable;

/** Parses htsim's connection matrix: a header of counts, then flows and triggers in any order. */
final class ConnectionMatrixParser {
    private static final long MAX_BYTES = 1L << 50;
    private static final long NOT_GIVEN = -1;

    /** A trigger gets its index where it is first named, which may be before the line that defines it. */
    private static final class NamedTrigger {
        final long id;
        final int index;
        final int firstLine;

        @Nullable
        Trigger definition;

        NamedTrigger(long id, int index, int firstLine) {
            this.id = id;
            this.index = index;
            this.firstLine = firstLine;
        }
    }

    private final TextInput input;
    private final List<Flow> flows = new ArrayList<>();
    private final List<Integer> flowLines = new ArrayList<>();
    private final List<NamedTrigger> triggers = new ArrayList<>();
    private final Map<Long, NamedTrigger> triggersById = new HashMap<>();
    private StringTokenizer words = new StringTokenizer("");
    private int nodes;
    private long announcedFlows = NOT_GIVEN;

    ConnectionMatrixParser(TextInput input) {
        this.input = input;
    }

    /** Starts with the line at which the input stands. */
    ConnectionMatrix parse() {
        do {
            String line = input.line();
            int comment = line.indexOf('#');
            String content = comment < 0 ? line : line.substring(0, comment);
            words = new StringTokenizer(content.replace("->", " -> "), " \t");
            if (words.hasMoreTokens()) {
                parseLine(content.contains("->"));
            }
        } while (input.next());
        if (flows.isEmpty()) {
            throw input.error("the file has no flow; write one as '0->1 start 0 size 4096'");
        }
        if (announcedFlows != NOT_GIVEN && announcedFlows != flows.size()) {
            throw input.error("the header says 'Connections " + announcedFlows + "', but the file has " + flows.size()
                    + "; mend the header, or copy the file again if it is cut off");
        }
        ConnectionMatrix matrix = new ConnectionMatrix(
                nodes, flows, triggers.stream().map(this::defined).toList());
        matrix.firstFlowNeverStarted().ifPresent(flow -> {
            long id = triggers.get(flows.get(flow).startTrigger()).id;
            String problem = "this flow would never start, since trigger " + id + " is not fired often enough";
            throw InputException.at(input.name(), flowLines.get(flow), problem);
        });
        return matrix;
    }

    private void parseLine(boolean isFlow) {
        if (isFlow) {
            parseFlow();
            return;
        }
        switch (keyword()) {
            case "nodes" -> nodes = (int) number("Nodes", Math.max(2, nodes), Lids.MAX_UNICAST);
            case "connections" -> announcedFlows = number("Connections", 0, Limits.MAX_FLOWS);
            case "triggers", "failures" -> number("the count", 0, Limits.MAX_FLOWS);
            case "trigger" -> parseTrigger();
            case "failure" ->
                ignore("failures-ignored", "failures name the links of htsim's own tree, and are ignored");
            default ->
                throw input.error("'" + input.excerpt()
                        + "' is no line of a connection matrix; expected 'Nodes N', 'SRC->DST ...' or 'trigger ...'");
        }
    }

    private void parseFlow() {
        if (nodes == 0) {
            throw input.error("a flow comes before the header; start the file with 'Nodes N'");
        }
        if (flows.size() == Limits.MAX_FLOWS) {
            throw input.error("the file has more than the limit of " + Limits.MAX_FLOWS + " flows");
        }
        int source = (int) number("the source", 0, nodes - 1);
        if (!keyword().equals("->")) {
            throw input.error("a flow starts with SRC->DST");
        }
        int destination = (int) number("the destination", 0, nodes - 1);
        if (source == destination) {
            throw input.error("node " + source + " sends to itself, which crosses no link; remove the line");
        }
        flows.add(parseFlowOptions(source, destination));
        flowLines.add(input.lineNumber());
    }

    private Flow parseFlowOptions(int source, int destination) {
        long bytes = NOT_GIVEN;
        long startPs = NOT_GIVEN;
        int startTrigger = Flow.NO_TRIGGER;
        int sentTrigger = Flow.NO_TRIGGER;
        int receivedTrigger = Flow.NO_TRIGGER;
        while (words.hasMoreTokens()) {
            String option = keyword();
            switch (option) {
                case "size" -> bytes = sizeBytes();
                case "start" -> startPs = startPs();
                case "trigger" -> startTrigger = trigger().index;
                case "send_done_trigger" -> sentTrigger = trigger().index;
                case "recv_done_trigger" -> receivedTrigger = trigger().index;
                case "id" -> word("id");
                case "prio" -> {
                    word("prio");
                    ignore("priorities-ignored", "priorities are ignored; all flows share the links equally");
                }
                default ->
                    throw input.error("a flow has no option '" + option
                            + "'; it takes id, start, trigger, size, send_done_trigger, recv_done_trigger and prio");
            }
        }
        if (bytes == NOT_GIVEN || (startPs == NOT_GIVEN) == (startTrigger == Flow.NO_TRIGGER)) {
            throw input.error("a flow needs 'size BYTES', and either 'start PICOSECONDS' or 'trigger ID'");
        }
        int connection = flows.size(); // As in htsim, each line has its own.
        return new Flow(
                source,
                destination,
                connection,
                bytes,
                Math.max(0, startPs),
                startTrigger,
                sentTrigger,
                receivedTrigger);
    }

    private void parseTrigger() {
        NamedTrigger named = null;
        String kind = "";
        int count = 0;
        while (words.hasMoreTokens()) {
            String option = keyword();
            switch (option) {
                case "id" -> named = trigger();
                case "count" -> count = (int) number("count", 1, Integer.MAX_VALUE);
                case "oneshot", "multishot", "barrier" -> kind = option;
                default -> throw malformedTrigger();
            }
        }
        if (named == null || kind.isEmpty() || (kind.equals("barrier") && count == 0)) {
            throw malformedTrigger();
        }
        if (named.definition != null) {
            throw input.error("trigger " + named.id + " is defined twice");
        }
        named.definition = switch (kind) {
            case "oneshot" -> Trigger.ONESHOT;
            case "multishot" -> Trigger.MULTISHOT;
            default -> Trigger.barrier(count);
        };
    }

    private InputException malformedTrigger() {
        return input.error("write a trigger as 'trigger id ID' and then 'oneshot', 'multishot' or 'barrier count N'");
    }

    private NamedTrigger trigger() {
        return triggersById.computeIfAbsent(number("a trigger's id", 0, Long.MAX_VALUE), id -> {
            triggers.add(new NamedTrigger(id, triggers.size(), input.lineNumber()));
            return triggers.getLast();
        });
    }

    private Trigger defined(NamedTrigger named) {
        if (named.definition == null) {
            String problem = "trigger " + named.id + " is not defined; add 'trigger id " + named.id + " oneshot'";
            throw InputException.at(input.name(), named.firstLine, problem);
        }
        return named.definition;
    }

    private long sizeBytes() {
        long bytes = number("size", 0, MAX_BYTES);
        if (bytes == 0) {
            throw input.error("size 0 is htsim's endless flow, which has no completion time; give the size in bytes");
        }
        return bytes;
    }

    /** Generators write start times as floating point. */
    private long startPs() {
        String text = word("start");
        try {
            double ps = Double.parseDouble(text);
            if (ps >= 0 && ps <= (double) Rank.MAX_TIME_PS && Character.isDigit(text.charAt(text.length() - 1))) {
                return Math.round(ps);
            }
        } catch (NumberFormatException _) {
            // Told below, as any other bad time is.
        }
        throw input.error("start must be 0 to 1e18 picoseconds, without a unit, not '" + text + "'");
    }

    private long number(String what, long least, long most) {
        String text = word(what);
        try {
            long value = Long.parseLong(text);
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException _) {
            // Told below, as any other bad number is.
        }
        throw input.error(what + " must be a whole number from " + least + " to " + most + ", not '" + text + "'");
    }

    private String keyword() {
        return word("a word").toLowerCase(Locale.ROOT);
    }

    private String word(String what) {
        if (!words.hasMoreTokens()) {
            throw input.error("the line ends where the value of " + what + " should be");
        }
        return words.nextToken();
    }

    private void ignore(String code, String problem) {
        input.notices().add(code, input.place(), problem);
    }
}
