package org.ibtwin.formats.internal.observed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    /** Winter, summer, and both sides of the hour that comes twice in Europe and in New York. */
    private static final String[] TIMES = {
        "2026-01-15T02:05:00Z", "2026-07-15T02:05:00Z", "2026-10-25T00:57:00Z",
        "2026-10-25T01:02:00Z", "2026-11-01T05:57:00Z", "2026-11-01T06:02:00Z"
    };

    @ParameterizedTest
    @ValueSource(
            strings = {
                "America/New_York",
                "America/Chicago",
                "America/Phoenix",
                "America/Los_Angeles",
                "America/St_Johns",
                "Europe/London",
                "Europe/Dublin",
                "Europe/Berlin",
                "Europe/Helsinki",
                "Asia/Jerusalem",
                "Asia/Kolkata",
                "Asia/Shanghai",
                "Asia/Singapore",
                "Asia/Tokyo",
                "Australia/Brisbane",
                "Australia/Adelaide"
            })
    void whatDatePrintsIsReadRightAtHomeAndRightOrWithADoubtElsewhere(String zone) throws IOException {
        for (String text : TIMES) {
            Instant instant = Instant.parse(text);
            String line = date(zone, instant);

            assertThat(Times.of(line, ZoneId.of(zone))).as(line).hasValue(new Times.Time(instant, ""));
            assertThat(Times.of(line, ZoneOffset.UTC).orElseThrow())
                    .as(line)
                    .matches(time ->
                            time.instant().equals(instant) || !time.doubt().isEmpty());
        }
    }

    @Test
    void aNameOfSeveralZonesIsTakenAsTheLikeliestAndSaysWhich() {
        Times.Time time =
                Times.of("Wed Jul 15 07:35:00 IST 2026", ZoneOffset.UTC).orElseThrow();

        assertThat(time.instant()).isEqualTo("2026-07-15T02:05:00Z");
        assertThat(time.doubt()).contains("IST", "+05:30");
    }

    @Test
    void anUnknownNameIsTakenAsTheZoneAtHome() {
        Times.Time time = Times.of("Wed Jul 15 10:05:00 SGT 2026", ZoneId.of("Asia/Singapore"))
                .orElseThrow();

        assertThat(time.instant()).isEqualTo("2026-07-15T02:05:00Z");
        assertThat(time.doubt()).contains("SGT");
    }

    private static String date(String zone, Instant instant) throws IOException {
        Process date = new ProcessBuilder("env", "LC_ALL=C", "TZ=" + zone, "date", "-d", "@" + instant.getEpochSecond())
                .start();
        return new String(date.getInputStream().readAllBytes(), UTF_8).strip();
    }
}
