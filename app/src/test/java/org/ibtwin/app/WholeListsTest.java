package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a note or an assumption cuts short for people is whole for programs. */
class WholeListsTest {
    @TempDir
    Path folder;

    @Test
    void aNoteOnLinksListsThemAll() {
        JsonNode notice = command(
                        "simulate", "--workload barrier --json --medium passive-copper --cable-length 50m", EXAMPLE)
                .json()
                .at("/notices/0");

        assertThat(notice.required("message").asString()).startsWith("64 links").endsWith(" more");
        assertThat(notice.required("items")).hasSize(64);
    }

    @Test
    void aNoteOnSkippedLinesListsThemAll() throws IOException {
        Path dump =
                Files.writeString(folder.resolve("dump.txt"), Files.readString(EXAMPLE) + "what is this\n".repeat(9));

        JsonNode notice = command("info", "--json", dump).json().at("/notices/0");

        assertThat(notice.required("message").asString()).endsWith("and 4 more");
        assertThat(notice.required("items")).hasSize(9);
    }

    @Test
    void aStudyKeepsTheListsOfItsRuns() throws IOException {
        Path study = Files.writeString(folder.resolve("study.yaml"), """
        version: 1
        scenario:
          fabric: '%s'
          settings: {medium: passive-copper, cable-length: 20m..50m}
          workloads: [{workload: barrier}]
        """.formatted(EXAMPLE));

        command("sweep", "-o", folder.resolve("out"), study).succeeded();

        JsonNode results = JsonMapper.shared().readTree(folder.resolve("out/results.json"));
        assertThat(results.at("/notices/0/items")).hasSize(64);
        assertThat(results.required("assumptions").findValues("items")).isNotEmpty();
    }
}
