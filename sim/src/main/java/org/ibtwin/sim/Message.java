package org.ibtwin.sim;

import org.jspecify.annotations.Nullable;

/** One RDMA WRITE. Its packets refer to it, so the receiver's thread reads it too, but only its final fields. */
final class Message {
    final Connection connection;
    final long bytes;
    final int tag;
    final long postedPs;

    /** The message behind this one on its connection. */
    @Nullable
    Message next;

    /** Known once the last packet has left. */
    int lastPsn;

    Message(Connection connection, long bytes, int tag, long postedPs) {
        this.connection = connection;
        this.bytes = bytes;
        this.tag = tag;
        this.postedPs = postedPs;
    }
}
