package org.ibtwin.sim.internal.engine;

import org.jspecify.annotations.Nullable;

/** One RDMA WRITE. Its packets refer to it, so the receiver's thread reads it too, but only its final fields. */
final class Message {
    final Connection connection;
    final long bytes;
    final int tag;
    final long postedPs;

    /** Its packets are those from this sequence number up to {@link #endPsn}. */
    final long firstPsn;

    final long endPsn;

    /** The message behind this one on its connection. */
    @Nullable
    Message next;

    Message(Connection connection, long bytes, int tag, long postedPs, long firstPsn, long endPsn) {
        this.connection = connection;
        this.bytes = bytes;
        this.tag = tag;
        this.postedPs = postedPs;
        this.firstPsn = firstPsn;
        this.endPsn = endPsn;
    }
}
