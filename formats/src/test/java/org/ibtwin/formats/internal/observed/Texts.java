package org.ibtwin.formats.internal.observed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.NodeNameMap;

/** Samples of each tool's output, and ways to read them. */
final class Texts {
    static final List<String> SAMPLES = List.of(
            "ibqueryerrors.txt", "perfquery.txt", "ibdiagnet2.db_csv", "mlxlink.txt", "ibstat.txt", "lspci.txt");

    private Texts() {}

    static String sample(String name) {
        try (InputStream stream = Objects.requireNonNull(Texts.class.getResourceAsStream(name))) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    static Observations read(String text) {
        return SnapshotReader.read(stream(text), "node2.txt", NodeNameMap.empty());
    }

    static Snapshot only(Observations read) {
        assertThat(read.snapshots()).hasSize(1);
        return read.snapshots().getFirst();
    }

    static List<String> codes(Observations read) {
        return read.notices().stream().map(Notice::code).toList();
    }

    static PortReading port(Snapshot snapshot, String name) {
        return snapshot.ports().stream()
                .filter(reading -> reading.port().toString().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
