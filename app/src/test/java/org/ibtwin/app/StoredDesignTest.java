package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.DesignTest.design;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.twin.internal.design.DesignFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class StoredDesignTest {
    @TempDir
    Path folder;

    @TempDir
    Path other;

    @Test
    void aDesignThatWasChosenForGoalsOpensAsTheSameFiles() {
        design("--hosts 50 --switch QM8700 --bandwidth 50G --fault-tolerant --rack-power 9kW -o", folder)
                .succeeded();

        design("--from", folder, "-o", other).succeeded();

        assertThat(folder.resolve("design.json")).content().contains("\"--split\"");
        for (DesignFile file : DesignFile.values()) {
            assertThat(other.resolve(file.fileName())).hasSameBinaryContentAs(folder.resolve(file.fileName()));
        }
    }

    /** Leaves have 4 hosts and 4 uplinks, so 8 more hosts bring 16 links. */
    @Test
    void optionsChangeAStoredDesignAndTheRecablingIsCounted() {
        design("--hosts 12 --grow-to 32 --radix 8 -o", folder).succeeded();

        JsonNode grown = design("--json --hosts 20 --from", folder).json();
        JsonNode slower = design("--json --switch SB7800 --without radix,grow-to --from", folder)
                .json();

        assertThat(grown.get("recabling")).hasToString("{\"kept_links\":24,\"added_links\":16,\"removed_links\":0}");
        assertThat(slower.get("arguments")).hasToString("[\"--hosts=12\",\"--switch=SB7800\"]");
        assertThat(slower.get("recabling").get("removed_links").asInt()).isEqualTo(24);
        assertThat(design("--without split --from", folder).refusal()).contains("has no --split", "--grow-to");
    }

    @Test
    void thePriceListIsFoundAgainOrMissedAloud() throws IOException {
        Path prices = Files.writeString(other.resolve("prices.csv"), "item,price\nQM9700,$20000\n");
        design("--hosts 4 --speed NDR --prices", prices, "-o", folder).succeeded();

        assertThat(design("--from", folder).out()).contains("over 20,000.00");
        Files.delete(prices);
        assertThat(design("--from", folder).succeeded().err()).contains("prices.csv is gone", "relative units");
    }

    @Test
    void onlyFilesThatSomeoneChangedAreKeptWhenReplaced() throws IOException {
        design("--hosts 4 --speed NDR -o", folder).succeeded();
        Files.writeString(folder.resolve("parts.csv"), "my prices");
        Files.writeString(folder.resolve("kept-1-parts.csv"), "my older prices");

        Run again = design("--hosts 5 --speed NDR -o", folder).succeeded();

        assertThat(again.err()).containsOnlyOnce("is kept as");
        assertThat(folder.resolve("kept-1-parts.csv")).hasContent("my older prices");
        assertThat(folder.resolve("kept-2-parts.csv")).hasContent("my prices");
        assertThat(folder.resolve("parts.csv")).content().contains("NDR adapter,5");
    }

    @Test
    void theFilesOfANewerVersionOrOfAnotherProgramAreKept() throws IOException {
        Files.writeString(folder.resolve("design.json"), "{\"version\": 2}");
        Files.writeString(folder.resolve("opensm.conf"), "mine");

        design("--hosts 4 --speed NDR -o", folder).succeeded();

        assertThat(folder.resolve("kept-1-design.json")).hasContent("{\"version\": 2}");
        assertThat(folder.resolve("kept-1-opensm.conf")).hasContent("mine");
    }

    @Test
    void aFileOfTheFirstVersionOpensHoweverItWasSaved() throws IOException {
        String json =
                "\uFEFF{\r\n\"arguments\": [\"--hosts=1024\", \"--radix=128\"],\r\n\"version\": 1, \"more\": [{}]}";
        Path file = Files.writeString(folder.resolve("mine.json"), json);

        assertThat(design("--json --from", file).json().get("switches").asInt()).isEqualTo(24);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version": 2, "arguments": {"new": 1}}                   | :1: only version 1
            {"version": 1, "arguments": ["--hosts=4"                  | or a damaged one
            {"version": 1, "arguments": [4]}                          | no such value here
            {"arguments": ["--hosts=4"]}                              | has no design's "version"
            {"version": 1, "arguments": ["--hosts=4", "--speed=ZDR"]} | in "arguments", --speed: 'ZDR' is no speed
            {"version": 1, "arguments": ["--hosts=4", "-o=there"]}    | unknown option
            {"version": 1, "arguments": ["--hosts=1"]}                | --hosts takes 2 or more
            """)
    void whatCannotBeOpenedIsRefusedWithItsName(String json, String problem) throws IOException {
        Files.writeString(folder.resolve("design.json"), json);

        assertThat(design("--from", folder).refusal()).contains("design.json", problem);
    }
}
