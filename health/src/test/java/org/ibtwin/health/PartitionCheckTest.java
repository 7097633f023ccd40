package org.ibtwin.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.ibtwin.fabric.Severity.ERROR;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.PartitionsReader;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionCheckTest {
    private static final String OPEN = "Default=0x7fff : ALL=full;\n";

    private final Fabric fabric = Fabrics.oneSwitch(4, "4xFDR");
    private final Port host = fabric.hostPorts().getFirst();

    @TempDir
    Path folder;

    @Test
    void soundPartitionsDrawNoFinding() throws IOException {
        assertThat(findings(OPEN + "a=1,ipoib,mtu=5,rate=12 : ALL, SELF=full; b=2 : ALL, " + Guids.format(host.guid())
                        + "=full;"))
                .isEmpty();
    }

    @Test
    void aNodeGuidGetsThePortGuidToWrite() throws IOException {
        assertThat(findings(OPEN + "a=1 : " + Guids.format(host.node().guid()) + "=full;"))
                .extracting(Finding::severity, Finding::where, Finding::advice)
                .containsExactly(tuple(
                        ERROR, "partition a (0x0001), line 2", "Write " + Guids.format(host.guid()) + " instead."));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a=1 : 0x1234=full;|warning|GUID is not in the fabric",
                "a=1 : ALL_CAS;|error|no full member",
                "a=1 : SELF=full, ALL;|error|no full member",
                "a=1,ipoib,mtu=4096 : ALL=full;|warning|no code",
                "a=1,ipoib,rate=16 : ALL=full;|warning|too slow",
                "Default : ALL_CAS=limited;|info|no other host"
            })
    void eachMistakeIsOneFinding(String rule, String severity, String summary) throws IOException {
        assertThat(findings(OPEN + rule)).singleElement().satisfies(finding -> {
            assertThat(finding.code()).isEqualTo("partition");
            assertThat(finding.severity()).hasToString(severity);
            assertThat(finding.summary()).contains(summary);
        });
    }

    @Test
    void aTableOverflowsWithThe129thKey() throws IOException {
        String rule = ":" + Guids.format(host.guid()) + "=full;\n";

        assertThat(findings(OPEN + rule.repeat(127))).isEmpty();
        assertThat(findings(OPEN + rule.repeat(128))).extracting(Finding::ports).containsExactly(List.of(host));
    }

    private List<Finding> findings(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("partitions.conf"), text);
        PartitionTables tables =
                PartitionTables.of(fabric, PartitionsReader.read(file).partitions());
        return Checker.check(fabric, CheckOptions.defaults().withPartitions(tables))
                .findings();
    }
}
