package org.ibtwin.wire.internal;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;

/** A run of bytes that is read and written by {@link Field}s. A slice shares its bytes with the whole. */
public final class Struct {
    private final byte[] bytes;
    private final int start;
    private final int length;

    private Struct(byte[] bytes, int start, int length) {
        this.bytes = bytes;
        this.start = start;
        this.length = length;
    }

    public static Struct zeros(int length) {
        return over(new byte[length]);
    }

    /** Views an array, without a copy. */
    public static Struct over(byte[] bytes) {
        return new Struct(bytes, 0, bytes.length);
    }

    public int length() {
        return length;
    }

    public Struct slice(int byteOffset, int byteCount) {
        return new Struct(bytes, start + Objects.checkFromIndexSize(byteOffset, byteCount, length), byteCount);
    }

    public Struct copy() {
        return over(toBytes());
    }

    public byte[] toBytes() {
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    /** Reads a field of up to 32 bits. */
    public int get(Field field) {
        if (field.bits() > Integer.SIZE) {
            throw new IllegalArgumentException(field + " needs a long");
        }
        return (int) getLong(field);
    }

    public long getLong(Field field) {
        long value = 0;
        int end = endBit(field);
        for (int bit = field.bitOffset(); bit < end; ) {
            int count = Math.min(8 - (bit & 7), end - bit);
            int shift = 8 - (bit & 7) - count;
            value = (value << count) | ((bytes[start + (bit >> 3)] >> shift) & ((1 << count) - 1));
            bit += count;
        }
        return value;
    }

    public boolean isSet(Field field) {
        return getLong(field) != 0;
    }

    /** Writes as many low bits of the value as the field has. */
    public Struct set(Field field, long value) {
        int end = endBit(field);
        for (int bit = field.bitOffset(); bit < end; ) {
            int count = Math.min(8 - (bit & 7), end - bit);
            int shift = 8 - (bit & 7) - count;
            int mask = ((1 << count) - 1) << shift;
            int index = start + (bit >> 3);
            bit += count;
            bytes[index] = (byte) ((bytes[index] & ~mask) | (((value >>> (end - bit)) << shift) & mask));
        }
        return this;
    }

    public Struct set(Field field, boolean value) {
        return set(field, value ? 1 : 0);
    }

    /** Copies another struct over the start of this one. */
    public Struct put(Struct source) {
        Objects.checkFromIndexSize(0, source.length, length);
        System.arraycopy(source.bytes, source.start, bytes, start, source.length);
        return this;
    }

    public Struct fill(int byteValue) {
        Arrays.fill(bytes, start, start + length, (byte) byteValue);
        return this;
    }

    public boolean hasSameBytes(Struct other) {
        return Arrays.equals(bytes, start, start + length, other.bytes, other.start, other.start + other.length);
    }

    private int endBit(Field field) {
        return Objects.checkFromIndexSize(field.bitOffset(), field.bits(), length * 8) + field.bits();
    }

    @Override
    public String toString() {
        return HexFormat.of().formatHex(bytes, start, start + length);
    }
}
