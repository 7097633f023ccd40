package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.formats.Samples.cables;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Node;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    @Test
    void aDumpIsWrittenAsItWasRead() throws IOException {
        String text = Samples.text("ibnetdiscover.txt").replace("\"b\"", "b");
        assertThat(Samples.dump(Samples.read(text).fabric())).endsWith(text.substring(text.indexOf("\nvendid")));
    }

    @Test
    void randomFabricsSurviveARoundTrip() throws IOException {
        for (Fabric fabric : LongStream.range(0, 20).mapToObj(Fabrics::random).toList()) {
            assertRoundTrip(fabric);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibdiagnet2/ndr-sequoia.ibnetdiscover",
                "ibnetdiscover/manpage-grouped-lmc1.txt",
                "ibnetdiscover-p/avakas-qdr.txt",
                "ibsim-net/net.2sw2path4hca2port"
            })
    void realFabricsSurviveARoundTrip(String file) throws IOException {
        assertRoundTrip(FabricReader.read(Corpus.file(file)).fabric());
    }

    @Test
    void aDescriptionCannotAddLinesOrLidsToADump() throws IOException {
        FabricFile read = Samples.read(Samples.dump(named("x\" lid 9\nCa 1 \"H\"\033[2J" + "é".repeat(99))));
        assertThat(read.notices()).isEmpty();
        assertThat(read.fabric().nodes())
                .extracting(Node::description)
                .containsExactly("x' lid 9 Ca 1 'H' [2J" + "é".repeat(21), "node00000 mlx5_0");
    }

    @Test
    void csvHasARowForEachCableAndNoFormula() throws IOException {
        StringWriter csv = new StringWriter();
        CableCsvWriter.write(named("=cmd(\"a\",1);@b"), csv);
        assertThat(csv).hasToString("""
                from_node,from_port,to_node,to_port,rate,from_guid,to_guid
                "'=cmd(""a"",1);'@b",1,node00000 mlx5_0,1,4xEDR,0x0200000000100000,0x020000000a000000
                """);
    }

    @Test
    void dotHasAnEdgeForEachCableAndKeepsNamesAsText() throws IOException {
        StringWriter dot = new StringWriter();
        DotWriter.write(named("a\"];\n&lt;\\"), dot);
        List<String> lines = dot.toString().lines().toList();
        assertThat(lines).contains("  n0 [label=\"a\\\"]; &amp;lt;\\\\\", shape=box];");
        assertThat(lines).filteredOn(line -> line.startsWith("  n0 -- n1 ")).hasSize(1);
    }

    private static void assertRoundTrip(Fabric fabric) throws IOException {
        FabricFile read = Samples.read(Samples.dump(fabric));
        assertThat(read.notices()).isEmpty();
        assertThat(cables(read.fabric())).isEqualTo(cables(fabric));
        assertThat(details(read.fabric())).isEqualTo(details(fabric));
    }

    private static List<String> details(Fabric fabric) {
        return cables(
                fabric,
                port -> port.label() + " " + port.lmc() + " " + port.node().portCount());
    }

    private static Fabric named(String description) {
        Sketch sketch = new Sketch("4xEDR");
        sketch.addSwitch(description, 4, 1);
        return sketch.build();
    }
}
