package org.ibtwin.formats.internal.observed;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.formats.internal.LineCursor;
import org.jspecify.annotations.Nullable;

/**
 * Reads ibqueryerrors. It prints only counters above their thresholds, so that its summary decides what silence means.
 *
 * <pre>
 * Errors for 0x2c90300000001 "leaf0"
 *    GUID 0x2c90300000001 port 5: [SymbolErrorCounter == 65535] [PortXmitWait == 1200 (1.172K)]
 *        Link info:      3   5[  ] ==( 4X 25.78125 Gbps Active/  LinkUp)==&gt;  GUID LID PORT[  ] "node5 mlx5_0" ( )
 * </pre>
 */
final class QueryErrorsParser implements ToolParser {
    static final Set<PortCounter> ERROR_COUNTERS = Stream.concat(
                    EnumSet.range(PortCounter.SYMBOL_ERRORS, PortCounter.VL15_DROPPED).stream(),
                    Stream.of(PortCounter.XMIT_WAIT_TICKS))
            .collect(Collectors.toUnmodifiableSet());

    private static final String TOOL = "ibqueryerrors";
    private static final Pattern HEADING =
            Pattern.compile("(Errors|Data Counters) for\\s*(?:(0x\\p{XDigit}++)\\s*)?\"(.*)\"");
    private static final Pattern PORT = Pattern.compile("GUID\\s*(0x\\p{XDigit}+)\\s*port\\s*(\\d++|ALL):(.*)");
    private static final Pattern COUNTER =
            Pattern.compile("\\[(\\w++)\\s*==?\\s*(\\d{1,19})(?:\\s*\\([^()\\[\\]]*+\\))?\\]");
    private static final Pattern NO_ANSWER =
            Pattern.compile("ibwarn: [^:]*+: (\\w++) query failed on (.*), Lid (\\d++).* port (\\d++)");
    private static final Pattern SUMMARY = Pattern.compile("##\\s*Summary: (\\d{1,9}) nodes checked.*");
    private static final Pattern BAD_PORTS = Pattern.compile("##\\s*\\d+ ports checked, (\\d{1,9}) ports have.*");
    private static final Pattern FAILURES = Pattern.compile("##\\s*(\\d{1,9}) PMA query failures");

    private static final int MOST_GUID_STEP = 8;

    private final Session session;
    private @Nullable ErrorSweep sweep;
    private NodeRef node = NodeRef.UNKNOWN;
    private @Nullable PortRef lastPort;

    QueryErrorsParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        Matcher heading = HEADING.matcher(line);
        Matcher port = PORT.matcher(line);

        if (heading.matches()) {
            long guid = heading.group(2) == null ? 0 : Values.hex(heading.group(2));
            node = NodeRef.UNKNOWN.withGuid(guid).withDescription(heading.group(3));
            lastPort = null;
            sweep().heading(heading.group(1).equals("Errors"));
        } else if (port.matches()) {
            readPort(Values.hex(port.group(1)), port.group(2), port.group(3));
        } else if (lastPort != null && line.startsWith("Link info:")) {
            LinkInfo.read(line, lastPort.number(), sweep().readings.port(lastPort));
            lastPort = null;
        } else {
            return line.startsWith("##") ? readSummary(line) : readFailure(line);
        }
        return true;
    }

    @Override
    public void end() {
        if (sweep != null) {
            sweep.finish();
            session.close(TOOL);
        }
        sweep = null;
        lastPort = null;
        node = NodeRef.UNKNOWN;
    }

    /** What follows a summary belongs to the next run. */
    private ErrorSweep sweep() {
        if (sweep != null && sweep.isSummedUp()) {
            NodeRef heading = node;
            end();
            node = heading;
        }
        if (sweep == null) {
            sweep = new ErrorSweep(session, session.readings(TOOL));
        }
        return sweep;
    }

    private void readPort(long guid, String number, String fields) {
        // Under a lost heading, the last one would give its name to another node.
        node = (isUnderHeading(guid) ? node : NodeRef.UNKNOWN).withPortGuid(guid);
        Counters counters = counters(fields);
        boolean isWhole = COUNTER.matcher(fields).replaceAll("").isBlank();
        if (number.equals("ALL")) {
            sweep().addSum(node, counters);
        } else {
            PortRef port = node.port(Values.port(number));
            if (sweep().has(port)) {
                end();
                node = port.node();
            }
            sweep().add(port, counters, isWhole);
            lastPort = port;
        }
        LineCursor.require(isWhole);
    }

    /** The ports of a node have its GUID, or ones close to it. */
    private boolean isUnderHeading(long guid) {
        long known = node.guid() != 0 ? node.guid() : node.portGuid();
        return known == 0 || (guid - known >= 0 && guid - known <= MOST_GUID_STEP);
    }

    private Counters counters(String fields) {
        Counters.Builder counters = Counters.builder();
        List<String> details = List.of();
        for (MatchResult field : COUNTER.matcher(fields).results().toList()) {
            CounterNames.Name name = session.counterNames.find(field.group(1));
            if (name.standard() == PortCounter.XMIT_DISCARDS) {
                details = CounterNames.XMIT_DISCARD_DETAILS;
            } else if (name.standard() == PortCounter.RCV_ERRORS) {
                details = CounterNames.RCV_ERROR_DETAILS;
            }
            // --details prints each of the two sets of details under the names of the other.
            int position = Math.max(
                    CounterNames.XMIT_DISCARD_DETAILS.indexOf(name.text()),
                    CounterNames.RCV_ERROR_DETAILS.indexOf(name.text()));
            boolean isDetail = position >= 0 && position < details.size();
            (isDetail ? session.counterNames.find(details.get(position)) : name).add(counters, field.group(2));
        }
        return counters.build();
    }

    private boolean readSummary(String line) {
        Matcher summary = SUMMARY.matcher(line);
        if (summary.matches()) {
            sweep().sumUp(Integer.parseInt(summary.group(1)));
            lastPort = null;
            return true;
        }
        if (sweep == null) {
            return false;
        }
        Matcher badPorts = BAD_PORTS.matcher(line);
        Matcher failures = FAILURES.matcher(line);
        if (badPorts.matches()) {
            sweep.expectPorts(Integer.parseInt(badPorts.group(1)));
        } else if (failures.matches()) {
            sweep.expectFailures(Integer.parseInt(failures.group(1)));
        } else if (line.contains("Suppressed:")) {
            Stream.of(line.split("[\\s,]+", -1)).forEach(this::hide);
            sweep.suppressionsKnown();
        } else if (line.contains("Thresholds") || line.contains("(null)")) {
            sweep.thresholdsKnown();
            COUNTER.matcher(line)
                    .results()
                    .filter(threshold -> !threshold.group(2).equals("0"))
                    .forEach(threshold -> hide(threshold.group(1)));
        } else {
            return false;
        }
        return true;
    }

    private void hide(String counter) {
        PortCounter standard = session.counterNames.find(counter).standard();
        if (standard != null && sweep != null) {
            sweep.hide(standard);
        }
    }

    private boolean readFailure(String line) {
        Matcher failure = NO_ANSWER.matcher(line);
        if (!failure.matches()) {
            return false;
        }
        NodeRef silent = NodeRef.UNKNOWN.withDescription(failure.group(2)).withLid(Values.lid(failure.group(3)));
        sweep().addFailure(
                        silent.port(Values.port(failure.group(4))),
                        failure.group(1).startsWith("IB_GSI"));
        return true;
    }
}
