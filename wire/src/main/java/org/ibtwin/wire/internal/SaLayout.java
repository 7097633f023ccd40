package org.ibtwin.wire.internal;

import java.util.ArrayList;
import java.util.List;

/**
 * One kind of the administrator's records.
 *
 * @param id the attribute
 * @param bytes padded to whole words of 8 bytes, as in a table
 * @param components what the bits of a component mask stand for, lowest first. GIDs and texts exceed 64 bits.
 */
public record SaLayout(int id, int bytes, List<Field> components) {
    /** Lays out components of these widths, one after the other. */
    static SaLayout of(int id, int... componentBits) {
        List<Field> components = new ArrayList<>();
        int offset = 0;
        for (int bits : componentBits) {
            components.add(new Field(offset, bits));
            offset += bits;
        }
        return new SaLayout(id, Math.ceilDiv(offset, Long.SIZE) * Long.BYTES, List.copyOf(components));
    }

    /** Views a component that is made of whole bytes. */
    public static Struct bytesOf(Struct record, Field component) {
        return record.slice(component.bitOffset() / Byte.SIZE, component.bits() / Byte.SIZE);
    }

    public Struct newRecord() {
        return Struct.zeros(bytes);
    }

    /** Returns the component mask that names these components. */
    public long mask(Field... named) {
        long mask = 0;
        for (Field component : named) {
            int bit = components.indexOf(component);
            if (bit < 0) {
                throw new IllegalArgumentException(component + " is no component of attribute " + id);
            }
            mask |= 1L << bit;
        }
        return mask;
    }

    /** Tells whether two records have the same value in each component of a mask. */
    public boolean agree(Struct a, Struct b, long mask) {
        for (int bit = 0; bit < components.size(); bit++) {
            if ((mask >>> bit & 1) != 0 && !agree(a, b, components.get(bit))) {
                return false;
            }
        }
        return true;
    }

    Field component(int bit) {
        return components.get(bit);
    }

    private static boolean agree(Struct a, Struct b, Field component) {
        return component.bits() <= Long.SIZE
                ? a.getLong(component) == b.getLong(component)
                : bytesOf(a, component).hasSameBytes(bytesOf(b, component));
    }
}
