package org.ibtwin.formats.internal.workload;

import java.nio.file.Path;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.workload.Workload;

/** Reads traffic from an htsim connection matrix ({@code .cm}) or a GOAL trace, whichever the content is. */
public final class WorkloadReader {
    private WorkloadReader() {}

    /**
     * Reads a file, gzipped or not.
     *
     * @throws InputException at the first faulty line, since a part of a workload would give a wrong time, and for
     *     a trace that would never end
     */
    public static WorkloadFile read(Path path) {
        try (TextInput input = TextInput.open(path)) {
            skipToContent(input);
            Workload workload = GoalParser.startsWith(input.line())
                    ? new GoalParser(input).parse()
                    : new ConnectionMatrixParser(input).parse();
            return new WorkloadFile(workload, input.notices().toList());
        }
    }

    private static void skipToContent(TextInput input) {
        do {
            if (!input.next()) {
                throw input.error("the file has no flow; write one as '0->1 start 0 size 4096'");
            }
        } while (input.cursor().atEnd() || input.cursor().peek() == '#');
    }
}
