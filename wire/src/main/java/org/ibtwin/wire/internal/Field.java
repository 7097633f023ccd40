package org.ibtwin.wire.internal;

/**
 * An unsigned big-endian number of 1 to 64 bits within a {@link Struct}.
 *
 * @param bitOffset counted from the most significant bit of the first byte
 */
public record Field(int bitOffset, int bits) {
    /** Returns an entry of a table whose first entry is this field. */
    public Field at(int index) {
        return new Field(bitOffset + index * bits, bits);
    }

    /** Returns the value with all bits set. */
    public long max() {
        return -1L >>> (Long.SIZE - bits);
    }
}
