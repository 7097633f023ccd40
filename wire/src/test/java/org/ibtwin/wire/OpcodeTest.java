package org.ibtwin.wire;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OpcodeTest {
    @Test
    void anAckIsThirtyBytes() {
        assertThat(Opcode.RC_ACKNOWLEDGE.packetBytes(0)).isEqualTo(30);
    }

    @Test
    void onlyTheFirstPacketOfAWriteCarriesItsAddress() {
        assertThat(Opcode.rcRdmaWrite(true, false).packetBytes(4096)).isEqualTo(4138);
        assertThat(Opcode.rcRdmaWrite(false, false).packetBytes(4096)).isEqualTo(4122);
        assertThat(Opcode.rcRdmaWrite(false, true).packetBytes(5)).isEqualTo(34);
        assertThat(Opcode.rcRdmaWrite(true, true).packetBytes(5)).isEqualTo(50);
    }
}
