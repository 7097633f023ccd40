package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.formats.Samples.codes;
import static org.ibtwin.formats.Samples.entries;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesReaderTest {
    private final Fabric fabric = Fabrics.fatTree2(4, "4xEDR");
    private final ForwardingTables tables = Samples.shortestPaths(fabric);

    @TempDir
    Path folder;

    private Path dump;

    @BeforeEach
    void writeDump() throws IOException {
        dump = Samples.write(tables, folder.resolve("opensm-lfts.dump"));
    }

    @Test
    void whatWasWrittenReadsBack() throws IOException {
        for (long seed = 0; seed < 20; seed++) {
            ForwardingTables written = Samples.shortestPaths(Fabrics.damaged(Fabrics.random(seed), 1, seed));
            Samples.write(written, dump);
            TablesFile read = TablesReader.read(folder, written.fabric());
            assertThat(read.notices()).isEmpty();
            assertThat(entries(read.tables())).isEqualTo(entries(written));
        }
    }

    @Test
    void aCutAtAnyByteGivesNoWrongEntry() throws IOException {
        ForwardingTables small = Samples.shortestPaths(Fabrics.oneSwitch(12, "4xEDR"));
        List<String> all = entries(small);
        String text = Files.readString(Samples.write(small, dump));
        for (int length = text.indexOf('\n'); length < text.lastIndexOf("dumped"); length++) {
            TablesFile read = TablesReader.read(Files.writeString(dump, text.substring(0, length)), small.fabric());
            assertThat(entries(read.tables()))
                    .filteredOn(entry -> !entry.endsWith(" 255"))
                    .isSubsetOf(all);
            assertThat(codes(read.notices())).containsExactly("cut-off");
        }
    }

    @Test
    void theEntriesUnderAnUnreadableHeadingGoToNoOtherSwitch() throws IOException {
        String text = Files.readString(dump)
                .replaceAll("Unicast.*spine000.*", "garbled")
                .replaceAll(".* dumped\n", "");
        TablesFile read = TablesReader.read(Files.writeString(dump, text), fabric);
        assertThat(entries(read.tables()))
                .filteredOn(entry -> !entry.startsWith("spine000"))
                .isSubsetOf(entries(tables));
        assertThat(codes(read.notices())).contains("unreadable-line", "missing-table");
    }

    @Test
    void furtherLidsThatTheFabricLacksAreSkippedWithANotice() throws IOException {
        ForwardingTables wide =
                Samples.shortestPaths(LidAssignment.complete(fabric, 1).fabric());
        TablesFile read = TablesReader.read(Samples.write(wide, dump), fabric);
        assertThat(entries(read.tables())).isSubsetOf(entries(wide));
        assertThat(codes(read.notices())).containsExactlyInAnyOrder("lids-remapped", "extra-lids");
    }

    @Test
    void tablesWithoutPortGuidsNeedTheLidsOfTheFabric() throws IOException {
        Files.writeString(dump, Files.readString(dump).replaceAll(" #.*", ""));
        assertThat(entries(TablesReader.read(dump, fabric).tables())).isEqualTo(entries(tables));
        String renumbered = Samples.dump(fabric).replaceAll("lid (\\d+)", "lid $100");
        assertRefused(dump, Samples.read(renumbered).fabric(), "the tables use other LIDs than the fabric");
    }

    @Test
    void tablesOfAnotherFabricAreRefusedEvenIfItSharesGuids() throws IOException {
        assertRefused(
                dump, Samples.read(Samples.text("ibnetdiscover.txt")).fabric(), ":1: these tables are from another");
        assertRefused(dump, Fabrics.fatTree2(8, "4xEDR"), "from another fabric");
    }

    @Test
    void aFolderMayHoldStrayFilesButNeedsTables() throws IOException {
        Path stray = Files.writeString(folder.resolve("notes"), "ibroute was run on Monday\n");
        Path renamed = Files.move(dump, folder.resolve("all.txt"));
        assertThat(codes(TablesReader.read(folder, fabric).notices())).containsExactly("skipped-file");
        Files.delete(renamed);
        assertRefused(folder, fabric, "no file in this folder holds unicast tables");
        assertRefused(stray, fabric, "notes:1: the file holds no unicast tables");
    }

    @ParameterizedTest
    @CsvSource({
        "ibnetdiscover-p/avakas-qdr.txt, ibroute/avakas-qdr-all-switches, incomplete-tables",
        "ibnetdiscover-p/plafrim-voltaire-qdr.txt, ibroute/plafrim-voltaire-qdr-all-switches, ''",
        "opensm-dump/ibutils-subnet.lst, opensm-dump/ibutils-osm.fdbs, ''"
    })
    void productionTablesLeadFromEachSwitchToEachHost(String fabricFile, String tablesFile, String notices) {
        Fabric real = FabricReader.read(Corpus.file(fabricFile)).fabric();
        TablesFile read = TablesReader.read(Corpus.file(tablesFile), real);
        assertThat(String.join(" ", codes(read.notices()))).isEqualTo(notices);
        for (Port host : real.hostPorts()) {
            assertThat(real.switches())
                    .allMatch(start -> walk(read.tables(), start, host.lid()).equals(host.node()));
        }
    }

    private static Node walk(ForwardingTables tables, Node start, int lid) {
        Node at = start;
        for (int hop = 0; at.isSwitch() && hop < 64; hop++) {
            at = at.port(tables.port(at.switchIndex(), lid)).peer().node();
        }
        return at;
    }

    private static void assertRefused(Path path, Fabric fabric, String message) {
        assertThatThrownBy(() -> TablesReader.read(path, fabric))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
