package org.ibtwin.formats.internal.observed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_SWITCH_RELAY_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.VL15_DROPPED;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;
import static org.ibtwin.fabric.PortCounter.XMIT_WAIT_TICKS;
import static org.ibtwin.formats.internal.observed.Texts.codes;
import static org.ibtwin.formats.internal.observed.Texts.only;
import static org.ibtwin.formats.internal.observed.Texts.port;
import static org.ibtwin.formats.internal.observed.Texts.read;
import static org.ibtwin.formats.internal.observed.Texts.sample;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CounterReadersTest {
    private static final String ERRORS = sample("ibqueryerrors.txt");
    private static final String LEAF = "leaf \"a\", rack 1";

    @Test
    void perfqueryPrefersTheWideCounterAndMarksTheStuckOne() {
        Counters counters = port(only(read(sample("perfquery.txt"))), "LID 3:1").counters();
        assertThat(counters.get(XMIT_DATA_WORDS)).hasValue(9_000_000_000L);
        assertThat(counters.isSaturated(XMIT_DATA_WORDS)).isFalse();
        assertThat(counters.isSaturated(SYMBOL_ERRORS)).isTrue();
    }

    @Test
    void zerosOfCountersThatAPortLacksAreUnknown() {
        Snapshot snapshot = only(read(sample("perfquery.txt")));
        assertThat(port(snapshot, "LID 3:1").counters().get(LINK_DOWNED)).isEmpty();
        assertThat(port(snapshot, "LID 3:1").counters().get(XMIT_WAIT_TICKS)).hasValue(0);
        assertThat(snapshot.nodes().getFirst().counters())
                .isEqualTo(Counters.builder().add(RCV_ERRORS, 11).build());
    }

    @Test
    void oldAndUnknownNamesAreKept() {
        assertThat(port(only(read(sample("perfquery.txt"))), "LID 3:2").counters())
                .isEqualTo(Counters.builder()
                        .add(SYMBOL_ERRORS, 7)
                        .add(XMIT_DISCARDS, 8)
                        .add("FutureErrors", 9, false)
                        .build());
    }

    @Test
    void aLoopGivesASnapshotForEachRoundAtItsDate() {
        String round = sample("perfquery.txt");
        assertThat(read(round + round).snapshots()).hasSize(2);
        assertThat(read("Tue Feb  3 04:05:06 UTC 2026\n" + round + "=== 2026-02-03T05:10:06+01:00 ===\n" + round
                                + "Tue 03 Feb 2026 11:15:06 PM JST\n" + round)
                        .snapshots())
                .extracting(snapshot -> snapshot.time().orElseThrow().toString())
                .containsExactly("2026-02-03T04:05:06Z", "2026-02-03T04:10:06Z", "2026-02-03T14:15:06Z");
    }

    @Test
    void aPortThatPerfqueryGivesUpOnIsSilent() {
        Snapshot snapshot = only(read("""
                ibwarn: [71] mad_rpc: _do_madrpc failed; dport (Lid 9)
                perfquery: iberror: failed: classportinfo query
                """));
        assertThat(port(snapshot, "LID 9").isSilent()).isTrue();
    }

    @Test
    void whatIbqueryerrorsLeavesOutIsZeroUnlessItIsSuppressedOrHasAThreshold() {
        Observations read = read(ERRORS);
        Counters counters = port(only(read), "node1 mlx5_0:1").counters();
        assertThat(read.notices()).isEmpty();
        assertThat(counters.get(SYMBOL_ERRORS)).hasValue(0);
        assertThat(counters.get(VL15_DROPPED)).isEmpty();
        assertThat(only(read).zeroElsewhere())
                .contains(SYMBOL_ERRORS, XMIT_WAIT_TICKS)
                .doesNotContain(VL15_DROPPED, RCV_SWITCH_RELAY_ERRORS, XMIT_DATA_WORDS);
    }

    @Test
    void linkInfoGivesRateAndPeer() {
        Snapshot snapshot = only(read(ERRORS));
        PortReading up = port(snapshot, LEAF + ":1");
        assertThat(up.rate()).hasValue(LinkRate.parse("1xEDR"));
        assertThat(up.enabledRate()).hasValue(LinkRate.parse("4xEDR"));
        assertThat(up.peer().orElseThrow()).hasToString("node1 mlx5_0:1");
        assertThat(port(snapshot, LEAF + ":2").status()).hasValue(PortStatus.DOWN);
    }

    @Test
    void detailsOfDiscardsGetTheirTrueNames() {
        assertThat(port(only(read(ERRORS)), LEAF + ":2").counters().others())
                .containsOnlyKeys("PortSwHOQLifetimeLimitDiscards");
    }

    @Test
    void unlistedPortsAreUnknownIfLinesOrAnswersAreMissing() {
        for (String partial : List.of(
                ERRORS.replaceAll("##.*\n", ""),
                ERRORS.replace("GUID 0x101", "G#ID 0x101"),
                ERRORS.replace("## Supp", "##   2 PMA query failures\n## Supp"),
                "$ ibqueryerrors --switch\n" + ERRORS)) {
            assertThat(only(read(partial)).zeroElsewhere()).isEmpty();
            assertThat(codes(read(partial))).contains("partial-sweep");
        }
    }

    @Test
    void aWarningInTheMiddleOfALineCostsNothing() {
        String warning = "ibwarn: [7] print_errors: IB_GSI_PORT_COUNTERS query failed on node2 mlx5_0, Lid 2 port 1\n";
        Observations read = read(ERRORS.replace("[LinkDowned", "[Link" + warning + "Downed")
                .replace("## Supp", "##   1 PMA query failures\n## Supp"));
        assertThat(read.notices()).isEmpty();
        assertThat(port(only(read), "node1 mlx5_0:1").counters().get(LINK_DOWNED))
                .hasValue(3);
        assertThat(port(only(read), "node2 mlx5_0:1").isSilent()).isTrue();
    }

    @Test
    void aSweepOfSwitchesSaysNothingOfAdapters() {
        Fabric fabric = Fabrics.fatTree2(4, "4xEDR");
        String summary = """
                ## Summary: %d nodes checked, 0 bad nodes found
                ##          24 ports checked, 0 ports have errors beyond threshold
                ## (null)
                ## Suppressed:
                """;
        Snapshot whole = only(read(summary.formatted(fabric.nodes().size()))).within(fabric);
        Snapshot part = only(read(summary.formatted(fabric.switches().size()))).within(fabric);
        assertThat(whole.zeroElsewhere()).isNotEmpty();
        assertThat(part.zeroElsewhere()).isEmpty();
        assertThat(part.ports().stream().map(PortReading::port))
                .containsExactlyElementsOf(fabric.switches().stream()
                        .flatMap(node -> node.linkedPorts().stream())
                        .map(PortRef::of)
                        .toList());
    }

    @Test
    void theRealToolsOutputIsReadWholeAndFoundInTheFabric(@TempDir Path folder) throws Exception {
        Path net = folder.resolve("net");
        try (Writer out = Files.newBufferedWriter(net)) {
            IbnetdiscoverWriter.write(Fabrics.oneSwitch(2, "4xQDR"), out);
        }
        try (Ibsim ibsim = Ibsim.start(net, folder)) {
            ibsim.route("minhop");
            List<Path> files = new ArrayList<>();
            for (String command : List.of(
                    "ibnetdiscover",
                    "dump_fts",
                    "perfquery",
                    "perfquery -x",
                    "perfquery -a -l 1",
                    "perfquery -E 1 1")) {
                List<String> words = List.of(command.split(" ", -1));
                Path output = ibsim.run(words.getFirst(), words.stream().skip(1).toArray(String[]::new));
                files.add(Files.copy(output, folder.resolve("output" + files.size())));
            }
            Observations read = SnapshotReader.read(files.reversed(), NodeNameMap.empty());
            Places places = new Places(read.fabric().orElseThrow());
            assertThat(read.notices()).isEmpty();
            assertThat(read.snapshots().getLast().tables()).isPresent();
            assertThat(read.snapshots().stream().flatMap(snapshot -> snapshot.ports().stream()))
                    .hasSizeGreaterThan(3)
                    .allMatch(reading -> places.find(reading.port()).isPresent()
                            && !reading.counters().isEmpty());
        }
    }
}
