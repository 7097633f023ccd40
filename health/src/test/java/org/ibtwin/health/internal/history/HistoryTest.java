package org.ibtwin.health.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.health.internal.history.Samples.START;
import static org.ibtwin.health.internal.history.Samples.contentOf;
import static org.ibtwin.health.internal.history.Samples.counters;
import static org.ibtwin.health.internal.history.Samples.minute;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Severity;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private final Fabric fabric = Samples.fabric();
    private final Port port = Samples.leafPort(fabric, 3);

    @TempDir
    Path folder;

    private History history;

    @BeforeEach
    void create() {
        history = History.openOrCreate(folder.resolve("new folder/h?mode=memory#%41.db"));
    }

    @AfterEach
    void close() {
        history.close();
    }

    @Test
    void allOfASnapshotComesBackFromTheFileOfThatName() {
        long id = add(Samples.everything());

        try (History again = History.open(history.file())) {
            assertThat(contentOf(again.snapshot(id))).isEqualTo(contentOf(Samples.everything()));
        }
    }

    @Test
    void theSameContentIsAddedOnceUnlessItHasAnotherTimeOfItsOwn() {
        Snapshot undated = Snapshot.of("a", "perfquery")
                .add(Samples.reading(port, counters(1, 2)))
                .build();
        Snapshot copy = Snapshot.of("b", "perfquery")
                .add(Samples.reading(port, counters(1, 2)))
                .build();

        assertThat(history.add(undated, minute(0)).isNew()).isTrue();
        assertThat(history.add(copy, minute(5)).isNew()).isFalse();
        assertThat(history.add(copy.withTime(minute(5)), START).isNew()).isTrue();
        assertThat(history.add(copy.withTime(minute(5)), START).isNew()).isFalse();
        assertThat(history.entries()).map(Entry::time).containsExactly(minute(0), minute(5));
    }

    @Test
    void snapshotsInAnyOrderComeBackAndGiveTheSumsOfPlainSnapshots() {
        Random random = new Random(1);
        List<Snapshot> snapshots = randomSweeps(random, 60, 5);
        List<Snapshot> shuffled = new ArrayList<>(snapshots);
        for (int swap = 0; swap < 5; swap++) {
            Collections.swap(shuffled, random.nextInt(60), random.nextInt(60));
        }
        List<Long> ids = shuffled.stream().map(this::add).toList();

        assertThat(ids)
                .map(id -> contentOf(history.snapshot(id)))
                .isEqualTo(shuffled.stream().map(Samples::contentOf).toList());
        assertThat(sums(history.period(fabric, History.BEGINNING, History.END)))
                .usingElementComparator(Comparator.comparingDouble(Increase::seconds))
                .isEqualTo(sums(Period.of(fabric, snapshots)));
    }

    @Test
    void anyPeriodGivesWhatItsSnapshotsGive() {
        Random random = new Random(2);
        List<Snapshot> snapshots = randomSweeps(random, 60, 5);
        snapshots.forEach(this::add);

        for (int trial = 0; trial < 30; trial++) {
            int first = random.nextInt(58);
            int last = random.nextInt(first + 1, 60);
            Period expected = Period.of(fabric, snapshots.subList(first, last + 1));
            Instant since = minute(5L * first + 1);
            Instant until = minute(5L * last - 1);

            assertThat(sums(history.period(fabric, since, until))).isEqualTo(sums(expected));
            assertThat(figures(history.series(fabric, port, since, until)))
                    .isEqualTo(figures(expected.intervals(port)));
        }
    }

    @Test
    void aPeriodWithManyChangesLosesNone() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.addSwitch("leaf", 200, 200);
        Fabric wide = sketch.build();
        IntStream.rangeClosed(0, 45).forEach(i -> add(Samples.sweep(wide, i, counters(3L * i, 7L * i))));

        Period period = history.period(wide, History.BEGINNING, History.END);

        assertThat(wide.ports()).filteredOn(Port::isLinked).hasSize(400).allSatisfy(each -> {
            assertThat(period.intervals(each)).hasSize(45);
            assertThat(period.total(each, SYMBOL_ERRORS)).map(Increase::amount).hasValue(3 * 45L);
            assertThat(period.total(each, XMIT_DATA_WORDS))
                    .map(Increase::amount)
                    .hasValue(7 * 45L);
        });
    }

    @Test
    void thinningKeepsTheStatedSnapshotsAndEverySum() {
        int halfHours = 6;
        List<Snapshot> snapshots = randomSweeps(new Random(3), halfHours * 10, 30);
        snapshots.forEach(this::add);
        history.markBaseline(4);
        List<Increase> before = sums(history.period(fabric, History.BEGINNING, History.END));

        history.thin("collect", START.plus(Duration.ofDays(7)).plus(Duration.ofHours(3)));
        assertThat(history.entries())
                .map(Entry::id)
                .startsWith(1L, 3L, 4L, 5L, 7L, 8L, 9L)
                .hasSize(58);

        history.thin("collect", START.plus(Duration.ofDays(40)));
        assertThat(history.entries()).map(Entry::id).containsExactly(1L, 4L, 49L, 60L);
        assertThat(sums(history.period(fabric, History.BEGINNING, History.END))).isEqualTo(before);
        assertThat(contentOf(history.snapshot(49))).isEqualTo(contentOf(snapshots.get(48)));
    }

    @Test
    void thinningKeepsTheCablingThatAnImportedBaselineRestsOn() {
        Fabric recabled = fabric.without(List.of(port.link()));
        IntStream.range(0, 5).forEach(i -> add(Samples.sweep(i < 2 ? fabric : recabled, 60L * i, counters(0, i))));
        history.markBaseline(add(Snapshot.of("f", "perftest").time(minute(150)).build()));

        history.thin("collect", START.plus(Duration.ofDays(40)));

        assertThat(history.baseline().orElseThrow().fabric().orElseThrow().links())
                .hasSameSizeAs(recabled.links());
    }

    @Test
    void thinningDropsTheRoutesThatNoSnapshotHas() {
        List<Snapshot> snapshots = IntStream.of(1, 2, 3, 4, 4, 5)
                .mapToObj(
                        exit -> ForwardingTables.builder(fabric).set(0, 1, exit).build())
                .map(tables -> Snapshot.of("test", "collect").tables(tables).build())
                .toList();
        List<Integer> minutes = List.of(0, 10, 20, 30, 60, 70);
        IntStream.range(0, 6).forEach(i -> add(snapshots.get(i).withTime(minute(minutes.get(i)))));
        long before = routeRows();

        history.thin("collect", START.plus(Duration.ofDays(8)));

        assertThat(routeRows()).isEqualTo(before - 2);
        assertThat(history.entries())
                .map(entry -> contentOf(history.snapshot(entry.id())))
                .isEqualTo(IntStream.of(0, 4, 5)
                        .mapToObj(i -> contentOf(snapshots.get(i).withTime(minute(minutes.get(i)))))
                        .toList());
    }

    @Test
    void removedSnapshotsLeaveNoTraceWhileAnotherWriterGoesOn() {
        Random random = new Random(4);
        List<Snapshot> kept = new ArrayList<>();
        try (History other = History.open(history.file())) {
            for (Snapshot snapshot : randomSweeps(random, 60, 5)) {
                (random.nextInt(4) == 0 ? other : history).add(snapshot, START);
                kept.add(snapshot);
                if (random.nextInt(3) == 0) {
                    int index = random.nextBoolean() ? kept.size() - 1 : random.nextInt(kept.size());
                    other.remove(List.of(other.entries().get(index).id()));
                    kept.remove(index);
                }
            }
        }

        assertThat(history.entries())
                .map(entry -> contentOf(history.snapshot(entry.id())))
                .isEqualTo(kept.stream().map(Samples::contentOf).toList());
        assertThat(sums(history.period(fabric, History.BEGINNING, History.END)))
                .isEqualTo(sums(Period.of(fabric, kept)));
        try (History clean = History.openOrCreate(folder.resolve("clean.db"))) {
            kept.forEach(snapshot -> clean.add(snapshot, START));
            assertThat(history.linkEvents(History.BEGINNING, History.END))
                    .isNotEmpty()
                    .isEqualTo(clean.linkEvents(History.BEGINNING, History.END));
        }
    }

    @Test
    void aReadingByLidStaysWithItsPortWhenLidsChange() {
        Port host = fabric.hostPorts().getFirst();
        Port other = fabric.hostPorts().getLast();
        add(Snapshot.of("f", "ibnetdiscover").fabric(withLids(host, other)).build());
        for (int minute = 1; minute <= 2; minute++) {
            add(Snapshot.of("f", "perfquery")
                    .time(minute(minute))
                    .add(PortReading.of(NodeRef.UNKNOWN.withLid(100).port(1))
                            .counters(counters(7L * minute, 0))
                            .build())
                    .build());
        }
        PortRef byLid = NodeRef.UNKNOWN.withLid(100).port(PortRef.UNNUMBERED);
        long test = add(Snapshot.of("f", "perftest")
                .add(PathReading.failed(List.of(byLid), "ib_write_bw", "retries exceeded"))
                .build());
        Fabric swapped = withLids(other, host);

        Period period = history.period(swapped, History.BEGINNING, History.END);

        assertThat(period.total(swapped.ports().get(host.index()), SYMBOL_ERRORS))
                .contains(new Increase(7, 60, false));
        assertThat(period.intervals(swapped.ports().get(other.index()))).isEmpty();
        assertThat(history.snapshot(test).paths().getFirst().ends())
                .map(end -> end.node().guid())
                .containsExactly(host.node().guid());
    }

    @Test
    void aRunWithOtherOptionsOutdatesNothingThatItDidNotRead() {
        Counters trafficAlone = Counters.builder().add(XMIT_DATA_WORDS, 5).build();
        List<Counters> runs = List.of(counters(9, 1), trafficAlone, counters(11, 7));
        IntStream.range(0, 3)
                .forEach(i -> add(Snapshot.of("f", "perfquery")
                        .time(minute(i))
                        .add(Samples.reading(port, runs.get(i)))
                        .build()));

        assertThat(history.snapshotsAt(minute(1))).hasSize(2);
        assertThat(history.snapshotsAt(minute(2)))
                .map(snapshot -> snapshot.ports().getFirst().counters())
                .isEqualTo(runs.subList(1, 3));
    }

    @Test
    void theOtherPortsOfTheSameAdaptersAreAnotherSubnet() {
        add(Samples.sweep(rail(1), 0, counters(0, 0)));

        assertThatThrownBy(() -> add(Samples.sweep(rail(2), 1, counters(0, 0))))
                .hasMessageContaining("a file of its own");
    }

    @Test
    void linksThatGoAndComeAreDated() {
        Fabric without = fabric.without(List.of(port.link()));
        List<Fabric> states = List.of(fabric, fabric, without, without, fabric);
        IntStream.range(0, states.size()).forEach(i -> add(Samples.sweep(states.get(i), i, counters(0, i))));

        assertThat(history.linkEvents(History.BEGINNING, History.END))
                .map(LinkEvent::time, LinkEvent::isUp, event -> event.a().number())
                .containsExactly(tuple(minute(2), false, 3), tuple(minute(4), true, 3));
        assertThat(LinkChange.between(fabric, history.fabricAt(minute(3)).orElseThrow()))
                .containsExactly(new LinkChange(Optional.of(port.link()), Optional.empty()));
    }

    @Test
    void theBaselineHasWhatWasLastKnownOfEachThing() {
        for (int minute = 0; minute < 3; minute++) {
            for (Port each : List.of(port, port.peer())) {
                add(Snapshot.of("f", "perfquery")
                        .time(minute(minute))
                        .add(Samples.reading(each, counters(minute, 0)))
                        .build());
            }
        }
        history.markBaseline(1);
        history.markBaseline(add(Samples.sweep(fabric, 1, counters(0, 0))));

        assertThat(history.baseline().orElseThrow().snapshots())
                .map(Snapshot::tool, snapshot -> snapshot.time().orElseThrow())
                .containsExactly(
                        tuple("perfquery", minute(1)), tuple("perfquery", minute(1)), tuple("collect", minute(1)));
        assertThatThrownBy(() -> history.markBaseline(99)).hasMessageContaining("no snapshot 99");
        assertThat(history.entries())
                .filteredOn(Entry::isBaseline)
                .map(Entry::id)
                .containsExactly(7L);
    }

    @Test
    void anAcknowledgementCoversBothEndsOfACableUntilItsDate() {
        Acknowledgement known =
                new Acknowledgement("bad-cable", port.node().guid(), OptionalInt.of(3), minute(9), Samples.HOSTILE);
        history.acknowledge(new Acknowledgement("bad-cable", known.nodeGuid(), known.port(), minute(99), ""));
        history.acknowledge(known);

        assertThat(history.acknowledgements(minute(8))).containsExactly(known);
        assertThat(history.acknowledgements(minute(9))).isEmpty();
        assertThat(known.covers(finding("bad-cable", port.peer()))).isTrue();
        assertThat(known.covers(finding("flapping-link", port))).isFalse();
        assertThat(known.covers(finding("bad-cable", Samples.leafPort(fabric, 4))))
                .isFalse();
    }

    @Test
    void anotherSubnetIsRefusedAndLeavesNoTrace() {
        add(Samples.sweep(fabric, 0, counters(0, 0)));
        FabricBuilder other = Fabric.builder();
        other.connect(
                other.addNode(NodeKind.ADAPTER, 1, "a", 1),
                1,
                other.addNode(NodeKind.ADAPTER, 2, "b", 1),
                1,
                LinkRate.parse("4xEDR"));

        assertThatThrownBy(() -> add(Samples.sweep(other.build(), 1, counters(0, 0))))
                .hasMessageContaining("shares no cabled port");
        assertThat(contentOf(history.snapshot(add(Samples.everything())))).isEqualTo(contentOf(Samples.everything()));
        assertThat(history.entries()).hasSize(2);
    }

    private long add(Snapshot snapshot) {
        return history.add(snapshot, START).entry().id();
    }

    private long routeRows() {
        try (Database database = new Database(history.file(), false)) {
            return database.number("SELECT count(*) FROM route_span");
        }
    }

    private Fabric withLids(Port first, Port second) {
        FabricBuilder copy = fabric.toBuilder();
        copy.node(first.node().index()).lid(1, 100, 0);
        copy.node(second.node().index()).lid(1, 101, 0);
        return copy.build();
    }

    private static Fabric rail(int number) {
        FabricBuilder builder = Fabric.builder();
        builder.connect(
                builder.addNode(NodeKind.SWITCH, 10L + number, "switch", 4),
                1,
                builder.addNode(NodeKind.ADAPTER, 1, "host", 2),
                number,
                LinkRate.parse("4xEDR"));
        return builder.build();
    }

    private static Finding finding(String code, Port port) {
        return new Finding(code, Severity.ERROR, "", "", "", "", List.of(port));
    }

    private List<Increase> sums(Period period) {
        return fabric.ports().stream()
                .flatMap(each -> Stream.of(SYMBOL_ERRORS, XMIT_DATA_WORDS)
                        .flatMap(counter -> period.total(each, counter).stream()))
                .toList();
    }

    private static List<Object> figures(List<Interval> intervals) {
        return intervals.stream()
                .flatMap(each -> Stream.<Object>of(
                        each.since(), each.until(), each.reset(), each.of(SYMBOL_ERRORS), each.of(XMIT_DATA_WORDS)))
                .toList();
    }

    /** Ports count, get stuck, are cleared, restart, fall silent and lose their cables. */
    private List<Snapshot> randomSweeps(Random random, int count, int minutesApart) {
        long[] errors = new long[fabric.ports().size()];
        long[] words = new long[errors.length];
        List<Snapshot> snapshots = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Snapshot.Builder snapshot = Snapshot.of("test", "collect")
                    .time(minute((long) minutesApart * i))
                    .fabric(random.nextInt(5) == 0 ? fabric.without(List.of(port.link())) : fabric);
            for (Port each : fabric.ports()) {
                int index = each.index();
                int luck = random.nextInt(25);
                errors[index] =
                        luck < 2 ? 0 : Math.min(0xFFFF, errors[index] + (luck < 6 ? random.nextInt(40_000) : 0));
                words[index] = (luck == 0 || luck == 9 ? 0 : words[index]) + random.nextInt(1000);
                snapshot.add(Samples.reading(each, luck == 10 ? Counters.NONE : counters(errors[index], words[index])));
            }
            snapshots.add(snapshot.build());
        }
        return snapshots;
    }
}
