package org.ibtwin.formats.internal.observed;

import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.formats.internal.UnreadableLineException;
import org.jspecify.annotations.Nullable;

/**
 * Reads perfquery, with any of its options, once or in a loop.
 *
 * <pre>
 * # Port counters: Lid 12 port 1 (CapMask: 0x1300)
 * SymbolErrorCounter:..............0
 * </pre>
 */
final class PerfqueryParser implements ToolParser {
    static final int ALL_PORTS = 0xFF;

    private static final Pattern HEADING = Pattern.compile("#\\s*(\\w[\\w ]{0,60}?) counters?:\\s*Lid\\s*(\\d+)"
            + "(?:\\s*Gid \\S++)?\\s*port\\s*(\\d+)(?:\\s*\\(CapMask: (\\w+)(?: CapMask2: (\\w+))?\\))?");
    private static final Pattern FIELD = Pattern.compile("(\\w++):?\\.{2,}+\\s*+(.*)|(\\w++):\\.?(\\d++)");
    private static final Pattern NO_ANSWER = Pattern.compile("ibwarn: .* failed; dport \\(Lid (\\d+)\\)");
    private static final int HAS_XMIT_WAIT = 1 << 12;
    private static final int HAS_WIDE_ERROR_COUNTERS = 1 << 1;

    private final Session session;
    private final Set<String> fields = new HashSet<>();
    private Set<PortCounter> unsupported = Set.of();
    private Counters.Builder counters = Counters.builder();
    private @Nullable Consumer<Counters> destination;
    private @Nullable PortRef unanswered;

    PerfqueryParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher heading = HEADING.matcher(line);
        if (heading.matches()) {
            begin(heading);
            return true;
        }
        Matcher field = FIELD.matcher(line);
        if (destination != null && field.matches()) {
            int first = field.group(1) != null ? 1 : 3;
            take(field.group(first), field.group(first + 1));
            return true;
        }
        return readFailure(line);
    }

    @Override
    public void end() {
        if (destination != null) {
            destination.accept(counters.build());
        }
        destination = null;
    }

    private void begin(Matcher heading) {
        end();
        PortRef port = NodeRef.UNKNOWN.withLid(Values.lid(heading.group(2))).port(Values.port(heading.group(3)));
        unsupported = unsupported(heading);
        Readings readings = session.readings("perfquery", List.of(port, heading.group(1)));
        destination =
                port.number() == ALL_PORTS ? readings.node(port.node())::addCounters : readings.port(port)::addCounters;
        counters = Counters.builder();
        fields.clear();
    }

    /** perfquery prints 0 for the counters that a port says it lacks. */
    private static Set<PortCounter> unsupported(Matcher heading) {
        Set<PortCounter> lacking = EnumSet.noneOf(PortCounter.class);
        if (heading.group(5) != null && (Values.hex(heading.group(5)) & HAS_WIDE_ERROR_COUNTERS) == 0) {
            lacking.addAll(QueryErrorsParser.ERROR_COUNTERS);
        } else if (heading.group(4) != null && (Values.hex(heading.group(4)) & HAS_XMIT_WAIT) == 0) {
            lacking.add(PortCounter.XMIT_WAIT_TICKS);
        }
        return lacking;
    }

    private void take(String field, String value) {
        if (!fields.add(field)) {
            // The heading of the next port is lost, and its counters must not go to this one.
            end();
            throw new UnreadableLineException();
        }
        CounterNames.Name name = session.counterNames.find(field);
        boolean isPlaceholder = value.equals("0") && name.standard() != null && unsupported.contains(name.standard());
        if (!field.contains("Select") && !isPlaceholder) {
            name.add(counters, value);
        }
    }

    /** Other tools warn in the same words, so the warning counts only when perfquery then gives up. */
    private boolean readFailure(String line) {
        if (line.startsWith("ibwarn")) {
            Matcher warning = NO_ANSWER.matcher(line);
            if (warning.matches()) {
                unanswered =
                        NodeRef.UNKNOWN.withLid(Values.lid(warning.group(1))).port(PortRef.UNNUMBERED);
            }
        } else if (unanswered != null && line.contains("perfquery: iberror")) {
            session.readings("perfquery", unanswered).port(unanswered).silent();
            unanswered = null;
            return true;
        }
        return false;
    }
}
