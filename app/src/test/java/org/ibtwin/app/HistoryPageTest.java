package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.ibtwin.app.browser.Browser;
import org.ibtwin.app.browser.Page;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.health.internal.history.History;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@ExtendWith(Browser.class)
class HistoryPageTest {
    private static final Instant START = Instant.parse("2026-01-05T00:00:00Z");
    private static final long WORDS_IN_AN_HOUR_AT_1_GBPS = 1_000_000_000L * 3600 / 32;

    @Test
    void aChangeLeadsToItsLinksPastAgainstTheBaseline(Page page, @TempDir Path folder) throws IOException {
        try (Site site = new Site(history(folder))) {
            page.open(site.at("/#/history"));
            assertThat(page.text(".changes")).contains("Lost link (1)", "was 1xHDR", "SymbolErrorCounter +7,200");

            page.control(Shown.MARKUP.getFirst() + ":3").sendKeys(Keys.ENTER);

            assertThat(page.text(".result h2")).contains(Shown.MARKUP);
            assertThat(page.text(".result section p"))
                    .startsWith(Shown.MARKUP.getFirst() + ":3 has counted SymbolErrorCounter");
            // The baseline, the latest and the highest.
            assertThat(page.awaitText(".result tr", "PortXmitData")).endsWith(" 10 100 100");
            assertThat(page.texts(".chart .mark text")).contains("baseline");
            assertThat(page.count("main script, main img")).isZero();

            page.field("To").sendKeys(Keys.UP);
            page.awaitText(".changes", "Nothing changed");
            assertThat(page.open(page.address()).text(".result h2")).contains(Shown.MARKUP);
            assertThat(page.fill("Link", "nowhere:1").press(Keys.ENTER).text(".problem"))
                    .contains("nowhere:1");
        }
    }

    /** One cable carries 10 Gb/s for an hour and then 100 with errors, while the one beside it is lost. */
    private static Path history(Path folder) throws IOException {
        Fabric fabric = FabricReader.read(Shown.fabricWithMarkup(folder)).fabric();
        Port port = fabric.switches().getFirst().port(3);
        Fabric later = fabric.without(List.of(port.node().port(4).link()));
        Path file = folder.resolve("history.db");
        try (History history = History.openOrCreate(file)) {
            history.add(reading(port, 0, 0, 0).fabric(fabric).build(), START);
            history.markBaseline(
                    history.add(reading(port, 1, 0, 10).build(), START).entry().id());
            history.add(reading(port, 2, 7200, 110).fabric(later).build(), START);
        }
        return file;
    }

    private static Snapshot.Builder reading(Port port, int hour, long symbolErrors, int hoursAt1Gbps) {
        Counters counters = Counters.builder()
                .add(PortCounter.SYMBOL_ERRORS, symbolErrors)
                .add(PortCounter.XMIT_DATA_WORDS, hoursAt1Gbps * WORDS_IN_AN_HOUR_AT_1_GBPS)
                .build();
        return Snapshot.of("test", "perfquery")
                .time(START.plus(Duration.ofHours(hour)))
                .add(PortReading.of(PortRef.of(port)).counters(counters).build());
    }
}
