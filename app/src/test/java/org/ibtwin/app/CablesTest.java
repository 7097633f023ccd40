package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One byte between two hosts of one leaf, over two HDR links. */
class CablesTest {
    private static final String HEADING = "from_node,from_port,to_node,to_port,length,medium,fec\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "--cable-length=12m, 20",
        "--cable-length=2m, -120",
        "--medium=dac, -120",
        "--module-delay=70ns, 100",
        "--fec=rs-272, -75.7",
        "--cable=leaf1:1 length=20m module-delay=0, 30",
        "--cable=node01 length=20m; node02 length=30m, 150",
        "--cable=node03 length=50m, 0"
    })
    void eachPartOfALinkAddsItsOwnTime(String option, double addedNs) {
        assertThat(latencyNs(option) - latencyNs()).isCloseTo(addedNs, within(0.002));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEADING + "leaf1,1,node01,1,1.5m,passive-copper,rs-544\n",
                HEADING + "node01,,,,150cm,DAC,\n",
                "\uFEFFHall 2;;\r\nFrom;To;Length (m);Cable type\r\nnode01;leaf1:1;1,5;Passive copper\r\n",
                "From,To,Length（m）\nnode01,leaf1:1,１．５\n",
                "From;To;Length (m)\nnode01;leaf1:1;1,50E+00\n",
                "Switch\tPort\tHost\tlength_metres\tFEC\nleaf1\t1\tnode01\t1.5\tn/a\n"
            })
    void aCableListDescribesItsCablesAndNotesTheRest(String text) throws IOException {
        String list = "--cables=" + write(text);

        assertThat(latencyNs(list) - latencyNs()).isCloseTo(-8.5 * 5 - 20, within(0.002));
        assertThat(send(list).err()).contains("links that it does not list");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "from_node,from_port,length\nleaf1,1,30m\n",
                "Switch\nHost;HCA;Length (m)\nnode01;mlx5_0;30\n",
                "length,node\n30m,leaf1:1\n"
            })
    void aListNeedsNoColumnsForTheFarEnd(String text) throws IOException {
        assertThat(latencyNs("--cables=" + write(text))).isEqualTo(latencyNs("--cable=node01 length=30m"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"from_node,to_port,length\nleaf1,1,30m\n", "node,port,to_nod,port,length\nleaf1,1,node01,1,30m\n"
            })
    void aPortOfAnEndThatHasNoNodeIsNotTakenForThatOfTheOther(String text) throws IOException {
        assertThat(send("--cables=" + write(text)).refusal()).contains("no cable is described");
    }

    @Test
    void theColumnsAndRowsThatAreSkippedAreNamed() throws IOException {
        String list = "--cables="
                + write("label,From,To,Lenght (m),FEC,\nC1,node01,leaf1:1,30,rs-544,\nC2,,leaf1:2,30,none,\n");

        assertThat(send(list).err())
                .contains("cables.csv:1: ", "columns were ignored: 'Lenght (m)'\n", "were skipped: line 3");
    }

    @Test
    void oneCableCountsForMoreThanAListAndAListForMoreThanAll() throws IOException {
        String list = "--cables=" + write(HEADING + "leaf1,1,node01,1,20m\nleaf1,2,node02,1,40m\n");

        assertThat(latencyNs(list, "--cable-length=90m", "--cable=node02 length=30m") - latencyNs())
                .isCloseTo((10 + 20) * 5, within(0.002));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "leaf1,1,node01,1,3 | cables.csv:2: '3' is no length",
                "leaf1,1,node01,1,3m,fibre | cables.csv:2: 'fibre' is no medium",
                "leaf1,1,node01,1 | no cable is described",
                "leaf1,1,node09,1,3m | the fabric has none of these cables"
            })
    void aListThatCannotBeUsedIsRefusedWithItsPlace(String row, String why) throws IOException {
        assertThat(send("--cables=" + write(HEADING + row + "\n")).refusal()).contains(why);
    }

    @ParameterizedTest
    @CsvSource({
        "leaf1:1, describes no cable",
        "leaf1:1 colour=red, says nothing about a link",
        "leaf1 length=3m, name one as leaf1:PORT",
        "leaf1:1 ber=2, 0 to 0.5"
    })
    void aBadDescriptionOfOneCableIsRefused(String cable, String why) {
        assertThat(send("--cable=" + cable).refusal()).contains(why);
    }

    @ParameterizedTest
    @CsvSource({
        "medium=passive-copper length=10m, passive-copper reaches only 2 m at HDR, -20",
        "fec=none, PAM4, -75.7",
        "fec=rs-528, HDR links have no FEC rs-528, -10",
        "retransmission=on length=40m, retransmission works up to 30 m, 150"
    })
    void anImpossibleLinkDrawsAWarningThatSaysWhyAndRunsAsAsked(String figures, String why, double addedNs) {
        Run run = send("--cable=leaf1:1 " + figures).succeeded();

        assertThat(run.err()).contains("1 link could not work", "leaf1:1", why);
        assertThat(run.json().get("completion_ns").asDouble() - latencyNs()).isCloseTo(addedNs, within(0.002));
    }

    @Test
    void aRateThatWouldTakeALinkDownDrawsAWarning() {
        assertThat(send("--cable=node09 ber=5e-3").succeeded().err())
                .contains("warning: 1 link", "5e-3 with the FEC rs-544 takes a link down");
    }

    @Test
    void theReportTellsWhereErrorsWereCounted() {
        JsonNode ends = send("--fault=rx-ber node09 1e-3").json().get("link_errors");

        assertThat(ends.findValuesAsString("port")).containsExactly("leaf2:1", "node09 mlx5_0:1");
        assertThat(ends.findValues("raw_ber")).extracting(JsonNode::asDouble).containsExactly(0.0, 1e-3);
    }

    @Test
    void measuredCablesCountAndOptionsOverruleOnlyTheirSignal() throws IOException {
        String measured = "--measured=" + Files.writeString(folder.resolve("node01-mlx5_0.txt"), """
        Operational Info
        FEC                   : Ethernet_Consortium_LL_50G_RS_FEC- (272,257+1)
        Cable Technology      : 850 nm VCSEL
        Transfer Distance [m] : 30
        """);

        assertThat(latencyNs(measured)).isEqualTo(latencyNs("--cable=node01 length=30m fec=rs-272"));
        assertThat(latencyNs(measured, "--fec=rs-544", "--cable-length=10m") - latencyNs())
                .isCloseTo(20 * 5, within(0.002));
        assertThat(send(measured).out()).contains("the length of 1 link", "the FEC of 1 link");
    }

    @Test
    void aMeasuredSlotSlowsOnlyItsOwnHost() throws IOException {
        Path lspci = Files.writeString(folder.resolve("lspci.txt"), """
        node01: 3b:00.0 Infiniband controller: Mellanox Technologies MT28908 Family [ConnectX-6]
        node01:   LnkSta: Speed 8GT/s (downgraded), Width x4 (downgraded)
        """);
        double slowGbps = 4 * 8 * 128 / 130.0 * 256 / 280;

        assertThat(writeGbps("node01", lspci)).isCloseTo(slowGbps, within(0.5));
        assertThat(writeGbps("node03", lspci)).isGreaterThan(150);
    }

    private static double writeGbps(String client, Path measured) {
        return Run.ibtwin("perftest", "ib_write_bw", Run.EXAMPLE, client, "node02", "--measured", measured, "--json")
                .succeeded()
                .json()
                .findValue("bandwidth_gbps")
                .asDouble();
    }

    @Test
    void theUsualChoicesDrawNoWarning() {
        assertThat(send("--cable-length=0.5m..900m").succeeded().err()).isEmpty();
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("cables.csv"), text);
    }

    private static double latencyNs(String... options) {
        return send(options).succeeded().json().get("completion_ns").asDouble();
    }

    private static Run send(String... options) {
        Stream<Object> words =
                Stream.of("simulate", Run.EXAMPLE, "--workload=shift", "--hosts=2", "--size=1", "--json");
        return Run.ibtwin(Stream.concat(words, Stream.of(options)).toArray());
    }
}
