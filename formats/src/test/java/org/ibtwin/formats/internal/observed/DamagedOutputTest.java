package org.ibtwin.formats.internal.observed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.formats.internal.observed.Texts.SAMPLES;
import static org.ibtwin.formats.internal.observed.Texts.codes;
import static org.ibtwin.formats.internal.observed.Texts.only;
import static org.ibtwin.formats.internal.observed.Texts.read;
import static org.ibtwin.formats.internal.observed.Texts.sample;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.junit.jupiter.api.Test;

class DamagedOutputTest {
    @Test
    void toolsPastedIntoOneFileReadAsTheyDoAlone() {
        List<Snapshot> alone = SAMPLES.stream()
                .map(name -> only(read("[root@node2 ~]# x\n" + sample(name))))
                .toList();
        String net = "Switch 2 \"leaf\"\n[1] \"node1\"[1] s=4\n\nHca 1 \"node1\"\n[1] \"leaf\"[1] s=4\n";
        Observations read =
                read("[root@node2 ~]# x\n" + SAMPLES.stream().map(Texts::sample).collect(Collectors.joining()) + net);
        assertThat(codes(read)).containsExactly("assumed-width");
        assertThat(read.snapshots().getFirst().fabric().orElseThrow().links()).hasSize(1);
        assertThat(read.snapshots().stream().skip(1).map(DamagedOutputTest::content))
                .containsExactlyElementsOf(
                        alone.stream().map(DamagedOutputTest::content).toList());
    }

    @Test
    void terminalDebrisChangesNothing() {
        for (String name : SAMPLES) {
            String text = sample(name);
            String pasted = "\uFEFF=~=~= PuTTY log 2026.02.03 =~=~=\r\n"
                    + text.indent(4)
                            .replace("\t", "\u00A0")
                            .replace("\n", " \r\r\n")
                            .stripTrailing();
            assertThat(content(only(read(pasted)))).isEqualTo(content(only(read(text))));
        }
    }

    @Test
    void aStrayLineAnywhereIsReportedAndCostsNothing() {
        for (String name :
                List.of("perfquery.txt", "mlxlink.txt", "ibstat.txt", "ibqueryerrors.txt", "ibdiagnet2.db_csv")) {
            List<String> lines = sample(name).lines().toList();
            for (int at = 1; at < lines.size(); at++) {
                List<String> damaged = new ArrayList<>(lines);
                damaged.add(at, "~garbage~");
                Observations read = read(String.join("\n", damaged) + "\n");
                assertThat(read.notices().toString()).contains("node2.txt:" + (at + 1) + ": skipped");
                assertThat(content(only(read))).isEqualTo(content(only(read(sample(name)))));
            }
        }
    }

    @Test
    void aLostLineNeverGivesAPortAnotherCount() {
        for (String name : List.of("perfquery.txt", "ibqueryerrors.txt", "ibdiagnet2.db_csv")) {
            List<String> lines = sample(name).lines().toList();
            Set<String> whole = counts(read(sample(name)));
            for (int at = 0; at < lines.size(); at++) {
                List<String> damaged = new ArrayList<>(lines);
                damaged.set(at, "~garbage~");
                assertThat(counts(read(String.join("\n", damaged) + "\n")))
                        .as(lines.get(at))
                        .isSubsetOf(whole);
            }
        }
    }

    @Test
    void noDamageGivesAnythingButReadingsOrAMessage() {
        Random random = new Random(1);
        for (int round = 0; round < 600; round++) {
            StringBuilder text = new StringBuilder(sample(SAMPLES.get(round % SAMPLES.size())));
            for (int change = 0; change < 6; change++) {
                int at = random.nextInt(text.length());
                List<String> debris = List.of("", "9", "99999999999999999999", "0", "\"", ",", ":", "\n", "-", "N/A");
                text.replace(at, at + random.nextInt(3), debris.get(random.nextInt(debris.size())));
            }
            try {
                assertThat(read(text.toString()).snapshots()).isNotEmpty();
            } catch (InputException e) {
                assertThat(e).hasMessageStartingWith("node2.txt");
            }
        }
    }

    @Test
    void aLinkThatFollowsTheSummaryBelongsToNoPort() {
        String text = """
                Errors for 0x200 "leaf"
                   GUID 0x200 port 2: [PortXmitDiscards == 9]
                ## Summary: 3 nodes checked, 1 bad nodes found
                       Link info:      3   2[  ] ==(                Down/ Polling)==>             [  ] "" ( )
                """;

        assertThat(only(read(text)).ports())
                .map(reading -> reading.port().number())
                .containsExactly(2);
    }

    @Test
    void aFileOfNoKnownToolNamesItsFirstLine() {
        assertThatThrownBy(() -> read("\nhello\n"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("node2.txt:2: 'hello' starts no known format; give");
    }

    private static String content(Snapshot snapshot) {
        return List.of(snapshot.ports(), snapshot.nodes(), snapshot.zeroElsewhere())
                .toString();
    }

    private static Set<String> counts(Observations read) {
        Set<String> counts = new HashSet<>();
        for (PortReading reading : only(read).ports()) {
            for (PortCounter counter : PortCounter.values()) {
                reading.counters().get(counter).stream()
                        .filter(_ -> !reading.counters().isSaturated(counter))
                        .forEach(value -> counts.add(reading.port().number() + " " + counter + " " + value));
            }
        }
        return counts;
    }
}
