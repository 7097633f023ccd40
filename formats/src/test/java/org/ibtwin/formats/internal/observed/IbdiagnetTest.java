package org.ibtwin.formats.internal.observed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.formats.internal.observed.Texts.codes;
import static org.ibtwin.formats.internal.observed.Texts.only;
import static org.ibtwin.formats.internal.observed.Texts.port;
import static org.ibtwin.formats.internal.observed.Texts.read;
import static org.ibtwin.formats.internal.observed.Texts.sample;
import static org.ibtwin.formats.internal.observed.Texts.stream;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpec;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.PlanReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IbdiagnetTest {
    private static final String DATABASE = sample("ibdiagnet2.db_csv");
    private static final String LEAF = "leaf \"a\", rack 1";

    @Test
    void theDatabaseIsAFabricWithWhatWasMeasuredOfItsLinks() {
        FabricFile file = FabricReader.read(stream(DATABASE), "db");
        assertThat(file.format()).isEqualTo(FabricFormat.DB_CSV);
        assertThat(file.notices()).isEmpty();
        assertThat(file.fabric().switches().getFirst().description()).isEqualTo(LEAF);
        assertThat(file.fabric().links())
                .extracting(link -> link.rate().toString())
                .containsExactly("4xHDR", "2xHDR");
        assertThat(file.fabric().links())
                .extracting(Link::measured)
                .containsExactly(
                        spec(Medium.PASSIVE_COPPER, 2, Fec.RS_271).withRetransmission(true),
                        spec(Medium.ACTIVE_OPTICAL, 30, Fec.RS_544)
                                .withRetransmission(false)
                                .withRawBer(3e-6));
    }

    @Test
    void itsPlaceholdersAreUnknown() {
        Snapshot snapshot = only(read(DATABASE));
        assertThat(snapshot.time()).hasValue(Instant.parse("2026-02-03T03:05:06Z"));
        assertThat(port(snapshot, LEAF + ":1").counters())
                .isEqualTo(Counters.builder()
                        .add(PortCounter.SYMBOL_ERRORS, 65535, true)
                        .add(PortCounter.XMIT_DATA_WORDS, 9_000_000_000L)
                        .build());
        assertThat(port(snapshot, LEAF + ":2").counters().get(PortCounter.RCV_ERRORS))
                .isEmpty();
        assertThat(port(snapshot, LEAF + ":2").enabledRate()).hasValue(LinkRate.parse("4xHDR"));
        assertThat(port(snapshot, LEAF + ":3").status()).hasValue(PortStatus.DISABLED);
        assertThat(port(snapshot, LEAF + ":3").rate()).isEmpty();
        assertThat(port(snapshot, "node2 mlx5_0:1").signal().symbolBer()).isEmpty();
    }

    @Test
    void mellanoxsExtensionsTellFdr10FromQdr() {
        String database = DATABASE.replace(",1028,", ",4,") + """
        START_EXTENDED_PORT_INFO
        NodeGuid,PortNum,LinkSpeedActive
        0x200,1,0x01
        0x200,2,0x00
        END_EXTENDED_PORT_INFO
        """;
        assertThat(read(database).fabric().orElseThrow().links())
                .extracting(link -> link.rate().toString())
                .containsExactly("4xFDR10", "2xQDR");
    }

    @Test
    void aNodeWhoseRowIsLostKeepsItsCables() {
        Observations read = read(DATABASE.replace(",4,2,0x200", ",4,0x200"));
        assertThat(codes(read)).containsExactly("unreadable-line", "missing-node");
        assertThat(read.fabric().orElseThrow().switches().getFirst().linkedPorts())
                .hasSize(2);
    }

    @Test
    void otherFilesDescribeTheLinksOfAnyFabric(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("link.txt"), sample("mlxlink.txt"));
        Files.writeString(folder.resolve("node1-lspci.txt"), sample("lspci.txt"));
        Files.writeString(folder.resolve("node9.lspci"), sample("lspci.txt"));
        FabricFile file = FabricReader.withMeasurements(FabricReader.read(stream(DATABASE), "db"), List.of(folder));
        assertThat(file.fabric().links().getLast().measured())
                .isEqualTo(spec(Medium.ACTIVE_OPTICAL, 20, Fec.RS_271)
                        .withRetransmission(false)
                        .withRawBer(4e-9));
        assertThat(file.fabric().hostPorts().getFirst().node().pcie()).hasValue(new Pcie(3, 4));
        assertThat(file.notices().getLast().message()).contains("node9 3b:00.0, which cannot be found");
    }

    @Test
    void anErrorRateIsNotUsedWithoutItsCode() {
        FabricFile file = FabricReader.read(stream(DATABASE.replace(",5,4,4,0", ",5,4,8,0")), "db");
        assertThat(file.fabric().links().getLast().measured().rawBer()).isEmpty();
        assertThat(file.notices()).extracting(Notice::code).containsExactly("unknown-fec");
    }

    @Test
    void aFolderGivesOneSnapshotForEachRun(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("ibdiagnet2.db_csv"), DATABASE);
        Files.writeString(folder.resolve("ibdiagnet2.net_dump_ext"), """
                # Running timestamp : 2026-02-03 04:05:06 CET +0100
                Ty : # : #IB : GUID : Sta : PhysSta : LWA : LSA : FEC mode : RTR : Raw BER : Symbol BER : Node Desc
                CA : 1 : 1 : 0x101 : ACT : LINK UP : 4x : 50 : MLNX_RS_271_257_PLR : NO-RTR : 7e-08 : 1.5e-254 : "node1 mlx5_0"
                """);
        Files.writeString(folder.resolve("ibdiagnet2.cables"), """
                # Running timestamp : 2026-01-01 00:00:00 UTC +0000
                Port=3 Lid=0x0003 GUID=0x200 Port Name=leaf/P3
                SN: S3
                RX1 Power: -999.999 mW, 0.000 dBm
                RX2 Power: inf mW, 65496.000 dBm
                """);
        Observations read = SnapshotReader.read(folder);
        assertThat(codes(read)).containsExactly("older-file");
        assertThat(read.snapshots()).hasSize(2);
        assertThat(read.snapshots()
                        .getFirst()
                        .ports()
                        .getFirst()
                        .cable()
                        .orElseThrow()
                        .rxDbm()
                        .values())
                .containsExactly(-40.0);
        assertThat(port(read.snapshots().getLast(), "node1 mlx5_0:1").signal().rawBer())
                .hasValue(7e-8);
        assertThat(FabricReader.read(folder)
                        .fabric()
                        .links()
                        .getFirst()
                        .measured()
                        .rawBer())
                .hasValue(7e-8);
        assertThat(PlanReader.read(folder).plan().cables())
                .isEqualTo(PlanReader.read(folder.resolve("ibdiagnet2.db_csv"))
                        .plan()
                        .cables())
                .hasSize(2);
    }

    private static LinkSpec spec(Medium medium, double metres, Fec fec) {
        return LinkSpec.defaults().withMedium(medium).withLengthMetres(metres).withFec(fec);
    }
}
