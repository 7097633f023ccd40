package org.ibtwin.health.internal.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A SHA-256 of rows. */
final class Digest {
    private final MessageDigest sha;
    private final ByteBuffer number = ByteBuffer.allocate(1 + Long.BYTES);

    Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    Digest add(Cells cells) {
        for (Object cell : cells.values()) {
            switch (cell) {
                case null -> add('n', 0);
                case Long value -> add('i', value);

                default -> add(cell.toString().getBytes(UTF_8));
            }
        }
        return this;
    }

    String text() {
        return HexFormat.of().formatHex(sha.digest());
    }

    private void add(byte[] bytes) {
        add('b', bytes.length);
        sha.update(bytes);
    }

    private void add(char type, long value) {
        sha.update(number.clear().put((byte) type).putLong(value).flip());
    }
}
