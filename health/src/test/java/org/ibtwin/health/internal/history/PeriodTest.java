package org.ibtwin.health.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.health.internal.history.Samples.counters;
import static org.ibtwin.health.internal.history.Samples.minute;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.junit.jupiter.api.Test;

class PeriodTest {
    private final Fabric fabric = Samples.fabric();
    private final Port port = Samples.leafPort(fabric, 1);

    @Test
    void aRateIsTheIncreaseOverTheTime() {
        Period period = of(counters(10, 600), counters(40, 1200), counters(70, 6600));

        assertThat(period.total(port, SYMBOL_ERRORS)).contains(new Increase(60, 120, false));
        assertThat(period.total(port, XMIT_DATA_WORDS).orElseThrow().perSecond())
                .isEqualTo(50);
        assertThat(period.total(port, PortCounter.LINK_DOWNED)).isEmpty();
    }

    @Test
    void aClearedCounterCountsFromZeroAndLeavesTrafficExact() {
        Period period = of(counters(50, 100), counters(3, 200));

        assertThat(period.intervals(port)).map(Interval::reset).containsExactly(Interval.Reset.CLEARED);
        assertThat(period.total(port, SYMBOL_ERRORS)).contains(new Increase(3, 60, true));
        assertThat(period.total(port, XMIT_DATA_WORDS)).contains(new Increase(100, 60, false));
    }

    @Test
    void afterARebootACounterThatRoseIsOnlyALowerBound() {
        Period period = of(counters(5, 9000), counters(7, 20));

        assertThat(period.intervals(port)).map(Interval::reset).containsExactly(Interval.Reset.RESTARTED);
        assertThat(period.total(port, SYMBOL_ERRORS)).contains(new Increase(2, 60, true));
        assertThat(period.total(port, XMIT_DATA_WORDS)).contains(new Increase(20, 60, true));
    }

    @Test
    void aStuckCounterNeverPassesForAQuietOne() {
        Period period = of(counters(65_000, 1), counters(0xFFFF, 2), counters(0xFFFF, 3));

        assertThat(period.intervals(port))
                .map(interval -> interval.of(SYMBOL_ERRORS).orElseThrow())
                .containsExactly(new Increase(535, 60, true), new Increase(0, 60, true));
    }

    @Test
    void narrowAndWideReadingsOfOneCounterInventNoErrors() {
        Period period = of(counters(900_000, 1), counters(0xFFFF, 2), counters(900_000, 3));

        assertThat(period.total(port, SYMBOL_ERRORS)).contains(new Increase(0, 120, true));
    }

    @Test
    void aMissingReadingIsBridged() {
        Counters trafficAlone = Counters.builder().add(XMIT_DATA_WORDS, 5).build();

        assertThat(of(counters(10, 1), Counters.NONE, trafficAlone, counters(19, 9))
                        .total(port, SYMBOL_ERRORS))
                .contains(new Increase(9, 180, false));
    }

    @Test
    void readingsOfDifferentToolsAreNotCompared() {
        Snapshot other = Snapshot.of("f", "perfquery")
                .time(minute(1))
                .add(Samples.reading(port, counters(99, 1)))
                .build();

        assertThat(Period.of(fabric, List.of(Samples.sweep(fabric, 0, counters(0, 0)), other))
                        .intervals(port))
                .isEmpty();
    }

    @Test
    void aPortThatASweepLeavesOutWasZero() {
        Snapshot.Builder quiet = Snapshot.of("f", "ibqueryerrors").zeroElsewhere(List.of(SYMBOL_ERRORS));
        Snapshot before = quiet.time(minute(0)).build();
        Snapshot after = quiet.time(minute(1))
                .add(Samples.reading(port, counters(12, 1)))
                .build();
        Period period = Period.of(fabric, List.of(after, before));

        assertThat(period.total(port, SYMBOL_ERRORS)).contains(new Increase(12, 60, false));
        assertThat(period.total(port.peer(), SYMBOL_ERRORS)).contains(new Increase(0, 60, false));
    }

    private Period of(Counters... eachMinute) {
        return Period.of(
                fabric,
                IntStream.range(0, eachMinute.length)
                        .mapToObj(i -> Samples.sweep(fabric, i, eachMinute[i]))
                        .toList());
    }
}
