package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.formats.Samples.cables;
import static org.ibtwin.formats.Samples.codes;
import static org.ibtwin.formats.Samples.read;
import static org.ibtwin.formats.Samples.text;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FabricReaderTest {
    @Test
    void aDumpGivesNodesWithTheirKindsAndRates() throws IOException {
        FabricFile file = read(text("ibnetdiscover.txt"));
        assertThat(file.format()).isEqualTo(FabricFormat.IBNETDISCOVER);
        assertThat(file.fabric().nodes(NodeKind.AGGREGATION_NODE)).hasSize(1);
        assertThat(cables(file.fabric(), Port::toString))
                .containsExactly(
                        "Core 4036 # \"b\":1 - alpha mlx4_0:2 1xSDR",
                        "Core 4036 # \"b\":2 - gamma mlx4_0:1 4xFDR10",
                        "Core 4036 # \"b\":3 - edge-a:10 4xQDR",
                        "Core 4036 # \"b\":4 - edge-a:11 12xDDR",
                        "Mellanox Technologies Aggregation Node:1 - edge-a:12 4xNDR",
                        "alpha mlx4_0:1 - edge-a:1 4xFDR",
                        "beta mlx5_0:1 - edge-a:2 2xHDR");
    }

    @Test
    void labelsRoutersAndLmcAreKept() {
        Fabric fabric = read("""
                Switch 4 "S-0000000000000010" # " sw " base port 0 lid 65535 lmc 0
                [1](1/16/2) "H-0000000000000020"[1](21) # "host" lid 4 4xXDR
                [2](17) "R-0000000000000030"[1](31) # "gateway" lid 0 4xNDR s=4 w=2 v=4
                Ca 1 "H-0000000000000020" # "host"
                [1](B1D0F0/0/0/1)(21) "S-0000000000000010"[1] # lid 4 lmc 2 " sw " lid 65535 4xXDR
                Rt 1 "R-0000000000000030" # "gateway"
                [1](31) "S-0000000000000010"[2] # lid 0 lmc 0 " sw " lid 65535 4xNDR s=4 w=2 v=4
                """).fabric();
        assertThat(fabric.nodes()).extracting(Node::description).containsExactly(" sw ", "host", "gateway");
        assertThat(fabric.nodes(NodeKind.ROUTER)).hasSize(1);
        assertThat(fabric.ports())
                .extracting(Port::label)
                .containsExactly("", "1/16/2", "17", "", "", "B1D0F0/0/0/1", "");
        assertThat(fabric.endPorts())
                .extracting(port -> port.guid() + " " + port.lid() + " " + port.lmc())
                .containsExactly("16 65535 0", "33 4 2", "49 0 0");
    }

    @Test
    void aNetFileGetsGuidsFromNamesAndOneNoticeForAllAssumedRates() {
        FabricFile file = read("""
                Switch 8 "sw"
                [1] "a"[1]
                [2] "b"

                Hca 1 "a"
                [1] "sw"[1]

                Hca 1 "b"
                [1] "sw"[2]""");
        assertThat(file.format()).isEqualTo(FabricFormat.IBSIM);
        assertThat(file.fabric().nodes()).extracting(Node::guidOrigin).containsOnly(GuidOrigin.NAME);
        assertThat(file.fabric().hostPorts())
                .allMatch(port -> port.guid() == port.node().guid() + 1);
        assertThat(file.notices()).singleElement().asString().contains("dump:2: assumed 4xSDR", "line 2; line 3");
    }

    @Test
    void anUnknownRateBecomesTheCommonestOne() throws IOException {
        FabricFile file =
                read(text("ibnetdiscover.txt").replace("1xSDR", "4x???").replace("12xDDR", "4xQDR"));
        assertThat(cables(file.fabric(), Port::toString)).contains("Core 4036 # \"b\":1 - alpha mlx4_0:2 4xQDR");
        assertThat(codes(file.notices())).containsExactly("assumed-rate");
    }

    @Test
    void failedQueriesAreReportedOnceWithThePortBehindWhichTheyFailed() throws IOException {
        String timeout = "src/query_smp.c:195; umad (DR path slid 0; dlid 0; 0,1,10,7 Attr 0x11:0) bad status 110\n";
        FabricFile file = read(timeout.repeat(300) + text("ibnetdiscover.txt"));
        assertThat(file.notices())
                .singleElement()
                .asString()
                .contains("incomplete-discovery", "dump:1:", "behind Core 4036 # \"b\":7")
                .doesNotContain("more");
    }

    @Test
    void endsThatDisagreeAreRefusedWithBothLines() throws IOException {
        String moved = text("ibnetdiscover.txt").replace("\"S-0200000000001000\"[2]", "\"S-0200000000001000\"[5]");
        assertRefused(moved, "dump:40: the two ends of a cable disagree", "on line 12");
        String beyond = text("ibnetdiscover.txt").replace("\"S-0200000000002000\"[3]", "\"S-0200000000002000\"[9]");
        assertRefused(beyond, "dump:13:", "line 21 gives it 8 ports");
        String list = text("ibnetdiscover-p.txt").replace("HDR - SW   101  2", "HDR - SW   101  3");
        assertRefused(list, "the two ends of a cable disagree", "on line 2");
    }

    @Test
    void endsThatDifferInRateKeepTheFirstWithANotice() throws IOException {
        FabricFile file = read(text("ibnetdiscover.txt").replace("lid 101 2xHDR", "lid 101 1xHDR"));
        assertThat(file.notices()).singleElement().asString().contains("1xHDR on line 40 but 2xHDR on line 12");
    }

    @Test
    void aPortGuidUnderTwoLidsGivesOneConflictForItsSecondCable() {
        FabricFile file = read("""
                CA 5 1 0x21 4x EDR - SW 1 1 0x10 ( 'host' - 'sw' )
                CA 6 1 0x21 4x EDR - SW 1 2 0x10 ( 'clone' - 'sw' )
                SW 1 1 0x10 4x EDR - CA 5 1 0x21 ( 'sw' - 'host' )
                SW 1 2 0x10 4x EDR - CA 6 1 0x21 ( 'sw' - 'clone' )
                """);
        assertThat(cables(file.fabric(), Port::toString)).containsExactly("host:1 - sw:1 4xEDR");
        assertThat(file.conflicts()).singleElement().asString().contains("dump:2:", "cabled twice", "line 1");
    }

    @Test
    void twoRecordsOfOneGuidAreTwoNodesIfTheirCablesDiffer() throws IOException {
        String text = text("ibnetdiscover.txt");
        Fabric twins = read(text.replace("20000000000500", "20000000000400")).fabric();
        assertThat(cables(twins, Port::toString)).isEqualTo(cables(read(text).fabric(), Port::toString));
        assertThat(twins.nodes())
                .filteredOn(node -> node.guid() == 0x0200000000004000L)
                .hasSize(2);

        String cutInTheSecond = text.replace("20000000000500", "20000000000400").replaceFirst("\\[1\\].*\n$", "");
        assertThat(cables(read(cutInTheSecond).fabric())).isEqualTo(cables(twins));

        FabricFile pastedTwice = read(text + text);
        assertThat(pastedTwice.fabric().nodes()).hasSize(6);
        assertThat(codes(pastedTwice.notices())).containsExactly("repeated-node");
    }

    @Test
    void oldIblinkinfoListsOnlySwitchesAndKeepsTheirPeers() {
        FabricFile file = read("""
                Switch 0x0000000000000010 old switch:
                      7    1[  ]  ==( 4X 2.5 Gbps Active /   LinkUp)==>       8    1[  ] "a HCA-1" ( Could be 5.0 Gbps)
                      7    2[ 9]  ==( 4X10.0 Gbps Active/  LinkUp)==>       9    2[  ] "b HCA-1" ( )
                      7    3[  ]  ==( 4X 2.5 Gbps   Down/ Polling)==>             [  ] "" ( )
                      7    4[  ]  ==( 4X 5.0 Gbps Active/  LinkUp)==>      "Port not available"
                """);
        assertThat(cables(file.fabric(), Port::toString))
                .containsExactly("a HCA-1:1 - old switch:1 4xSDR", "b HCA-1:2 - old switch:2 4xQDR");
        assertThat(file.fabric().hosts()).hasSize(2);
        assertThat(codes(file.notices())).containsExactly("incomplete-discovery", "missing-node");
    }

    @Test
    void iblinkinfoWithoutLidsIsMatchedByDescriptionButNeverGuessed() throws IOException {
        String unnumbered = text("iblinkinfo.txt").replaceAll("\\d+( +\\d+\\[)", "0$1");
        assertThat(read(unnumbered).fabric().links()).hasSize(7);

        String twoAlike = """
                Switch: 0x10 sw:
                  0 1[ ] ==( 4X 10.0 Gbps Initialize/ LinkUp)==> 0 1[ ] "hca" ( )
                CA: hca:
                  0x21 0 1[ ] ==( 4X 10.0 Gbps Initialize/ LinkUp)==> 0 1[ ] "sw" ( )
                """;
        FabricFile file = read(twoAlike + twoAlike.replace("0x", "0x1"));
        assertThat(file.fabric().links()).isEmpty();
        assertThat(codes(file.notices())).containsExactly("ambiguous-peer");
    }

    @Test
    void anUnrelatedFileIsRefusedAtItsFirstLineOfText() {
        assertRefused("# notes\n\nSwitch it off and on again.\n", "dump:3: 'Switch it off", "ibnetdiscover");
        assertRefused("ibpanic: [7] main: stat of IB device 'mlx5_0' failed\n", "dump:1:", "but the error 'ibpanic");
    }

    @Test
    void aNodeNameMapNamesNodesAndReportsItsOwnFaults(@TempDir Path folder) throws IOException {
        Path dump = Files.writeString(folder.resolve("dump"), text("ibnetdiscover.txt"));
        Path map = Files.writeString(folder.resolve("map"), """
                # switches
                0x0200000000002000 "core # 1" # comment
                  0x200000000004001	bare name # by port GUID
                0x0200000000002000 "second name"
                nonsense
                """);
        FabricFile file = FabricReader.read(dump, NodeNameMap.read(map));
        assertThat(file.fabric().nodes()).extracting(Node::name).contains("core # 1", "bare name");
        assertThat(codes(file.notices())).containsExactly("name-given-twice", "unreadable-line");
        assertThatThrownBy(() -> NodeNameMap.read(dump)).hasMessageContaining("dump:6: this is no node-name-map");
    }

    private static void assertRefused(String text, String... parts) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(InputException.class).hasMessageContainingAll(parts);
    }
}
