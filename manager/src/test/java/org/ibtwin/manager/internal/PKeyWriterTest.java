package org.ibtwin.manager.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PKeyWriterTest {
    @Test
    void aKeyKeepsItsPlaceWhenItsMembershipChangesAndNewKeysFillTheGaps() {
        assertThat(PKeyWriter.arrange(new int[] {0xFFFF, 0x8001, 0x0002, 0}, List.of(0x7FFF, 0x0003, 0x8002)))
                .containsExactly(0x7FFF, 0x0003, 0x8002, 0);
    }

    @Test
    void aKeyThatClaimsIndexZeroDisplacesTheDefault() {
        assertThat(PKeyWriter.arrange(new int[] {0xFFFF, 0x8001, 0x8002}, List.of(0x8002, 0xFFFF, 0x8001)))
                .containsExactly(0x8002, 0x8001, 0xFFFF);
    }

    @Test
    void aFullTableKeepsTheKeysThatItHas() {
        assertThat(PKeyWriter.arrange(new int[] {0xFFFF, 0x8002}, List.of(0xFFFF, 0x8001, 0x8002)))
                .containsExactly(0xFFFF, 0x8002);
    }
}
