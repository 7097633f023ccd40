package org.ibtwin.formats.internal.observed;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;

/** One run of ibqueryerrors. It takes a counter that is not printed for zero only where nothing else explains that. */
final class ErrorSweep {
    private static final Pattern PART_OPTION = Pattern.compile("ibqueryerrors.* --(?:switch|ca|router)\\b");

    final Readings readings;

    private final Session session;
    private final boolean isOfPart;
    private final List<PortRef> wholeLines = new ArrayList<>();
    private final Set<PortRef> ports = new HashSet<>();
    private final Set<PortCounter> shown = EnumSet.copyOf(QueryErrorsParser.ERROR_COUNTERS);
    private int nodes = -1;
    private int expectedPorts = -1;
    private int unnamedFailures;
    private boolean hasSkippedNode;
    private boolean areThresholdsKnown;
    private boolean areSuppressionsKnown;

    ErrorSweep(Session session, Readings readings) {
        this.session = session;
        this.readings = readings;
        this.isOfPart = PART_OPTION.matcher(session.command).find();
    }

    /** With --counters, only data is counted. */
    void heading(boolean isOfErrors) {
        if (!isOfErrors) {
            shown.clear();
        }
    }

    boolean has(PortRef port) {
        return ports.contains(port);
    }

    void add(PortRef port, Counters counters, boolean isWhole) {
        ports.add(port);
        readings.port(port).addCounters(counters);
        if (isWhole) {
            wholeLines.add(port);
        }
    }

    void addSum(NodeRef node, Counters counters) {
        readings.node(node).addCounters(counters);
    }

    void addFailure(PortRef port, boolean isOfCounters) {
        unnamedFailures--;
        if (isOfCounters && port.number() == PerfqueryParser.ALL_PORTS) {
            hasSkippedNode = true;
            readings.port(port.node().port(PortRef.UNNUMBERED)).silent();
        } else if (isOfCounters) {
            readings.port(port).silent();
        }
    }

    void sumUp(int checkedNodes) {
        nodes = checkedNodes;
    }

    boolean isSummedUp() {
        return nodes >= 0;
    }

    void expectPorts(int count) {
        expectedPorts = count;
    }

    void expectFailures(int count) {
        unnamedFailures += count;
    }

    /** Learns that a counter is suppressed, or has a threshold. */
    void hide(PortCounter counter) {
        shown.remove(counter);
    }

    void thresholdsKnown() {
        areThresholdsKnown = true;
    }

    void suppressionsKnown() {
        areSuppressionsKnown = true;
    }

    void finish() {
        if (shown.isEmpty()) {
            return;
        }
        if (!areThresholdsKnown || !areSuppressionsKnown) {
            noteUnknown("its summary is missing or cut off");
            return;
        }
        Counters.Builder zeros = Counters.builder();
        shown.forEach(counter -> zeros.add(counter, 0));
        Counters allZero = zeros.build();
        wholeLines.forEach(port -> readings.port(port).addCounters(allZero));
        if (expectedPorts != ports.size() || nodes < 0) {
            noteUnknown("some of its lines are missing");
        } else if (unnamedFailures > 0) {
            noteUnknown("some ports did not answer, and only its standard error says which (add 2>&1)");
        } else if (hasSkippedNode) {
            noteUnknown("a whole node did not answer");
        } else if (nodes <= 1 || isOfPart) {
            noteUnknown("it asked only a part of the fabric");
        } else {
            readings.zeroElsewhere(shown, nodes);
        }
    }

    private void noteUnknown(String reason) {
        session.note("partial-sweep", "the ports that ibqueryerrors does not list are unknown, not clean: " + reason);
    }
}
