package org.ibtwin.health.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.health.internal.history.Samples.START;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users see who query the file. */
class ViewsTest {
    @TempDir
    Path folder;

    @Test
    void eachKindOfReadingHasItsViewUnderTheNameOfTheNameMap() {
        store(Samples.everything());

        assertThat(rows("SELECT a_name, a_port, rate FROM links WHERE rate = '1xQDR'"))
                .containsExactly("rack 1|4|1xQDR");
        assertThat(rows("SELECT time, name, port, status FROM ports WHERE NOT is_silent"))
                .containsExactly("2026-03-01 00:00:00|rack 1|1|armed");
        assertThat(rows("SELECT name, symbol_errors, saturated FROM counters"))
                .containsExactly("rack 1|1|[\"xmit_wait_ticks\"]");
        assertThat(rows("SELECT counter, value FROM other_counters")).containsExactly("PortLoopingErrors|65535");
        assertThat(rows("SELECT fec, effective_ber FROM signals")).containsExactly("rs_544|2.0E-13");
        assertThat(rows("SELECT serial_number, length_m, rx_dbm FROM cables")).containsExactly("S-1|3.0|[-1.5,0.25]");
        assertThat(rows("SELECT name, firmware FROM devices")).containsExactly("rack 1|28.1");
        assertThat(rows("SELECT state, priority FROM managers")).containsExactly("standby|3");
        assertThat(rows("SELECT ends, test, latency_us FROM paths WHERE failure IS NULL"))
                .containsExactly("[\"rack 1\",\"node7 mlx5_1\"]|ib_write_lat|1.25");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=cmd|'/c calc'!A1", " @SUM(A1)", "+1", "-1", "a\u001b[2J", "a\nb", "a\u009b2J", " "})
    void aDescriptionThatIsNoPlainTextIsKeptButIsNoName(String description) {
        FabricBuilder builder = Fabric.builder();
        builder.connect(
                builder.addNode(NodeKind.ADAPTER, 1, description, 1),
                1,
                builder.addNode(NodeKind.ADAPTER, 2, "节点-2", 1),
                1,
                LinkRate.parse("4xEDR"));
        store(Samples.sweep(builder.build(), 0, Samples.counters(0, 0)));

        assertThat(rows("SELECT name, description FROM counters"))
                .containsExactlyInAnyOrder("0x0000000000000001|" + description, "节点-2|节点-2");
        assertThat(rows("SELECT a_name, b_name FROM links")).containsExactly("0x0000000000000001|节点-2");
    }

    /** A week has thousands of snapshots, and a query that is slow keeps the collector from writing. */
    @ParameterizedTest
    @ValueSource(strings = {"ports", "counters"})
    void aPortIsChosenBeforeItsSnapshotsAreListed(String view) {
        store(Samples.everything());

        assertThat(String.join("\n", rows("EXPLAIN QUERY PLAN SELECT time FROM " + view + " WHERE name = 'a'")))
                .containsSubsequence("SEARCH place", "SEARCH snapshot");
    }

    private void store(Snapshot snapshot) {
        try (History history = History.openOrCreate(folder.resolve("history.db"))) {
            history.add(snapshot, START);
        }
    }

    private List<String> rows(String sql) {
        try (Database database = new Database(folder.resolve("history.db"), false)) {
            return database.query(sql).stream()
                    .map(row ->
                            row.cells().values().stream().map(String::valueOf).collect(Collectors.joining("|")))
                    .toList();
        }
    }
}
