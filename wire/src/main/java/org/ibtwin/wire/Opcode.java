package org.ibtwin.wire;

/** What a packet does, which fixes the headers that it carries. */
public enum Opcode {
    RC_RDMA_WRITE_FIRST(0x06, Headers.RETH_BYTES),
    RC_RDMA_WRITE_MIDDLE(0x07, 0),
    RC_RDMA_WRITE_LAST(0x08, 0),
    RC_RDMA_WRITE_ONLY(0x0A, Headers.RETH_BYTES),
    RC_ACKNOWLEDGE(0x11, Headers.AETH_BYTES);

    private final int code;
    private final int overheadBytes;

    Opcode(int code, int extendedHeaderBytes) {
        this.code = code;
        this.overheadBytes =
                Headers.LRH_BYTES + Headers.BTH_BYTES + extendedHeaderBytes + Headers.ICRC_BYTES + Headers.VCRC_BYTES;
    }

    /** Returns the opcode for one packet of an RDMA WRITE on a reliable connection. */
    public static Opcode rcRdmaWrite(boolean first, boolean last) {
        if (first) {
            return last ? RC_RDMA_WRITE_ONLY : RC_RDMA_WRITE_FIRST;
        }
        return last ? RC_RDMA_WRITE_LAST : RC_RDMA_WRITE_MIDDLE;
    }

    /** Returns the first byte of the BTH. */
    public int code() {
        return code;
    }

    /** Returns the size from the LRH to the VCRC, with the payload padded to whole words. */
    public int packetBytes(int payloadBytes) {
        return overheadBytes + ((payloadBytes + 3) & ~3);
    }
}
