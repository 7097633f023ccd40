package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.formats.internal.Sweep;
import org.ibtwin.formats.internal.SweepReader;
import org.jspecify.annotations.Nullable;

/** Adds to the results that {@link SweepReader} finds between which ports they were measured, and those that failed. */
final class PerftestParser implements ToolParser {
    private static final Pattern ADDRESS = Pattern.compile("(local|remote) address:\\s*LID\\s*(0x\\p{XDigit}++).*");
    private static final Pattern RETRIES_EXCEEDED = Pattern.compile("Failed status 12:.*");
    private static final String TOOL = "perftest";

    private final Session session;
    private final Map<String, List<PortRef>> endsByPlace = new HashMap<>();
    private final Map<String, PortRef> addresses = new HashMap<>();
    private @Nullable SweepReader sweeps;
    private boolean isServer;

    PerftestParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        boolean isGreeting = line.contains("Waiting for client to connect");
        boolean isStart = isGreeting || SweepReader.isTitleOrHeader(line);
        if (sweeps == null) {
            if (!isStart) {
                return false;
            }
            sweeps = new SweepReader(session.input);
            sweeps.accept(session.command);
        }
        sweeps.accept(line);
        isServer |= isGreeting;
        Matcher address = ADDRESS.matcher(line);
        if (address.matches()) {
            NodeRef node = NodeRef.UNKNOWN.withLid(Values.lid(address.group(2)));
            addresses.put(address.group(1), node.port(PortRef.UNNUMBERED));
        } else if (RETRIES_EXCEEDED.matcher(line).matches()) {
            session.readings(TOOL).add(PathReading.failed(ends(), TOOL, NcclLogParser.RETRIES_EXCEEDED));
        } else if (line.startsWith("#") && isStart) {
            endsByPlace.put(session.input.place(), ends());
            isServer = false;
        } else if (isStart) {
            addresses.clear();
        }
        return isStart;
    }

    @Override
    public void end() {
        if (sweeps != null) {
            sweeps.finish().forEach(this::add);
        }
        sweeps = null;
        addresses.clear();
        endsByPlace.clear();
        isServer = false;
    }

    @Override
    public boolean isLog() {
        return true;
    }

    /** The client comes first. */
    private List<PortRef> ends() {
        List<PortRef> ends = Stream.of("local", "remote")
                .filter(addresses::containsKey)
                .map(addresses::get)
                .toList();
        return isServer ? ends.reversed() : ends;
    }

    private void add(Sweep sweep) {
        List<PortRef> ends = endsByPlace.getOrDefault(sweep.place(), List.of());
        if (ends.isEmpty()) {
            session.input
                    .notices()
                    .add("unplaced-result", sweep.place(), "nothing says between which ports this test ran");
        }
        boolean isLatency = sweep.benchmark().isLatency();
        for (Sweep.Point point : sweep.points()) {
            OptionalDouble value = OptionalDouble.of(point.value());
            OptionalDouble none = OptionalDouble.empty();
            session.readings(TOOL)
                    .add(new PathReading(
                            ends,
                            sweep.benchmark().toString(),
                            point.bytes(),
                            isLatency ? value : none,
                            isLatency ? none : value,
                            ""));
        }
    }
}
