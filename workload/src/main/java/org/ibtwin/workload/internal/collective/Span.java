package org.ibtwin.workload.internal.collective;

/** A stretch of a collective's buffer. */
public record Span(long offset, long bytes) {
    public static Span of(long bytes) {
        return new Span(0, bytes);
    }

    /** Returns one of so many parts, which are as even as whole bytes allow. */
    Span part(long index, long parts) {
        if (parts == 1) {
            return this;
        }
        long least = bytes / parts;
        long longer = bytes - least * parts;
        return new Span(offset + index * least + Math.min(index, longer), index < longer ? least + 1 : least);
    }
}
