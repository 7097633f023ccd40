package org.ibtwin.app.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.ibtwin.fabric.InputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MomentsTest {
    private final Moments moments =
            new Moments(Clock.fixed(Instant.parse("2026-03-01T11:00:00Z"), ZoneId.of("Europe/Berlin")));

    @ParameterizedTest
    @CsvSource({
        "now, 2026-03-01T11:00:00Z, 2026-03-01T11:00:00Z",
        "90min, 2026-03-01T09:30:00Z, 2026-03-01T12:30:00Z",
        "2:10, 2026-03-01T01:10:00Z, 2026-03-02T01:10:00Z",
        "13:00, 2026-02-28T12:00:00Z, 2026-03-01T12:00:00Z",
        "2026-07-01, 2026-06-30T22:00:00Z, 2026-06-30T22:00:00Z",
        "2026-01-05 02:10, 2026-01-05T01:10:00Z, 2026-01-05T01:10:00Z",
        "2026-01-05T02:10-05:00, 2026-01-05T07:10:00Z, 2026-01-05T07:10:00Z"
    })
    void timesAreReadInTheClocksZone(String text, Instant past, Instant future) {
        assertThat(moments.past(text)).isEqualTo(past);
        assertThat(moments.future(text)).isEqualTo(future);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "25:00", "2026-02-30", "5m", "999999999999y", "+999999999-01-01", "yesterday"})
    void whatIsNoTimeIsRefused(String text) {
        assertThatThrownBy(() -> moments.past(text)).isInstanceOf(InputException.class);
    }
}
