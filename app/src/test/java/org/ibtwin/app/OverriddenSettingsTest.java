package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A setting that is given over a scenario's must do what editing the file would. */
class OverriddenSettingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            adaptive           | adaptive-ageing: 100us | adaptive           | on
            adaptive           | adaptive-ageing: 100us | adaptive-threshold | 4KiB
            congestion-control | cc-increase: 20        | congestion-control | on
            congestion-control | cc-increase: 20        | cc-threshold       | 15
            """)
    void whatAFileHasTurnedOffComesOnWithTheFilesFigures(String feature, String figure, String key, String value)
            throws IOException, InterruptedException {
        Path off = scenario("off", feature + ": off, " + figure);
        double editedNs = completionNs(scenario("edited", figure + ", " + key + ": " + value));
        assertThat(editedNs).isNotIn(completionNs(off), completionNs(scenario("plain", key + ": " + value)));

        assertThat(completionNs(off, "--" + key + "=" + value)).isEqualTo(editedNs);
        try (Served served = new Served(off)) {
            String request = "{\"settings\": {\"%s\": \"%s\"}}".formatted(key, value);
            assertThat(served.run(request).findValue("completion_ns").asDouble())
                    .isEqualTo(editedNs);
        }
    }

    private Path scenario(String name, String settings) throws IOException {
        return Files.writeString(folder.resolve(name + ".yaml"), """
                version: 1
                fabric: %s
                settings: {%s}
                workloads: [{workload: permutation, size: 2MB}]
                """.formatted(Run.EXAMPLE.toAbsolutePath(), settings));
    }

    private static double completionNs(Path scenario, String... options) {
        Object[] all = Stream.concat(Stream.of("simulate", scenario, "--json"), Stream.of(options))
                .toArray();
        return Run.ibtwin(all).succeeded().json().findValue("completion_ns").asDouble();
    }
}
