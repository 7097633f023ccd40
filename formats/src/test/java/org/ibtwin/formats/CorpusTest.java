package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.Test;

class CorpusTest {
    private static final Pattern FABRIC_FILE =
            Pattern.compile("(ibnetdiscover|ibnetdiscover-p|iblinkinfo)/.*|.*\\.(ibnetdiscover|lst)");
    private static final Pattern RATE_COUNT = Pattern.compile("(\\d+x[A-Z]+(?:10)?) (\\d+)");

    @Test
    void everyRealDumpHasTheCountsOfTheManifest() throws IOException {
        List<String[]> rows = Files.readAllLines(Corpus.file("MANIFEST.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(row -> FABRIC_FILE.matcher(row[0]).matches())
                .toList();
        assertThat(rows).hasSizeGreaterThan(10).allSatisfy(row -> {
            FabricFile file = FabricReader.read(Corpus.file(row[0]));
            assertCounts(file, row[5]);
        });
    }

    private static void assertCounts(FabricFile file, String note) {
        Fabric fabric = file.fabric();
        int aggregationNodes = fabric.nodes(NodeKind.AGGREGATION_NODE).size();
        assertThat(fabric.switches()).hasSize(count(note, "switch"));
        assertThat(fabric.nodes(NodeKind.ADAPTER).size() + aggregationNodes).isEqualTo(count(note, "CA"));
        assertThat(fabric.links().size() + file.conflicts().size()).isEqualTo(count(note, "links"));
        if (note.contains("SHARP")) {
            assertThat(aggregationNodes).isEqualTo(count(note, "SHARP"));
        }
        RATE_COUNT
                .matcher(note)
                .results()
                .forEach(rate -> assertThat(fabric.links())
                        .filteredOn(link -> link.rate().toString().equals(rate.group(1)))
                        .hasSize(Integer.parseInt(rate.group(2))));
    }

    private static int count(String note, String what) {
        Matcher number = Pattern.compile("(\\d+) " + what).matcher(note);
        assertThat(number.find()).as("%s in '%s'", what, note).isTrue();
        return Integer.parseInt(number.group(1));
    }
}
