package org.ibtwin.formats.internal;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.ibtwin.fabric.InputException;

/** Unpacks gzip, and refuses a bomb long before the limit on a file's size would. */
final class GzipStream extends GZIPInputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private final String name;
    private long packedBytes;
    private long unpackedBytes;

    GzipStream(InputStream packed, String name) throws IOException {
        super(packed, BUFFER_BYTES);
        this.name = name;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        unpackedBytes += Math.max(count, 0);
        if (unpackedBytes > Math.max(Limits.GZIP_BYTES_AT_ANY_RATIO, Limits.MAX_GZIP_RATIO * packedBytes)) {
            throw new InputException(name + ": it unpacks to more than the limit of " + Limits.MAX_GZIP_RATIO
                    + " times its size; if you trust it, unpack it with gunzip first");
        }
        return count;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        packedBytes += len;
    }
}
