package org.ibtwin.twin;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.twin.internal.scenario.ActivityResult;
import org.ibtwin.twin.internal.scenario.Expectation;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioFile;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import org.ibtwin.workload.StreamResult;

/**
 * Runs scenario files, as from a unit test.
 *
 * {@snippet :
 * assertEquals(List.of(), Scenarios.run(Path.of("radar.yaml")).failures());
 * }
 */
public final class Scenarios {
    private Scenarios() {}

    /** Reads and runs one. A file that cannot be used draws an {@link InputException} that names the line. */
    public static ScenarioResult run(Path path) {
        ScenarioFile file = ScenarioReader.read(path, _ -> {});
        Outcome outcome = file.scenario().run();
        List<String> failures = outcome.checks().stream()
                .filter(check -> !check.holds())
                .map(Expectation.Check::complaint)
                .toList();
        Map<String, JobResult> workloads = new LinkedHashMap<>();
        Map<String, Double> slowdowns = new LinkedHashMap<>();
        for (ActivityResult result : outcome.activities()) {
            String name = result.activity().name();
            workloads.put(name, result.job());
            result.slowdown().ifPresent(factor -> slowdowns.put(name, factor));
        }
        Map<String, StreamResult> streams = new LinkedHashMap<>();
        outcome.streams().forEach(stream -> streams.put(stream.name(), stream));
        return new ScenarioResult(
                failures,
                Collections.unmodifiableMap(workloads),
                Collections.unmodifiableMap(slowdowns),
                Collections.unmodifiableMap(streams),
                Stream.concat(file.notices().stream(), outcome.notices().stream())
                        .toList());
    }
}
