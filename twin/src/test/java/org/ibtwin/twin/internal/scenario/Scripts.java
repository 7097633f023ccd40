package org.ibtwin.twin.internal.scenario;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;

/** Scenarios for tests, written as users write them. */
final class Scripts {
    static final long US = 1_000_000;
    static final long MS = 1_000 * US;

    /** A full packet at EDR. */
    static final long PACKET_PS = 4122 * 80;

    /** Each host has port 1 on a and port 2 on b. */
    static final String DUAL_STAR = """
            version: 1
            fabric:
              rate: 4xEDR
              switches: a, b
              hosts: n[1-6]
              links:
                - {from: "n[1-6]", to: "a, b"}
                - {from: a, to: b}
            """;

    static final String TWO_SUBNETS = DUAL_STAR.replace("    - {from: a, to: b}\n", "");

    private Scripts() {}

    static Scenario read(Path folder, String yaml) {
        try {
            return ScenarioReader.read(Files.writeString(folder.resolve("s.yaml"), yaml), _ -> {})
                    .scenario();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
