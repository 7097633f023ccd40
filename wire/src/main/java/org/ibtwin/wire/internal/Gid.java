package org.ibtwin.wire.internal;

import java.util.HexFormat;

/** The 128-bit address of a port, which is a subnet prefix and its GUID, or of a multicast group. */
public record Gid(long prefix, long guid) {
    public static final long LINK_LOCAL_PREFIX = 0xFE80_0000_0000_0000L;
    public static final Gid ZERO = new Gid(0, 0);

    private static final Field HALF = new Field(0, 64);

    /** Reads eight groups of four hex digits, with colons between them. */
    public static Gid parse(String text) {
        String digits = text.replace(":", "");
        return new Gid(HexFormat.fromHexDigitsToLong(digits, 0, 16), HexFormat.fromHexDigitsToLong(digits, 16, 32));
    }

    public static Gid read(Struct record, Field component) {
        Struct bytes = SaLayout.bytesOf(record, component);
        return new Gid(bytes.getLong(HALF), bytes.getLong(HALF.at(1)));
    }

    public void writeTo(Struct record, Field component) {
        SaLayout.bytesOf(record, component).set(HALF, prefix).set(HALF.at(1), guid);
    }

    public boolean isMulticast() {
        return prefix >>> 56 == 0xFF;
    }

    /** Returns how far a multicast group reaches: 2 is the subnet. */
    public int scope() {
        return (int) (prefix >>> 48) & 0xF;
    }
}
