package org.ibtwin.sim.internal;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;

/** A MAD that is built and read by byte offsets, so that the tests owe nothing to the field tables. */
final class Raw {
    static final int GET = 1;
    static final int SET = 2;

    private final ByteBuffer bytes;
    private final int lid;

    private Raw(byte[] bytes, int lid) {
        this.bytes = ByteBuffer.wrap(bytes);
        this.lid = lid;
    }

    static Raw of(Datagram datagram) {
        return new Raw(datagram.mad().toBytes(), datagram.sourceLid());
    }

    static Raw toLid(int lid, int managementClass, int method, int attribute, int modifier) {
        Raw raw = new Raw(new byte[256], lid);
        raw.bytes
                .put(0, (byte) 1)
                .put(1, (byte) managementClass)
                .put(2, (byte) 1)
                .put(3, (byte) method);
        raw.bytes
                .putLong(8, 0x0102_0304_0506_0708L)
                .putShort(16, (short) attribute)
                .putInt(20, modifier);
        return raw;
    }

    static Raw directed(int method, int attribute, int modifier, int... path) {
        return combined(0xFFFF, 0xFFFF, method, attribute, modifier, path);
    }

    static Raw combined(int ownLid, int lid, int method, int attribute, int modifier, int... path) {
        Raw raw = toLid(lid, 0x81, method, attribute, modifier);
        raw.bytes.put(7, (byte) path.length).putShort(32, (short) ownLid).putShort(34, (short) 0xFFFF);
        for (int hop = 0; hop < path.length; hop++) {
            raw.bytes.put(129 + hop, (byte) path[hop]);
        }
        return raw;
    }

    Raw putHeader(int offset, String hex) {
        bytes.put(offset, HexFormat.of().parseHex(hex.replace(" ", "")));
        return this;
    }

    Raw put(int dataOffset, String hex) {
        return putHeader(64 + dataOffset, hex);
    }

    String header(int offset, int length) {
        return HexFormat.of().formatHex(bytes.array(), offset, offset + length);
    }

    String data(int offset, int length) {
        return header(64 + offset, length);
    }

    int status() {
        return bytes.getShort(4) & 0x7FFF;
    }

    /** Returns the LID that it goes to, or that it came from. */
    int lid() {
        return lid;
    }

    Datagram datagram() {
        int qp = (bytes.get(1) & 0x7F) == 1 ? 0 : 1;
        return new Datagram(0, lid, qp, qp, Mad.of(bytes.array()));
    }
}
