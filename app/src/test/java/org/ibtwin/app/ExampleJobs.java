package org.ibtwin.app;

import java.util.stream.Stream;

/** Runs a workload, given with its options as one text, on the example fabric. */
final class ExampleJobs {
    private ExampleJobs() {}

    static Run simulate(String options) {
        return Run.ibtwin(Stream.concat(Stream.of("simulate", Run.EXAMPLE, "--workload"), Stream.of(options.split(" ")))
                .toArray());
    }

    static double completionNs(String options) {
        return simulate(options).succeeded().json().get("completion_ns").asDouble();
    }
}
