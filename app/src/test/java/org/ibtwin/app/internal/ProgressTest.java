package org.ibtwin.app.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final StringWriter terminal = new StringWriter();
    private Duration now = Duration.ZERO;
    private final Progress progress = new Progress("simulating", terminal, () -> now.toNanos());

    @Test
    void aShortTaskShowsNothing() {
        now = Duration.ofMillis(900);
        progress.accept(0.5);
        progress.close();

        assertThat(terminal).hasToString("");
    }

    @Test
    void aLongTaskShowsAnEstimateAndClearsItAtTheEnd() {
        now = Duration.ofSeconds(10);
        progress.accept(0.25);
        progress.accept(0.26);
        now = Duration.ofMinutes(10);
        progress.accept(0.5);
        progress.close();

        assertThat(terminal.toString().split("\r\033\\[K", -1))
                .containsExactly("", "simulating: 25%, about 30 s left", "simulating: 50%, about 10 min left", "");
    }
}
