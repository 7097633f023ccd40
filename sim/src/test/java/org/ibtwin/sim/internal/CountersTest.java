package org.ibtwin.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.sim.internal.Raw.GET;
import static org.ibtwin.sim.internal.Raw.SET;

import java.util.EnumMap;
import java.util.Map;
import org.ibtwin.fabric.PortCounter;
import org.junit.jupiter.api.Test;

class CountersTest {
    private static final int PLAIN = 0x12;
    private static final int EXTENDED = 0x1D;

    private final Lab lab = Lab.configured();
    private final Map<PortCounter, Long> totals = new EnumMap<>(PortCounter.class);

    CountersTest() {
        lab.subnet.setTrafficCounters((_, counter) -> totals.getOrDefault(counter, 0L));
    }

    private Raw ask(int method, int attribute, String portAndSelect) {
        return lab.ask(Raw.toLid(1, 4, method, attribute, 0).put(1, portAndSelect));
    }

    @Test
    void eachCounterIsInItsPlace() {
        long next = 1;
        for (PortCounter counter : PortCounter.values()) {
            totals.put(counter, next++);
        }

        assertThat(ask(GET, PLAIN, "01").data(0, 44))
                .isEqualTo("00010000" + "0001" + "02" + "03" + "0004" + "0005" + "0006" + "0007" + "08" + "09" + "00"
                        + "ab" + "0000" + "000c" + "0000000d" + "0000000e" + "0000000f" + "00000010" + "00000011");
        assertThat(ask(GET, EXTENDED, "01").data(8, 64))
                .isEqualTo("%016x".repeat(8).formatted(13, 14, 15, 16, 15, 16, 0, 0));
    }

    @Test
    void plainCountersStopAtTheTopAndAllPortsAddUp() {
        totals.put(PortCounter.XMIT_DATA_WORDS, 0x1_0000_0001L);
        totals.put(PortCounter.LOCAL_LINK_INTEGRITY_ERRORS, 16L);

        assertThat(ask(GET, PLAIN, "01").data(19, 9)).isEqualTo("f0" + "00000000" + "ffffffff");
        assertThat(ask(GET, EXTENDED, "ff").data(8, 8)).as("two cabled ports").isEqualTo("0000000200000002");
        assertThat(ask(GET, PLAIN, "15").status()).isEqualTo(0x1C);
    }

    @Test
    void aResetTouchesOnlyItsPortAttributeAndCounters() {
        totals.putAll(Map.of(
                PortCounter.XMIT_DATA_WORDS, 5L, PortCounter.RCV_DATA_WORDS, 6L, PortCounter.XMIT_WAIT_TICKS, 7L));

        lab.ask(Raw.toLid(1, 4, SET, PLAIN, 0).put(1, "01 1000").put(18, "01"));
        totals.put(PortCounter.XMIT_DATA_WORDS, 8L);

        assertThat(ask(GET, PLAIN, "01").data(24, 20))
                .isEqualTo("%08x".repeat(5).formatted(3, 6, 0, 0, 0));
        assertThat(ask(GET, PLAIN, "02").data(24, 20))
                .isEqualTo("%08x".repeat(5).formatted(8, 6, 0, 0, 7));
        assertThat(ask(SET, EXTENDED, "01 0002").data(8, 16)).isEqualTo("%016x%016x".formatted(8, 0));
    }

    @Test
    void noCounterIsOfferedInTheBytesThatIbsimsClientsSpoil() {
        assertThat(ask(GET, 0x01, "00").data(0, 8)).isEqualTo("0101" + "1300" + "00000010");
    }
}
