package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    @TempDir
    Path folder;

    @Test
    void anExportedDumpHoldsTheSameFabric() {
        String dump =
                ibtwin("export", EXAMPLE, "--as", "ibnetdiscover").succeeded().out();

        assertThat(Run.piped(dump, "info", "-")).isEqualTo(ibtwin("info", EXAMPLE));
    }

    @Test
    void aDesignIsExportedWithTheLidsOfItsTables() throws IOException {
        String design = Files.readString(EXAMPLE).replaceAll("lid \\d+", "lid 0");
        Run.piped(design, "route", "-", "-o", folder).succeeded();

        Run export = Run.piped(design, "export", "-", "--as", "ibnetdiscover").succeeded();
        Run trace = Run.piped(export.out(), "trace", "-", "node01", "node32", "--tables", folder);

        assertThat(export.err()).contains("has no LIDs");
        assertThat(trace.succeeded().err()).isEmpty();
    }

    @Test
    void eachFormatHoldsTheExample() {
        assertThat(ibtwin("export", EXAMPLE, "--as", "slurm").out()).contains("SwitchName=leaf2 Nodes=node[09-16]");
        assertThat(ibtwin("export", EXAMPLE, "--as", "csv").out()).hasLineCount(1 + 64);
        assertThat(ibtwin("export", EXAMPLE, "--as", "dot").out().lines())
                .filteredOn(line -> line.contains(" -- "))
                .hasSize(64);
    }

    @Test
    void replacesTheFileBehindALinkAndKeepsItsPermissions() throws IOException {
        Path file = Files.writeString(folder.resolve("cables.csv"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);

        assertThat(ibtwin("export", EXAMPLE, "--as", "csv", "-o", link)
                        .succeeded()
                        .out())
                .isEmpty();
        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent(ibtwin("export", EXAMPLE, "--as", "csv").out());
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
    }

    @Test
    void aRefusedExportLeavesNoFile() throws IOException {
        String nameless = Files.readString(EXAMPLE).replaceAll("node\\d+", "localhost");

        Run.piped(nameless, "export", "-", "--as", "slurm", "-o", folder.resolve("topology.conf"))
                .refusal();
        assertThat(folder).isEmptyDirectory();
    }
}
