package org.ibtwin.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class OpenSmLogTest {
    private static final List<String> LOG = List.of(
            "Dec 31 23:59:58 750000 [1A2B] 0x04 -> ucast_mgr_route: building routing with 'ftree' routing algorithm...",
            "Jan 01 00:00:01 000000 [1A2B] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches");

    @Test
    void aStepMayRunPastMidnight() {
        assertThat(OpenSmLog.secondsBetween(LOG, "building routing", "tables configured"))
                .isEqualTo(2.25);
    }

    @Test
    void aFallbackToAnotherEngineIsNotTimed() {
        assertThatThrownBy(() -> OpenSmLog.secondsBetween(LOG, "building routing", "ftree tables configured"))
                .hasMessageContaining("never logged");
    }
}
