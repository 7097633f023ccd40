package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.internal.observed.SnapshotReader;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ImportTest {
    @TempDir
    Path folder;

    @Test
    void importingAFileTwiceAddsNothingEvenAsALaterCopy() throws IOException {
        Path errors = errors("monday.txt", 7, "2026-03-02T00:00:00Z");
        JsonNode first = ibtwin("import", "--json", errors, Run.EXAMPLE).json();
        byte[] before = Files.readAllBytes(history());

        JsonNode second = ibtwin("import", "--json", Run.EXAMPLE, errors("copy.txt", 7, "2026-03-09T00:00:00Z"))
                .json();

        assertThat(first.required("added")).hasSize(2);
        assertThat(first.required("added").get(1).required("time").asString()).isEqualTo("2026-03-02T00:00:00Z");
        assertThat(second.required("added")).isEmpty();
        assertThat(second.required("already_there")).hasSize(2);
        assertThat(history()).hasBinaryContent(before);
    }

    @Test
    void aFileThatWasImportedWithATimeAddsNothingWithoutOne() throws IOException {
        Path errors = errors("a.txt", 7, "2026-03-02T00:00:00Z");
        ibtwin("import", "--time", "2026-03-01", errors).succeeded();

        assertThat(ibtwin("import", "--json", errors).json().required("added")).isEmpty();
    }

    @Test
    void aBadFileAddsNothingOfItsCompany() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.txt"), "hello\n");

        assertThat(ibtwin("import", Run.EXAMPLE, bad).refusal()).contains("bad.txt");
        assertThat(history()).doesNotExist();
    }

    @Test
    void anAcknowledgedFindingRaisesNoAlarmUntilItIsWithdrawn() throws IOException {
        twoDays();
        assertThat(ibtwin("diagnose").status()).isEqualTo(1);

        Run listing =
                ibtwin("history", "--acknowledge", "bad-cable", "--at", "leaf1:1", "--until", "3d", "--note", "RMA 12");
        assertThat(listing.succeeded().out()).contains("(baseline)").containsPattern("bad-cable +leaf1:1 .* RMA 12");
        assertThat(ibtwin("diagnose").status()).isZero();

        ibtwin("history", "--acknowledge", "bad-cable", "--at", "leaf1:1", "--until", "now");
        assertThat(ibtwin("diagnose").status()).isEqualTo(1);
    }

    @Test
    void eitherEndOfACableRenewsAndWithdrawsItsAcknowledgement() throws IOException {
        twoDays();
        ibtwin("history", "--acknowledge", "bad-cable", "--at", "leaf1:1", "--until", "3d");

        assertThat(ibtwin("history", "--acknowledge", "bad-cable", "--at", "node01:1", "--until", "1d", "--json")
                        .json()
                        .required("acknowledgements"))
                .hasSize(1);
        ibtwin("history", "--acknowledge", "bad-cable", "--at", "leaf1:1", "--until", "now")
                .succeeded();
        assertThat(ibtwin("diagnose").status()).isEqualTo(1);
        assertThat(ibtwin("history", "--acknowledge", "bad-cable", "--until", "now")
                        .refusal())
                .contains("is not acknowledged");
    }

    @Test
    void readingsThatWereCopiedTogetherGiveNoRate() throws IOException {
        Path first = errors("a.txt", 0, "2026-03-02T00:00:00.010Z");
        Path second = errors("b.txt", 9000, "2026-03-02T00:00:00.020Z");
        Path log = Files.writeString(folder.resolve("log.txt"), Files.readString(first) + Files.readString(second));

        assertThat(ibtwin("import", Run.EXAMPLE, first, second).refusal()).contains("a.txt", "b.txt", "--time");
        assertThat(ibtwin("import", "--time", "2h", log).refusal()).contains("log.txt", "'date'");
        assertThat(history()).doesNotExist();
    }

    @Test
    void anImportWithAMistypedYearIsToldAndCanBeTakenBack() throws IOException {
        twoDays();
        String diagnosis = ibtwin("diagnose").out();

        assertThat(ibtwin("import", "--time", "2206-03-04", errors("c.txt", 9000, "2026-03-04T00:00:00Z"))
                        .err())
                .contains("future", "--remove 4");
        assertThat(ibtwin("history", "--remove", "3,99").refusal()).contains("no snapshot 99");
        ibtwin("history", "--remove", "4").succeeded();

        assertThat(ibtwin("diagnose").out()).isEqualTo(diagnosis);
    }

    @Test
    void aMistypedAcknowledgementIsTold() throws IOException {
        twoDays();

        assertThat(ibtwin("history", "--acknowledge", "bad-cabel", "--until", "1d")
                        .err())
                .contains("covers no finding", "bad-cable at leaf1:1");
        assertThat(ibtwin("history", "--acknowledge", "bad-cable", "--until", "2020-01-01")
                        .refusal())
                .contains("has passed");
    }

    @Test
    void theQueriesOfTheManualRunInSqlite3() throws Exception {
        twoDays();
        String manual = Files.readString(Run.ROOT.resolve("docs/history.md"));
        String queries = Pattern.compile("(?s)```sql\n(.*?)```")
                .matcher(manual)
                .results()
                .map(query -> query.group(1))
                .collect(Collectors.joining());

        Process sqlite = new ProcessBuilder(
                        Programs.find("sqlite3").toString(),
                        "-bail",
                        "-readonly",
                        history().toString())
                .redirectInput(Files.writeString(folder.resolve("queries.sql"), queries)
                        .toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(sqlite.getInputStream().readAllBytes(), UTF_8)).contains("leaf1|1|9000");
        assertThat(sqlite.waitFor()).isZero();
    }

    @Test
    void realFilesComeBackAsTheyWereRead() throws IOException {
        Path corpus = requireNonNull(Corpus.file("MANIFEST.tsv").getParent());
        int files = 0;
        for (String kind : List.of("ibdiagnet2/ndr-sequoia.db_csv", "ibqueryerrors", "mlxlink", "lspci")) {
            for (Snapshot read : SnapshotReader.read(corpus.resolve(kind)).snapshots()) {
                try (History history = History.openOrCreate(folder.resolve(++files + ".db"))) {
                    Snapshot stored = history.snapshot(
                            history.add(read, Instant.EPOCH).entry().id());

                    assertThat(stored.ports().stream()
                                    .map(ImportTest::kept)
                                    .sorted()
                                    .toList())
                            .isEqualTo(read.ports().stream()
                                    .map(ImportTest::kept)
                                    .sorted()
                                    .toList());
                    assertThat(stored.nodes()).hasSameSizeAs(read.nodes());
                    read.fabric()
                            .ifPresent(fabric -> assertThat(
                                            stored.fabric().orElseThrow().links())
                                    .hasSameSizeAs(fabric.links()));
                }
            }
        }
        assertThat(files).isPositive();
    }

    private static String kept(PortReading reading) {
        return reading.toString().replaceAll("Port(Uni|Multi)cast\\w+=Count\\[.*?]|, ", "");
    }

    private void twoDays() throws IOException {
        ibtwin(
                        "import",
                        "--baseline",
                        "--time",
                        "2026-03-02T00:00Z",
                        Run.EXAMPLE,
                        errors("a.txt", 0, "2026-03-02T00:00:00Z"))
                .succeeded();
        ibtwin("import", errors("b.txt", 9000, "2026-03-03T00:00:00Z")).succeeded();
    }

    private Path errors(String name, int count, String time) throws IOException {
        Path file = Files.writeString(folder.resolve(name), """
                Errors for 0x200000000100000 "leaf1"
                   GUID 0x200000000100000 port 1: [SymbolErrorCounter == %d] [PortRcvErrors == %<d]

                ## Summary: 38 nodes checked, 1 bad nodes found
                ##          134 ports checked, 1 ports have errors beyond threshold
                ## Thresholds:
                ## Suppressed:
                """.formatted(count + 1));
        return Files.setLastModifiedTime(file, FileTime.from(Instant.parse(time)));
    }

    private Run ibtwin(Object... arguments) {
        return Run.ibtwin(Stream.concat(Stream.of(arguments), Stream.of("--history", history()))
                .toArray());
    }

    private Path history() {
        return folder.resolve("history.db");
    }
}
