package org.ibtwin.app.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TextTest {
    private final StringWriter out = new StringWriter();

    @Test
    void alignsColumnsByWhatIsShown() {
        new Text(out, Device.FILE)
                .gap()
                .table(Table.withHeader("Name", ">Packets", "Note")
                        .row("a\tb", 12_345_678L, "")
                        .row("é", 5, "last"));

        assertThat(out).hasToString("""
                Name       Packets  Note
                a\\x09b  12,345,678
                é                5  last
                """);
    }

    @Test
    void usesColourOnlyOnATerminalThatWantsIt() {
        for (Device device : new Device[] {
            Device.of(false, Map.of()),
            Device.of(true, Map.of("NO_COLOR", "1")),
            Device.of(true, Map.of("TERM", "dumb")),
            Device.of(true, Map.of("NO_COLOR", ""))
        }) {
            new Text(out, device).line(Style.BAD, "bad");
        }

        assertThat(out).hasToString("bad\nbad\nbad\n\033[31mbad\033[0m\n");
    }

    @Test
    void aChangeThatRoundsToZeroHasNoMinus() {
        assertThat(Text.change(-0.0004)).isEqualTo("+0.0%");
        assertThat(Text.change(-0.1)).isEqualTo("-10.0%");
    }
}
