package org.ibtwin.app;

import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.util.stream.Stream;

final class CongestionRuns {
    private CongestionRuns() {}

    /** Runs a workload of 400 kB on the example, for JSON. */
    static Run simulate(String workload, String... options) {
        return ibtwin(Stream.concat(
                        Stream.of("simulate", EXAMPLE, "--workload", workload, "--size=400kB", "--json"),
                        Stream.of(options))
                .toArray());
    }
}
