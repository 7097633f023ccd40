package org.ibtwin.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.sim.internal.Raw.GET;
import static org.ibtwin.sim.internal.Raw.SET;
import static org.ibtwin.sim.internal.Raw.directed;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.RateCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttributesTest {
    private final Lab lab = Lab.unconfigured();

    @Test
    void nodesTellWhatTheyAreAndWhereTheQuestionCameIn() {
        Raw answer = lab.ask(directed(GET, 0x11, 0, 1, 2));

        assertThat(answer.header(0, 18)).isEqualTo("01810181" + "8000" + "0002" + "0102030405060708" + "0011");
        assertThat(answer.data(0, 40))
                .isEqualTo("01010204" + "0000000000000200".repeat(3) + "0080" + "cb20" + "000000a0" + "03" + "0002c9");
        assertThat(lab.ask(directed(GET, 0x10, 0, 1)).data(0, 5)).isEqualTo("6c65667400");
    }

    @Test
    void anUnknownPortGuidIsTheNodesPlusThePortUnlessThatIsTaken() {
        assertThat(lab.ask(directed(GET, 0x11, 0, 1, 2, 1)).data(20, 8)).isEqualTo("0000000000000401");
        assertThat(lab.subnet.guid(lab.b.node().port(2))).isNotIn(0L, 0x401L, 0x402L);
    }

    @ParameterizedTest
    @CsvSource({
        "1xSDR,   010101, 11, 00, 00, 00, bd36",
        "8xDDR,   070704, 23, 00, 00, 00, bd36",
        "12xQDR,  0f0f08, 47, 00, 00, 00, bd36",
        "4xFDR10, 030302, 47, 00, 00, 01, c738",
        "4xFDR,   030302, 47, 11, 00, 00, c738",
        "4xEDR,   030302, 47, 23, 00, 00, cb20",
        "2xHDR,   111110, 47, 47, 00, 00, d2f0",
        "4xNDR,   030302, 47, 8f, 00, 00, d2f2",
        "4xXDR,   030302, 47, 8f, 29, 00, d2f4"
    })
    void portsTellTheirRate(
            String rate, String widths, String speed, String extended, String xdr, String fdr10, String device) {
        Lab rated = new Lab(Subnet.unconfigured(Lab.fabric(rate)));
        Raw port = rated.ask(directed(GET, 0x15, 0x8000_0002, 1));

        assertThat(List.of(port.data(29, 3), port.data(35, 1), port.data(62, 1), port.data(56, 1)))
                .containsExactly(widths, speed, extended, xdr);
        assertThat(rated.ask(directed(GET, 0xFF90, 2, 1)).data(15, 1)).isEqualTo(fdr10);
        assertThat(rated.ask(directed(GET, 0x11, 0, 1)).data(30, 2)).isEqualTo(device);

        Port trunk = rated.left.port(2);
        RateCode read = RateCode.read(rated.subnet.read(trunk, 0x15, 2), rated.subnet.read(trunk, 0x15, 0))
                .refinedBy(rated.subnet.read(trunk, 0xFF90, 2));
        assertThat(read.width() + "x" + read.speed()).isEqualTo(rate);
    }

    @ParameterizedTest
    @CsvSource({
        "0x15, 21, 0x1C", "0x19, 768, 0x1C", "0x19, -1, 0x1C", "0x1B, 0x20000000, 0x1C", "0x1B, 128, 0x1C",
        "0x16, 4, 0x1C", "0x16, 0x150000, 0x1C", "0x17, 0x1501, 0x1C", "0x18, 0x20001, 0x1C", "0x18, 0x10000, 0x1C",
        "0x14, 1, 0x1C", "0xFF90, 21, 0x1C", "0x31, 0, 0x0C"
    })
    void badModifiersAndAttributesGetTheirStatus(int attribute, int modifier, int status) {
        assertThat(lab.ask(directed(GET, attribute, modifier, 1)).status()).isEqualTo(status);
    }

    @Test
    void badHeadersGetTheirStatus() {
        assertThat(lab.ask(directed(GET, 0x11, 0, 1).putHeader(0, "02")).status())
                .isEqualTo(0x04);
        assertThat(lab.ask(directed(GET, 0x11, 0, 1).putHeader(2, "09")).status())
                .isEqualTo(0x04);
        assertThat(lab.ask(directed(0x12, 0x11, 0, 1)).status()).isEqualTo(0x08);
        assertThat(lab.ask(directed(SET, 0x11, 0, 1)).status()).isEqualTo(0x0C);
        assertThat(lab.ask(directed(GET, 0x12, 0)).status()).isEqualTo(0x0C);
    }

    @ParameterizedTest
    @CsvSource({
        "16, c000",
        "16, 0000",
        "18, c000",
        "34, 01",
        "32, 02",
        "32, 04",
        "33, 50",
        "33, 03",
        "36, 60",
        "43, 50",
        "29, 08"
    })
    void aPortInfoWithOneBadFieldChangesNothing(int offset, String value) {
        String before = lab.ask(directed(GET, 0x15, 1)).data(0, 64);

        Raw answer = lab.ask(lab.portUpdate(1).put(8, "1234").put(offset, value));

        assertThat(answer.status()).isEqualTo(0x1C);
        assertThat(answer.data(0, 64)).isEqualTo(before);
    }

    @Test
    void aPortTakesItsAddressesAndLifetime() {
        lab.ask(lab.portUpdate(0).put(16, "0040 0003").put(34, "02"));
        lab.ask(lab.portUpdate(2, 1).put(42, "0a"));
        lab.ask(lab.portUpdate(1, 1).put(42, "14").put(43, "20"));

        assertThat(List.of(lab.subnet.lid(lab.a), lab.subnet.lmc(lab.a), lab.subnet.smLid(lab.a)))
                .containsExactly(64, 2, 3);
        assertThat(lab.subnet.headOfQueueLifetimePs(lab.left.port(2))).isEqualTo(4_096_000L * 1024);
        assertThat(lab.subnet.headOfQueueLifetimePs(lab.left.port(1))).isEqualTo(Long.MAX_VALUE);
        assertThat(lab.subnet.operationalLanes(lab.left.port(1))).isEqualTo(2);
    }

    @Test
    void anAdaptersOtherPortCanBeReadButNotSet() {
        assertThat(lab.ask(directed(GET, 0x15, 2, 1, 2, 1)).data(32, 2)).isEqualTo("7122");
        assertThat(lab.ask(lab.portUpdate(2, 1, 2, 1).put(16, "0009")).status()).isEqualTo(0x1C);
    }

    @Test
    void aUnicastTableRoutesOnlyUpToItsTop() {
        lab.ask(directed(SET, 0x19, 1, 1).put(0, "020100"));
        assertThat(lab.subnet.unicastTable(lab.left)).containsExactly(0xFF);

        lab.ask(directed(SET, 0x12, 0, 1).put(6, "0041"));

        assertThat(lab.subnet.unicastTable(lab.left)).hasSize(66).endsWith(0xFF, 2, 1);
        assertThat(lab.ask(directed(GET, 0x19, 1, 1)).data(0, 3)).isEqualTo("020100");
        assertThat(lab.ask(directed(GET, 0x19, 767, 1)).data(0, 64)).isEqualTo("ff".repeat(64));
        assertThat(lab.ask(directed(SET, 0x12, 0, 1).put(6, "c000")).status()).isEqualTo(0x1C);
    }

    @Test
    void keptTablesReadBackPerPortAndBlock() {
        lab.ask(directed(SET, 0x16, 0x2_0000, 1).put(0, "7fff8001"));
        lab.ask(directed(SET, 0x1B, 0x1000_0003, 1).put(0, "ffff"));
        lab.ask(directed(SET, 0x18, 0x3_0002, 1).put(0, "0140").put(16, "0140"));
        lab.ask(directed(SET, 0x14, 0).put(0, "11".repeat(16)));

        assertThat(lab.ask(directed(GET, 0x16, 0x2_0000, 1)).data(0, 4)).isEqualTo("7fff8001");
        assertThat(lab.ask(directed(GET, 0x16, 0x1_0000, 1)).data(0, 4)).isEqualTo("ffff0000");
        assertThat(lab.ask(directed(GET, 0x1B, 0x1000_0003, 1)).data(0, 2))
                .as("ports 16 to 20")
                .isEqualTo("001f");
        assertThat(lab.ask(directed(GET, 0x18, 0x3_0002, 1)).data(0, 18)).isEqualTo("0140" + "00".repeat(16));
        assertThat(lab.ask(directed(GET, 0x14, 0)).data(0, 16)).isEqualTo("0000000000000402" + "11".repeat(8));
    }

    @Test
    void laneMapsAreSetForOnePairOrForAll() {
        lab.ask(directed(SET, 0x17, 0x0102, 1).put(0, "3f00000000000007"));

        assertThat(lab.subnet.hasDefaultLanes(lab.left)).isFalse();
        assertThat(IntStream.of(0, 1, 15).map(level -> lab.subnet.lane(lab.left, 1, 2, level)))
                .containsExactly(3, 15, 7);
        assertThat(lab.subnet.lane(lab.left, 2, 1, 5)).isEqualTo(5);

        lab.ask(directed(SET, 0x17, 0x3_0000, 1).put(0, "0123456789abcdef"));
        assertThat(lab.subnet.hasDefaultLanes(lab.left)).isTrue();

        lab.ask(directed(SET, 0x17, 0).put(0, "10"));
        assertThat(lab.subnet.lane(lab.a.node(), 0, 1, 0)).isEqualTo(1);
    }
}
