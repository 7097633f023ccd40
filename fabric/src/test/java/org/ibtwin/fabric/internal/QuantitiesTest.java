package org.ibtwin.fabric.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibtwin.fabric.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource({"0, 0 Gb/s", "37.784, 37.78 Gb/s", "0.5, 500 Mb/s", "0.0003309, 330.9 kb/s"})
    void writesARateInTheUnitThatFitsIt(double gbps, String shown) {
        assertThat(Quantities.formatGbps(gbps)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0 B",
        "4096, 4096, 4 KiB",
        "2MB, 2000000, 2 MB",
        "2 MiB, 2097152, 2 MiB",
        "1.5kib, 1536, 1.536 kB",
        "64KB, 64000, 64 kB",
        "1024kB, 1024000, 1000 KiB",
        "2147483649B, 2147483649, 2.147 GB"
    })
    void readsAndWritesSizes(String text, long bytes, String shown) {
        assertThat(Quantities.parseBytes(text)).isEqualTo(bytes);
        assertThat(Quantities.formatBytes(bytes)).isEqualTo(shown);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "MB", "2M", "2Mb", "-1", "1,5MB", "0.5B", "1e3", "9223372036854775808", "9999999TiB"})
    void refusesSizesThatAreUnclearOrTooLarge(String text) {
        assertThatThrownBy(() -> Quantities.parseBytes(text))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("'" + text + "'");
    }

    @ParameterizedTest
    @CsvSource({
        "50us, 50000000, 50 us",
        "0.1µs, 100000, 100 ns",
        "40s, 40000000000000, 40 s",
        "1.5h, 5400000000000000, 5400 s",
        "2 min, 120000000000000, 120 s",
        "41254ps, 41254, 41.25 ns"
    })
    void readsAndWritesTimes(String text, long picoseconds, String shown) {
        assertThat(Quantities.parsePicoseconds(text)).isEqualTo(picoseconds);
        assertThat(Quantities.formatPicoseconds(picoseconds)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"450G, 450G", "450g, 450G", "450gb/s, 450G", "450 gbps, 450G", "1.8tb/s, 1.8T", "900mb, 900M"})
    void refusesARateThatCouldBeBitsOrBytesAndSpellsBoth(String text, String amount) {
        assertThatThrownBy(() -> Quantities.parseGbps(text))
                .isInstanceOf(InputException.class)
                .hasMessage("'%s' is unclear; write %sB/s for bytes or %sb/s for bits", text, amount, amount);
    }

    @Test
    void aLinksBandwidthNeedsNoUnitAfterItsPrefix() {
        assertThat(Quantities.parseLinkGbps("200G")).isEqualTo(200);
        assertThat(Quantities.parseLinkGbps("200g")).isEqualTo(200);
        assertThat(Quantities.parseLinkGbps("25GB/s")).isEqualTo(200);
        assertThatThrownBy(() -> Quantities.parseLinkGbps("25gb/s")).hasMessageContaining("25GB/s for bytes");
    }

    @Test
    void timesAndLengthsNeedAUnit() {
        assertThat(Quantities.formatMetres(Quantities.parseMetres("50cm"))).isEqualTo("0.5 m");
        assertThatThrownBy(() -> Quantities.parseMetres("3")).hasMessageContaining("3m");
        assertThatThrownBy(() -> Quantities.parsePicoseconds("50")).hasMessageContaining("50us");
        assertThatThrownBy(() -> Quantities.parsePicoseconds("9999999s")).hasMessageContaining("too large");
    }
}
