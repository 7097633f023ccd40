package org.ibtwin.formats.internal.observed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.formats.internal.observed.Texts.codes;
import static org.ibtwin.formats.internal.observed.Texts.only;
import static org.ibtwin.formats.internal.observed.Texts.port;
import static org.ibtwin.formats.internal.observed.Texts.read;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ObservedCorpusTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "perfquery",
                "ibqueryerrors",
                "ibdiagnet2",
                "mlxlink",
                "ibstat",
                "ibstatus",
                "sysfs",
                "lspci",
                "perftest",
                "nccl-tests"
            })
    void everyFileIsReadWhole(String kind) {
        for (Path file : Folders.entries(Corpus.file(kind))) {
            Observations read = SnapshotReader.read(file);
            assertThat(read.snapshots()).isNotEmpty();
            assertThat(codes(read).contains("unreadable-line"))
                    .as("%s", read.notices())
                    .isEqualTo(file.endsWith("ib_write_bw-notes.txt"));
        }
    }

    @Test
    void ibdiagnetsFilesAgreeWithEachOtherAndWithItsLog() {
        Snapshot database = only(SnapshotReader.read(Corpus.file("ibdiagnet2/ndr-sequoia.db_csv")));
        Fabric fabric = database.fabric().orElseThrow();
        assertThat(fabric.switches()).hasSize(9);
        assertThat(fabric.nodes(NodeKind.ADAPTER)).hasSize(256);
        assertThat(fabric.nodes(NodeKind.AGGREGATION_NODE)).hasSize(7);
        assertThat(fabric.links()).hasSize(271);
        for (String other : List.of("ndr-sequoia.ibnetdiscover", "ndr-sequoia.net_dump")) {
            assertThat(cables(FabricReader.read(Corpus.file("ibdiagnet2/" + other))
                            .fabric()))
                    .isEqualTo(cables(fabric));
        }
        assertThat(database.nodes().stream().map(ObservedCorpusTest::firmware))
                .containsAll(only(SnapshotReader.read(Corpus.file("ibdiagnet2/ndr-sequoia.log"))).nodes().stream()
                        .map(ObservedCorpusTest::firmware)
                        .toList())
                .anyMatch(node -> node.endsWith("MT54002 MT_0000000579 31.2012.1068"));
    }

    @Test
    void theSymbolErrorsOfTwoPortsAreSaturated() {
        assertThat(only(SnapshotReader.read(Corpus.file("ibqueryerrors"))).ports())
                .filteredOn(reading -> reading.counters().isSaturated(PortCounter.SYMBOL_ERRORS))
                .extracting(reading -> reading.port().number())
                .containsExactly(5, 7);
    }

    private static String firmware(NodeReading node) {
        return node.node().guid() + " " + node.model() + " " + node.board() + " " + node.firmware();
    }

    private static Set<Set<String>> cables(Fabric fabric) {
        return fabric.links().stream()
                .map(link -> Stream.of(link.a(), link.b())
                        .map(port -> port.guid() + " " + port.number() + " " + port.lid() + " " + link.rate())
                        .collect(Collectors.toSet()))
                .collect(Collectors.toSet());
    }
}
