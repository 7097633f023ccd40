package org.ibtwin.formats;

import java.nio.file.Path;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.TextInput;

/** Reads traffic from an htsim connection matrix ({@code .cm}). */
public final class WorkloadReader {
    private WorkloadReader() {}

    /**
     * Reads a file, gzipped or not.
     *
     * @throws InputException at the first faulty line, since a part of a workload would give a wrong time
     */
    public static WorkloadFile read(Path path) {
        try (TextInput input = TextInput.open(path)) {
            return new WorkloadFile(
                    new ConnectionMatrixParser(input).parse(), input.notices().toList());
        }
    }
}
