package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.formats.Samples.cables;
import static org.ibtwin.formats.Samples.codes;
import static org.ibtwin.formats.Samples.read;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold for each format, whatever has happened to the file. */
@ParameterizedClass
@ValueSource(strings = {"ibnetdiscover.txt", "ibnetdiscover-p.txt", "iblinkinfo.txt", "iblinkinfo-l.txt", "subnet.lst"})
class DamagedDumpTest {
    @Parameter
    String sample;

    private String text;
    private Fabric whole;

    @BeforeEach
    void readWhole() throws IOException {
        text = Samples.text(sample);
        whole = read(text).fabric();
    }

    @Test
    void eachFormatGivesTheSameCables() throws IOException {
        assertThat(read(text).notices()).isEmpty();
        assertThat(cables(whole))
                .hasSize(7)
                .isEqualTo(cables(read(Samples.text("ibnetdiscover.txt")).fabric()));
    }

    @Test
    void terminalDebrisAndLostWhitespaceChangeNothing() {
        String banner = """
                =~=~=~=~=~= PuTTY log 2026.01.01 =~=~=~=~=~=
                [root@login ~]# dump
                ibwarn: [7] sim_connect: attached as client 1 at node "S"
                """;
        List<String> variants = List.of(
                "\uFEFF" + (banner + text).replace("\n", "\r\r\n") + "admin@ufm:~$ ",
                text.stripTrailing(),
                text.replace("\t", ""),
                text.replace("\t", "\u00A0").replace("\n", "\u00A0\n"),
                text.replace("\t", "        "),
                text.replace("\n", "\n\n"),
                text.replace("\n", "  \n  "),
                text.replace("lid", "\033[01;31m\033[Klid\033[m\033[K"));
        assertThat(variants).allSatisfy(variant -> {
            FabricFile file = read(variant);
            assertThat(file.notices()).isEmpty();
            assertThat(cables(file.fabric())).isEqualTo(cables(whole));
        });
    }

    @Test
    void aCutAtAnyByteGivesOnlyTrueValuesAndAWarning() {
        int links = 0;
        for (int length = 0; length < text.length(); length++) {
            FabricFile file;
            try {
                file = read(text.substring(0, length));
            } catch (InputException e) {
                assertThat(e).hasMessageMatching("dump:\\d+: .*");
                assertThat(links).as("links before byte %d", length).isZero();
                continue;
            }
            Fabric part = file.fabric();
            assertThat(cables(part, DamagedDumpTest::known))
                    .as("cut at byte %d", length)
                    .hasSizeGreaterThanOrEqualTo(links)
                    .isSubsetOf(cables(whole, DamagedDumpTest::known));
            assertThat(part.endPorts())
                    .filteredOn(port -> port.node().guidOrigin() != GuidOrigin.NAME)
                    .extracting(Port::guid)
                    .isSubsetOf(whole.endPorts().stream().map(Port::guid).toList());
            links = part.links().size();
            // The first lines of OpenSM's list look just like a whole one of ibdiagnet.
            if (links > 0 && links < whole.links().size() && file.format() != FabricFormat.LST) {
                assertThat(file.notices()).as("cut at byte %d", length).isNotEmpty();
            }
        }
        assertThat(links).isEqualTo(whole.links().size());
    }

    @Test
    void anUnreadableLineLosesNoCable() {
        List<String> lines = text.lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            List<String> damaged = new ArrayList<>(lines);
            damaged.set(index, "\0? garbled");
            FabricFile file = read(String.join("\n", damaged) + "\n");
            assertThat(cables(file.fabric(), port -> port.lid() + ":" + port.number()))
                    .as("line %d", index + 1)
                    .isEqualTo(cables(whole, port -> port.lid() + ":" + port.number()));
            assertThat(codes(file.notices())).contains("unreadable-line");
        }
    }

    @Test
    void randomDamageGivesAResultOrAMessageWithFileAndLine() {
        Random random = new Random(1);
        byte[] marks = "0129afx\"'[](){}#:=- \n".getBytes(StandardCharsets.UTF_8);
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            for (int hits = 1 + random.nextInt(8); hits > 0; hits--) {
                bytes[random.nextInt(bytes.length)] = marks[random.nextInt(marks.length)];
            }
            try {
                assertThat(read(bytes).fabric().nodes()).isNotEmpty();
            } catch (InputException e) {
                assertThat(e).hasMessageMatching("dump:\\d+: .*");
            }
        }
    }

    /** Returns what every format tells about both ends of a cable. */
    private static String known(Port port) {
        return "'" + port.node().description() + "' port " + port.number() + " lid " + port.lid();
    }
}
