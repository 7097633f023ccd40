package org.ibtwin.manager.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.wire.internal.PortCounters;
import org.ibtwin.wire.internal.Struct;
import org.junit.jupiter.api.Test;

/** Agents of kinds that no simulator has. The offsets and bits are those of libibmad. */
class CounterOfferTest {
    private final Struct plain = Struct.over(ByteBuffer.allocate(192)
            .putShort(4, (short) -1)
            .putInt(24, -1)
            .putInt(40, 9)
            .array());
    private final Struct extended = Struct.over(ByteBuffer.allocate(192)
            .putLong(8, 1L << 50)
            .putLong(72, 0xFFFF)
            .putLong(168, -1)
            .array());

    @Test
    void anOldAgentHasNarrowCountersAndNoWait() {
        Counters counters = read(CounterOffer.BASIC);

        assertThat(counters.get(PortCounter.XMIT_DATA_WORDS)).hasValue(0xFFFF_FFFFL);
        assertThat(counters.isSaturated(PortCounter.XMIT_DATA_WORDS)).isTrue();
        assertThat(counters.get(PortCounter.XMIT_WAIT_TICKS)).isEmpty();
    }

    @Test
    void wideTrafficLeavesErrorsToTheNarrowAttribute() {
        Counters counters = read(new CounterOffer(0x1400, 0));

        assertThat(counters.get(PortCounter.XMIT_DATA_WORDS)).hasValue(1L << 50);
        assertThat(counters.get(PortCounter.XMIT_WAIT_TICKS)).hasValue(9);
        assertThat(counters.isSaturated(PortCounter.SYMBOL_ERRORS)).isTrue();
        assertThat(counters.others()).isEmpty();
    }

    @Test
    void wideErrorsAreStuckOnlyAtTheirOwnLimit() {
        Counters counters = read(new CounterOffer(0x1200, 0x2));

        assertThat(counters.get(PortCounter.SYMBOL_ERRORS)).hasValue(0xFFFF);
        assertThat(counters.isSaturated(PortCounter.SYMBOL_ERRORS)).isFalse();
        assertThat(counters.isSaturated(PortCounter.XMIT_WAIT_TICKS)).isTrue();
        assertThat(counters.others()).containsKey("PortMulticastRcvPkts");
    }

    private Counters read(CounterOffer offer) {
        Counters.Builder counters = Counters.builder();
        offer.read(PortCounters.ID, plain, counters);
        offer.read(PortCounters.EXTENDED_ID, extended, counters);
        return counters.build();
    }
}
