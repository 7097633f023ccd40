package org.ibtwin.formats.internal.observed;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.formats.internal.LineCursor;

/** Reads the hosts of a run of nccl-tests, and its results out of place. */
final class NcclTestsParser implements ToolParser {
    private static final Pattern START = Pattern.compile(
            "#\\s*+(?:nThread \\d|nccl-tests version|Collective test starting|Using devices|size\\s++count\\s++type).*");
    private static final Pattern RANK = Pattern.compile("#\\s*+Rank\\s++\\d++ .*? on\\s++(\\S++) device .*");
    private static final Pattern PROGRAM = Pattern.compile(
            "all_?reduce|all_?gather|reduce_?scatter|alltoallv?|broadcast|sendrecv|hypercube|(?:reduce|gather|scatter)(?=_perf)");
    private static final Pattern ROW =
            Pattern.compile("(\\d{1,15})\\s++\\d++\\s++[a-z]\\w++(?:\\s++[a-z]++)?(?:\\s++-?\\d++)?"
                    + "\\s++(\\d++(?:\\.\\d++)?)\\s++\\d++\\.\\d++\\s++(\\d++\\.\\d++)(?:\\s.*)?");
    private static final Pattern LIKE_A_ROW = Pattern.compile("\\d++\\s++\\d++\\s.*");
    private static final String TOOL = "nccl-tests";

    private final Session session;
    private final Set<PortRef> hosts = new LinkedHashSet<>();
    private boolean isInOutput;
    private boolean hasRows;
    private String test = TOOL;

    NcclTestsParser(Session session) {
        this.session = session;
    }

    @Override
    public boolean read(String line) {
        if (START.matcher(line).matches()) {
            if (!isInOutput || hasRows) {
                end();
                isInOutput = true;
                test = programIn(session.command)
                        .or(() -> programIn(session.input.name()))
                        .orElse(TOOL);
            }
            test = programIn(line).orElse(test);
            return true;
        }
        if (!isInOutput) {
            return false;
        }
        Matcher rank = RANK.matcher(line);
        if (rank.matches()) {
            hosts.add(NodeRef.UNKNOWN.withHost(rank.group(1)).port(PortRef.UNNUMBERED));
        } else if (LIKE_A_ROW.matcher(line).matches()) {
            takeRow(line);
        } else {
            return false;
        }
        return true;
    }

    @Override
    public void end() {
        isInOutput = false;
        hasRows = false;
        hosts.clear();
    }

    @Override
    public boolean isLog() {
        return true;
    }

    private void takeRow(String line) {
        Matcher row = ROW.matcher(line);
        LineCursor.require(row.matches());
        hasRows = true;
        if (hosts.isEmpty()) {
            session.note("unplaced-result", "nothing says on which hosts this test ran");
        }
        // The bandwidth of small messages is rounded to nothing.
        double gbps = Double.parseDouble(row.group(3)) * Byte.SIZE;
        session.readings(TOOL)
                .add(new PathReading(
                        List.copyOf(hosts),
                        test,
                        Long.parseLong(row.group(1)),
                        Values.decimal(row.group(2)),
                        gbps > 0 ? OptionalDouble.of(gbps) : OptionalDouble.empty(),
                        ""));
    }

    private static Optional<String> programIn(String text) {
        return PROGRAM.matcher(text)
                .results()
                .reduce((_, last) -> last)
                .map(name -> name.group().replaceFirst("^(all|reduce)_?(?=reduce|gather|scatter)", "$1_"));
    }
}
