package org.ibtwin.formats.internal.observed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.formats.internal.observed.Texts.codes;
import static org.ibtwin.formats.internal.observed.Texts.only;
import static org.ibtwin.formats.internal.observed.Texts.port;
import static org.ibtwin.formats.internal.observed.Texts.read;
import static org.ibtwin.formats.internal.observed.Texts.sample;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Cable;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostReadersTest {
    @Test
    void mlxlinkGivesLinkSignalAndModuleOfThePortThatItsCommandNames() {
        Observations read = read(sample("mlxlink.txt"));
        PortReading port = port(only(read), "node2 mlx5_0");
        Cable cable = port.cable().orElseThrow();
        assertThat(read.notices()).isEmpty();
        assertThat(port.rate()).hasValue(LinkRate.parse("4xEDR"));
        assertThat(port.enabledRate()).hasValue(LinkRate.parse("4xHDR"));
        assertThat(port.signal().fec()).hasValue(Fec.RS_271);
        assertThat(port.signal().rawBer()).hasValue(4e-9);
        assertThat(port.signal().effectiveBer()).isEmpty();
        assertThat(port.signal().countedSeconds()).hasValue(150);
        assertThat(cable.medium()).hasValue(Medium.ACTIVE_OPTICAL);
        assertThat(cable.lengthMetres()).hasValue(20);
        assertThat(cable.rxDbm().values()).containsExactly(0.0, -1.0, -14.5, 0.0);
        assertThat(cable.rxDbm().low()).hasValue(-14);
    }

    @Test
    void theReachOfATransceiverIsNoLength() {
        String text =
                sample("mlxlink.txt").replace("Active cable (active copper / optics)", "Optical Module (separated)");
        Cable cable = only(read(text)).ports().getFirst().cable().orElseThrow();
        assertThat(cable.lengthMetres()).isEmpty();
        assertThat(cable.medium()).hasValue(Medium.MULTIMODE);
    }

    @Test
    void mlxlinksJsonReadsLikeItsText() {
        String fields = sample("mlxlink.txt")
                .lines()
                .filter(line -> line.contains(" : "))
                .map(line -> "\"" + line.replaceFirst(" +: ", "\" : \"") + "\"")
                .collect(Collectors.joining(",\n"));
        String json = "{\n\"result\" : {\n\"output\" : {\n\"All Info\" : {\n" + fields + "}}}}\n";
        for (String text : List.of(json, json.replace("\n", ""))) {
            assertThat(only(read("root@node2:~$ mlxlink -d mlx5_0 --json\n" + text))
                            .ports())
                    .isEqualTo(only(read(sample("mlxlink.txt"))).ports());
        }
    }

    @Test
    void bannersAndLidsNameThePortsOfMlxlink() {
        String run = sample("mlxlink.txt").replaceFirst(".*\n", "");
        Snapshot snapshot = only(read("$ for d in mlx5_*; do echo \"== $d ==\"; mlxlink -d $d; done\n== mlx5_0 ==\n"
                + run + "== mlx5_1 ==\n" + run + "# mlxlink -d lid-0x1f -p 7\n" + run));
        assertThat(snapshot.ports())
                .extracting(reading -> reading.port().toString())
                .containsExactly("node2 mlx5_0", "node2 mlx5_1", "LID 31:7");
    }

    @Test
    void ibstatGivesNoRateOrLidOfAPortThatIsDown() {
        Snapshot snapshot = only(read(sample("ibstat.txt")));
        assertThat(snapshot.ports())
                .extracting(PortReading::rate)
                .containsExactly(Optional.of(LinkRate.parse("4xFDR10")), Optional.empty());
        assertThat(snapshot.ports().getLast().status()).hasValue(PortStatus.DISABLED);
        assertThat(snapshot.ports().getLast().port().node().lid()).isZero();
        assertThat(snapshot.nodes().getFirst().firmware()).isEqualTo("2.42.500");
    }

    @Test
    void lspciGivesOnlyAdaptersThatHaveALink() {
        assertThat(only(read(sample("lspci.txt"))).nodes()).singleElement().satisfies(adapter -> {
            assertThat(adapter.node()).hasToString("node2 3b:00.0");
            assertThat(adapter.pcie()).hasValue(new Pcie(3, 4));
            assertThat(adapter.capablePcie()).hasValue(new Pcie(4, 16));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"mlxlink.txt", "ibstat.txt", "lspci.txt"})
    void theHostsOfPdshDshbakAndLoopsAreKeptApart(String name) {
        String text = sample(name).replaceFirst("\\[root.*\n", "");
        String interleaved = text.lines()
                .map(line -> "gpu1: " + line + "\ngpu2: " + line + "\n")
                .collect(Collectors.joining());
        String gathered = "--------\ngpu1\n--------\n" + text + "--------\ngpu2\n--------\n" + text;
        String echoed = "=== gpu1 ===\n" + text + "=== gpu2 ===\n" + text;
        for (String both : List.of(interleaved, gathered, echoed)) {
            Snapshot snapshot = only(read(both));
            assertThat(codes(read(both))).doesNotContain("unreadable-line", "assumed-host");
            assertThat(Stream.concat(
                                    snapshot.ports().stream()
                                            .map(port -> port.port().node()),
                                    snapshot.nodes().stream().map(NodeReading::node))
                            .map(NodeRef::host)
                            .distinct())
                    .containsExactly("gpu1", "gpu2");
        }
    }

    @Test
    void aCopyOrAListingOfSysfsGivesGuidsCountersAndTheSlot(@TempDir Path folder) throws IOException {
        Map<String, String> files = Map.of(
                "node_guid", "0000:0000:0000:0100",
                "device/current_link_speed", "16.0 GT/s PCIe",
                "device/current_link_width", "8",
                "ports/1/gids/0", "fe80:0000:0000:0000:0000:0000:0000:0101",
                "ports/1/rate", "2.5 Gb/sec (1X)",
                "ports/1/pkeys/0", "0x8001",
                "ports/1/pkeys/1", "0x0000",
                "ports/1/counters/link_downed", "255",
                "ports/1/counters/symbol_error", "N/A (no PMA)",
                "ports/1/counters/port_rcv_errors", "1x");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve("sys/class/infiniband/mlx5_0/" + file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue() + "\n");
        }
        Observations read = SnapshotReader.read(folder);
        PortReading port = only(read).ports().getFirst();
        assertThat(codes(read)).containsExactly("skipped-file");
        assertThat(port.port().node().portGuid()).isEqualTo(0x101);
        assertThat(port.rate()).hasValue(LinkRate.parse("1xSDR"));
        assertThat(port.pkeys()).containsExactly(0x8001);
        assertThat(port.counters())
                .isEqualTo(Counters.builder()
                        .add(PortCounter.LINK_DOWNED, 255, true)
                        .build());
        assertThat(only(read).nodes().getFirst().pcie()).hasValue(new Pcie(4, 8));

        String listing = files.entrySet().stream()
                .map(file -> "/sys/class/infiniband/mlx5_0/" + file.getKey() + ":" + file.getValue() + "\n")
                .collect(Collectors.joining());
        assertThat(only(read(listing)).ports()).isEqualTo(only(read).ports());
        assertThat(only(read(listing)).nodes()).isEqualTo(only(read).nodes());
    }

    @Test
    void managersComeFromSminfoAndSaquery() {
        Observations read = read("""
                sminfo: sm lid 1 sm guid 0x101, activity count 9 priority 14 state 3 SMINFO_MASTER
                SMInfoRecord dump:
                    RID
                    LID...................2
                    SMInfo dump:
                    GUID..................0x0000000000000111
                    SM_Key................0x0000000000000000
                    Priority..............5
                    SMState...............2
                """);
        assertThat(read.notices()).isEmpty();
        assertThat(read.snapshots().stream().flatMap(snapshot -> snapshot.managers().stream()))
                .map(manager -> manager.port().node().lid() + " " + manager.state() + " " + manager.priority())
                .containsExactly("1 MASTER 14", "2 STANDBY 5");
    }

    @Test
    void perftestGivesItsEndsAndItsFailures() {
        String run = """
                RDMA_Write Latency Test
                 local address: LID 0x0a QPN 0x01 PSN 0x02
                 remote address: LID 0x0b QPN 0x01 PSN 0x02
                 #bytes #iterations t_min[usec] t_max[usec] t_typical[usec]
                """;
        List<PathReading> paths = only(read(run + " 2 1000 1.0 9.0 1.25\n" + run + " Failed status 12: wr_id 0\n"))
                .paths();
        assertThat(paths).hasSize(2).allMatch(path -> path.ends().toString().equals("[LID 10, LID 11]"));
        assertThat(paths)
                .filteredOn(path -> !path.hasFailed())
                .extracting(PathReading::latencyUs)
                .containsExactly(OptionalDouble.of(1.25));
    }

    @Test
    void ncclGivesHostsBusBandwidthAndThePairsThatRanOutOfRetries() {
        Observations read = read("""
                # Collective test starting: all_gather_perf
                #  Rank  0 Group  0 Pid  11 on       gpu1 device  0 [0000:1b:00] NVIDIA H100
                #  Rank  1 Group  0 Pid  12 on       gpu2 device  0 [0000:1b:00] NVIDIA H100
                gpu1:11:21 [0] net_ib.cc:9 NCCL WARN NET/IB: Got completion from peer 10.0.0.2<4000> with status=12 opcode=0 len=0 vendor err 129 (Recv) hca mlx5_3
                gpu1:11:21 [0] net_ib.cc:9 NCCL WARN NET/IB: Got completion from peer 10.0.0.7<4000> with status=5 opcode=0 len=0 vendor err 249 (Recv) hca mlx5_3
                3: gpu3:13:23 [0] net_ib.cc:9 NCCL WARN NET/IB : Got completion from peer 10.0.0.9<4000> with error 12, opcode 0, len 0, vendor err 129
                gpu2:12:22 [0] NCCL INFO NET/IB : Using [0]mlx5_0:1/IB [RO]; OOB eth0:10.0.0.2<0>
                   1048576   131072   float   none   -1   21845   48.00   24.00   0   21781   48.10   24.05   0
                """);
        assertThat(read.snapshots().stream().flatMap(snapshot -> snapshot.paths().stream()))
                .map(path -> path.test() + " " + path.ends() + " " + path.gbps().orElse(0) + " "
                        + path.latencyUs().orElse(0))
                .containsExactlyInAnyOrder(
                        "all_gather [gpu1, gpu2] 192.0 21845.0",
                        "NCCL [gpu1 mlx5_3, gpu2] 0.0 0.0",
                        "NCCL [gpu3, 10.0.0.9] 0.0 0.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mlx5_ib%d", "mt4123_pciconf%d", "4%d:00.0"})
    void aBannerNamesTheDeviceOfEachRunOfMlxlink(String device) {
        String run = "===== " + device + " =====\nOperational Info\nState : Active\n";
        assertThat(only(read(run.formatted(0) + run.formatted(1))).ports())
                .map(reading -> reading.port().toString())
                .containsExactly("node2 " + device.formatted(0), "node2 " + device.formatted(1));
    }

    @Test
    void runsOfMlxlinkThatNameNoDeviceAreOfOneOnlyIfDatesPartThem() {
        String run = "Operational Info\nState : Active\nLink Down Counter : 4\n";
        assertThat(only(read(run.repeat(3))).ports()).hasSize(3);
        assertThat(read("1767578400\n" + run + "1767578700\n" + run).snapshots())
                .map(snapshot -> snapshot.ports().getFirst().port().toString())
                .containsExactly("node2", "node2");
    }

    @Test
    void aJobsLogInWhichNothingFailedIsReadAsSuch() {
        assertThat(codes(read("gpu01:1:2 [0] NCCL INFO Init COMPLETE\n"))).containsExactly("no-failed-transfer");
    }

    @Test
    void aFailureIsReadInTheWordsOfNcclsFailover() {
        String line =
                "gpu01:1:2 [0] p2p.cc:1 NCCL WARN NET/IB : Irrecoverable error. Peer: gpu02<123>, wr_id=1, status=IBV_WC_RETRY_EXC_ERR(12), qpn=4, hca=mlx5_3\n";
        assertThat(only(read(line)).paths().getFirst().ends())
                .map(Object::toString)
                .containsExactly("gpu01 mlx5_3", "gpu02");
    }

    @ParameterizedTest
    @ValueSource(strings = {"> ", "> > ", "[1,0]<stdout>:"})
    void outputThatIsQuotedOrTaggedReadsLikeAnyOther(String margin) {
        String plain = sample("ibqueryerrors.txt");
        assertThat(only(read(plain.replaceAll("(?m)^", margin)))).isEqualTo(only(read(plain)));
    }

    @Test
    void whatIbdiagnetsLogComplainsOfIsPassedOn() {
        assertThat(
                        codes(
                                read(
                                        "-I- Links Check\n-E- Links Check finished with errors\nMaster SM: Port=1 LID=1 GUID=0x1 devid=4123 Priority:15 Node_Type=CA\n")))
                .containsExactly("ibdiagnet-finding");
    }

    @Test
    void whatClushFoldsUnderOneHeadingHoldsForEachHost() {
        assertThat(only(read("---------------\ngpu[01-02],io1 (3)\n---------------\n" + sample("lspci.txt")))
                        .nodes())
                .map(reading -> reading.node().toString())
                .containsExactly("gpu01 3b:00.0", "gpu02 3b:00.0", "io1 3b:00.0");
    }
}
