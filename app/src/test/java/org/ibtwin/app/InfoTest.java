package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class InfoTest {
    private static final Pattern MANIFEST_COUNTS = Pattern.compile(
            "(\\d+) switch(?:es)?, (\\d+) CA(?:s| ports)(?: \\((\\d+) SHARP[^)]*\\), \\d+ routers)?, (\\d+) links");

    @Test
    void describesTheExample() {
        Run run = ibtwin("info", EXAMPLE).succeeded();

        assertThat(run.err()).isEmpty();
        assertThat(run.out()).isEqualTo("""
                Format            ibnetdiscover
                Switches          6
                Adapters          32
                Hosts             32
                Links             64, of which 32 between switches
                LIDs              all valid
                Shape             tree of 2 levels, with 4 + 2 switches, leaves first
                Oversubscription  1:1 at level 1

                Rate   Gb/s  Links
                4xHDR   200     64
                """);
    }

    @Test
    void countsWhatTheManifestOfTheCorpusCounts() throws IOException {
        List<String> rows = Files.readAllLines(Corpus.file("MANIFEST.tsv")).stream()
                .filter(row -> row.matches("(ibnetdiscover(-p)?/|iblinkinfo/|\\S+\\.ibnetdiscover\t).*"))
                .toList();

        assertThat(rows).hasSizeGreaterThan(10).allSatisfy(row -> {
            Matcher counts = MANIFEST_COUNTS.matcher(row);
            assertThat(counts.find()).isTrue();
            JsonNode info = ibtwin("info", Corpus.file(row.substring(0, row.indexOf('\t'))), "--json")
                    .json();
            int aggregationNodes = info.get("aggregation_nodes").asInt();
            assertThat(info.get("switches").asString()).isEqualTo(counts.group(1));
            assertThat(info.get("adapters").asInt() + aggregationNodes).isEqualTo(Integer.parseInt(counts.group(2)));
            assertThat(counts.group(3)).isIn(null, String.valueOf(aggregationNodes));
            assertThat(info.get("links").asString()).isEqualTo(counts.group(4));
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ibnetdiscover/selene-compute-hdr.txt       | [204,322,140]
            ibnetdiscover/sat11-director-putty-hdr.txt | [160,160,80]
            ibnetdiscover/topograph-ndr-2025.txt       | [31,9]
            ibnetdiscover/sx6036-qdr-fdr10.txt         | [6,2]
            ibnetdiscover-p/avakas-qdr.txt             | [16,9]
            """)
    void findsTheLevelsOfRealTrees(String file, String levels) {
        assertThat(ibtwin("info", Corpus.file(file), "--json").json().get("switches_per_level"))
                .hasToString(levels);
    }

    @Test
    void theFolderOfADesignStandsForItsFabric(@TempDir Path folder) {
        Run.ibtwin("design", "--hosts", "100", "-o", folder).succeeded();
        assertThat(Run.ibtwin("info", folder).succeeded().out())
                .isEqualTo(Run.ibtwin("info", folder.resolve("fabric.txt")).out());
    }

    @Test
    void namesNodesAsANodeNameMapSays(@TempDir Path folder) throws IOException {
        Path map = Files.writeString(folder.resolve("names"), "0x0200000000100000 \"rack7-top\"\n");
        Path split = Dumps.exampleWithout("leaf1:[9-16]", folder);

        assertThat(ibtwin("info", split, "--node-name-map", map).out())
                .contains("2 disconnected parts")
                .containsPattern("2 +1 +8 +rack7-top");
    }

    @Test
    void aCutOffDumpGivesWhatItHoldsWithANoticeOnBothStreams() throws IOException {
        Run run = Run.piped(Files.readString(EXAMPLE).substring(0, 2000), "info", "-", "--json");

        assertThat(run.json().get("switches").asInt()).isPositive();
        assertThat(run.json().get("notices"))
                .isNotEmpty()
                .allSatisfy(notice -> assertThat(run.err())
                        .contains("ibtwin: note: " + notice.get("message").asString()));
    }

    @Test
    void blamesTheFileAndLineOfWhatIsNoFabric(@TempDir Path folder) throws IOException {
        for (String content : List.of("", "\0\1\2", "Dear all,\nthe cluster is down.\n")) {
            Path file = Files.writeString(folder.resolve("input.txt"), content);

            assertThat(ibtwin("info", file).refusal()).containsPattern("input\\.txt:\\d+: ");
        }
        assertThat(ibtwin("info", folder.resolve("absent")).refusal()).contains("absent: no such file");
    }
}
