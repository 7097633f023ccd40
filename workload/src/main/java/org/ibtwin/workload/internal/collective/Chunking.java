package org.ibtwin.workload.internal.collective;

import java.util.OptionalLong;

/**
 * How data is cut up, so that a rank passes one chunk on while it receives the next.
 *
 * @param chunkBytes the largest chunk, where the user has set it
 */
public record Chunking(OptionalLong chunkBytes) {
    public static final Chunking USUAL = new Chunking(OptionalLong.empty());

    private static final long LEAST_BYTES = 32 << 10;
    private static final long RING_BYTES = 512 << 10;

    /** A tree's chunks meet at their receivers. Much more than a switch's buffer would hold up their senders' others. */
    private static final long MOST_BYTES = 256 << 10;

    /** With so many chunks for each hop of a pipeline, filling it takes a small share of the time. */
    private static final int CHUNKS_PER_HOP = 64;

    /** Each rank of a ring has a block to send from the start, so a few chunks are enough to hide a hop's latency. */
    private static final int MOST_CHUNKS_PER_BLOCK = 4;

    /** Returns the number of chunks for data that flows down a chain or a tree. */
    long inPipeline(long bytes, int hops) {
        return count(bytes, Math.clamp(bytes / CHUNKS_PER_HOP / Math.max(1, hops), LEAST_BYTES, MOST_BYTES));
    }

    /** As {@link #inPipeline}, for chunks that meet in no switch's buffer, and so may be of any size. */
    long inStages(long bytes, int hops) {
        return count(bytes, Math.max(Math.ceilDiv(bytes, (long) CHUNKS_PER_HOP * hops), LEAST_BYTES));
    }

    /** Returns the number of chunks in the block that a rank passes on in one step of a ring. */
    long inRing(long blockBytes, Group group) {
        long chunks = count(blockBytes, RING_BYTES);
        return chunkBytes.isPresent() ? chunks : Math.min(chunks, group.sharesHosts() ? MOST_CHUNKS_PER_BLOCK : 1);
    }

    private long count(long bytes, long usualBytes) {
        return Math.max(1, Math.ceilDiv(bytes, chunkBytes.orElse(usualBytes)));
    }
}
