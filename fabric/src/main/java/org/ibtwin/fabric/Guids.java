package org.ibtwin.fabric;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;

/** GUIDs, which the model holds as plain {@code long}s. Zero stands for unknown. */
public final class Guids {
    private static final long LOCALLY_ADMINISTERED = 0x02L << 56;
    private static final long NAME_HASH_BITS = 0x00FF_FFFF_FFFF_FF00L;

    private Guids() {}

    /** Returns the GUID as the InfiniBand tools print it: {@code 0x} and 16 hex digits. */
    public static String format(long guid) {
        return "0x" + HexFormat.of().toHexDigits(guid);
    }

    /** Derives a GUID that no vendor owns. Its low byte is zero, which leaves room for port GUIDs. */
    public static long fromName(String name) {
        UUID hash = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
        return LOCALLY_ADMINISTERED | (hash.getLeastSignificantBits() & NAME_HASH_BITS);
    }
}
