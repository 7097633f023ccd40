package org.ibtwin.formats.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/** UTF-16 with a byte-order mark, as PowerShell's {@code >} and Excel's "Unicode text" write it, turned into UTF-8. */
final class Utf16Stream extends InputStream {
    private static final int CHUNK_CHARS = 1 << 13;

    private final Reader text;
    private final char[] chunk = new char[CHUNK_CHARS + 1];
    private ByteArrayInputStream encoded = new ByteArrayInputStream(new byte[0]);

    Utf16Stream(InputStream bytes) {
        text = new InputStreamReader(bytes, StandardCharsets.UTF_16);
    }

    @Override
    public int read() throws IOException {
        refill();
        return encoded.read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        refill();
        return encoded.read(into, offset, length);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private void refill() throws IOException {
        if (encoded.available() > 0) {
            return;
        }
        int count = Math.max(0, text.read(chunk, 0, CHUNK_CHARS));
        // The halves of a surrogate pair can only be encoded together.
        if (count > 0 && Character.isHighSurrogate(chunk[count - 1])) {
            count += Math.max(0, text.read(chunk, count, 1));
        }
        encoded = new ByteArrayInputStream(new String(chunk, 0, count).getBytes(StandardCharsets.UTF_8));
    }
}
