package org.ibtwin.formats.internal.observed;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parsers of all tools, for the lines of one host. The one that took the last line is asked first. */
final class Tools {
    private final List<ToolParser> parsers;
    private @Nullable ToolParser current;

    Tools(Session session, NcclLogParser ncclLog) {
        parsers = List.of(
                new TableSpotter(session),
                new QueryErrorsParser(session),
                new PerfqueryParser(session),
                new DatabaseParser(session),
                new NetDumpParser(session),
                new PortBlockParser(session),
                new MemberListParser(session),
                new ManagerParser(session),
                new ReportParser(session),
                new PortStateParser(session),
                new SysfsListParser(session),
                new MlxlinkParser(session),
                new LspciParser(session),
                new PerftestParser(session),
                new NcclTestsParser(session),
                ncclLog);
    }

    /** Tells whether some tool printed this line. */
    boolean read(String line) {
        if (current != null && current.read(line)) {
            return true;
        }
        for (ToolParser parser : parsers) {
            if (!parser.equals(current) && parser.read(line)) {
                // NCCL logs into the middle of other programs' output.
                if (current == null || !(parser instanceof NcclLogParser)) {
                    end();
                    current = parser;
                }
                return true;
            }
        }
        return false;
    }

    boolean isInLog() {
        return current != null && current.isLog();
    }

    void end() {
        if (current != null) {
            current.end();
        }
        current = null;
    }
}
