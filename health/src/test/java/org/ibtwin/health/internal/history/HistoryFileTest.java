package org.ibtwin.health.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.health.internal.history.Samples.START;
import static org.ibtwin.health.internal.history.Samples.contentOf;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can happen to the file. */
class HistoryFileTest {
    @TempDir
    Path folder;

    /** Adds snapshots for ever, and prints the number of each that is finished. */
    static final class Adder {
        private Adder() {}

        public static void main(String[] args) {
            try (History history = History.openOrCreate(Path.of(args[0]))) {
                for (int minute = history.entries().size(); ; minute++) {
                    System.out.println(history.add(sweep(minute), START).entry().id());
                }
            } catch (InputException e) {
                System.out.println(e.getMessage());
            }
        }

        static Snapshot sweep(int minute) {
            return Samples.sweep(Fabrics.fatTree3(8, "4xEDR"), minute, Samples.counters(minute, 1000L * minute));
        }
    }

    @Test
    void aFileOfVersionOneIsReadAndTakesMore() throws IOException {
        try (History history = History.open(versionOne())) {
            assertThat(contentOf(history.snapshot(1))).isEqualTo(contentOf(Samples.everything()));
            assertThat(history.baseline().orElseThrow().entry().id()).isEqualTo(1);
            assertThat(history.acknowledgements(START))
                    .map(Acknowledgement::note)
                    .containsExactly("known");
            assertThat(history.add(Samples.everything(), START).isNew()).isFalse();
            assertThat(history.add(Samples.everything().withTime(Samples.minute(1)), START)
                            .isNew())
                    .isTrue();
        }
    }

    @Test
    void newFilesHaveTheTablesOfVersionOne() throws IOException {
        History.openOrCreate(file()).close();

        assertThat(schema(file())).isEqualTo(schema(versionOne()));
    }

    /** A constant that is renamed makes old files unreadable, and one that is added needs a new version. */
    @Test
    void theWordsThatFilesHoldAreThoseOfVersionOne() {
        assertThat(Stream.of(
                                NodeKind.class,
                                GuidOrigin.class,
                                PortStatus.class,
                                ManagerReading.State.class,
                                LinkSpeed.class,
                                Fec.class,
                                Medium.class,
                                CounterRows.Kind.class)
                        .map(type -> Stream.of(type.getEnumConstants())
                                .map(Cells::word)
                                .sorted()
                                .collect(Collectors.joining(" "))))
                .containsExactly(
                        "adapter aggregation_node router switch",
                        "name node port",
                        "active armed disabled down initializing",
                        "discovering master not_active standby",
                        "ddr edr fdr fdr10 hdr ndr qdr sdr xdr",
                        "fire_code none rs_271 rs_272 rs_528 rs_544",
                        "active_copper active_optical backplane multimode passive_copper single_mode",
                        "increase node port");
    }

    @Test
    void aNewerVersionIsRefusedUntouched() throws IOException {
        try (History opened = History.openOrCreate(file())) {
            sql("PRAGMA user_version = 2");
            assertThatThrownBy(() -> opened.add(Samples.everything(), START)).hasMessageContaining("version 2");
        }

        assertRefusedUntouched("use a newer ibtwin");
    }

    @Test
    void anotherProgramsDatabaseIsRefusedUntouched() throws IOException {
        sql("CREATE TABLE snapshot (id)");

        assertRefusedUntouched("it is no history");
    }

    @Test
    void aDumpThatIsTakenForAHistoryIsRefusedUntouched() throws IOException {
        Files.writeString(file(), "Switch 36 \"S-0002c90300000001\"\n".repeat(50));

        assertRefusedUntouched("it is no history");
    }

    @Test
    void readingMakesNoFile() {
        assertThatThrownBy(() -> History.open(file())).hasMessageContaining("no history yet");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void twoWritersLoseNothing() {
        Stream.of(0, 1)
                .map(parity -> CompletableFuture.runAsync(
                        () -> {
                            try (History history = History.openOrCreate(file())) {
                                IntStream.range(0, 4).forEach(i -> history.add(Adder.sweep(2 * i + parity), START));
                            }
                        },
                        work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(wholeSnapshots()).isEqualTo(8);
    }

    @Test
    void aKillWithinAWriteLosesNoFinishedSnapshot() throws Exception {
        Path journal = folder.resolve(file().getFileName() + "-journal");
        for (int kill = 0; kill < Integer.getInteger("ibtwin.kills", 1); kill++) {
            Process adder = adder("unlimited");
            try (BufferedReader out = adder.inputReader()) {
                int finished = Integer.parseInt(out.readLine());
                while (adder.isAlive() && !hasBegunToCommit(journal)) {
                    Thread.onSpinWait();
                }
                adder.destroyForcibly().waitFor();

                assertThat(wholeSnapshots()).isGreaterThanOrEqualTo(finished);
            } finally {
                adder.destroyForcibly();
            }
        }
    }

    @Test
    void aFullDiskLosesNoFinishedSnapshot() throws Exception {
        // The limit on a file's size must leave room for SQLite's library, which is unpacked first.
        Process adder = adder("1500");
        try (BufferedReader out = adder.inputReader()) {
            List<String> lines = out.lines().toList();

            assertThat(lines.getLast()).contains("All earlier snapshots are safe");
            assertThat(wholeSnapshots()).isPositive().isEqualTo(lines.size() - 1);
        } finally {
            adder.destroyForcibly();
        }
    }

    /** SQLite writes the journal's first byte just before it starts to change the file itself. */
    private static boolean hasBegunToCommit(Path journal) {
        try (InputStream in = Files.newInputStream(journal)) {
            return in.read() > 0;
        } catch (IOException _) {
            return false;
        }
    }

    private Process adder(String mostKibibytes) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(
                        Programs.find("bash").toString(),
                        "-c",
                        "ulimit -f $0 && exec \"$@\"",
                        mostKibibytes,
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Adder.class.getName(),
                        file().toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** Returns how many snapshots there are, each of which must be as it was added. */
    private int wholeSnapshots() {
        try (History history = History.open(file());
                Database database = new Database(file(), false)) {
            List<Entry> entries = history.entries();
            for (int minute = 0; minute < entries.size(); minute++) {
                assertThat(Set.copyOf(history.snapshot(entries.get(minute).id()).ports()))
                        .isEqualTo(Set.copyOf(Adder.sweep(minute).ports()));
            }
            assertThat(database.query("PRAGMA integrity_check"))
                    .map(row -> row.text("integrity_check"))
                    .containsExactly("ok");
            return entries.size();
        }
    }

    private void assertRefusedUntouched(String reason) throws IOException {
        byte[] before = Files.readAllBytes(file());

        assertThatThrownBy(() -> History.openOrCreate(file()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(reason);
        assertThat(file()).hasBinaryContent(before);
        assertThat(folder.toFile().list()).hasSize(1);
    }

    private Path versionOne() throws IOException {
        Path copy = folder.resolve("version-1.db");
        try (InputStream in = new GZIPInputStream(getClass().getResourceAsStream("version-1.db.gz"))) {
            Files.copy(in, copy);
        }
        return copy;
    }

    private static List<String> schema(Path file) {
        try (Database database = new Database(file, false)) {
            return database.query("SELECT sql FROM sqlite_master ORDER BY name").stream()
                    .map(row -> row.text("sql"))
                    .toList();
        }
    }

    private void sql(String statement) {
        try (Database database = new Database(file(), true)) {
            database.script(statement);
        }
    }

    private Path file() {
        return folder.resolve("history.db");
    }
}
