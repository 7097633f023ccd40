package org.ibtwin.twin.internal.job;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;

/** One size, or a range in which each is a factor above the one before. A range may have one step. */
public record Sizes(long firstBytes, long lastBytes, long factor, boolean isRange) {
    private static final long MOST_BYTES = 1L << 50;
    private static final int USUAL_FACTOR = 2;
    private static final int MOST_FACTOR = 1024;
    private static final Pattern RANGE = Pattern.compile("(.*?)\\.\\.(.*?)(?::(.*))?");

    public Sizes {
        if (firstBytes < 0 || lastBytes > MOST_BYTES) {
            throw new InputException("a size is 0 to " + Quantities.formatBytes(MOST_BYTES));
        }
        if (firstBytes > lastBytes || (firstBytes == 0 && isRange)) {
            throw new InputException("a range goes up, from 1 byte or more, as in 8..1GiB");
        }
    }

    public static Sizes of(long bytes) {
        return new Sizes(bytes, bytes, USUAL_FACTOR, false);
    }

    /** Reads {@code 1MiB}, {@code 8..1GiB}, or with a factor {@code 8..1GiB:4}. */
    static Sizes parse(String text) {
        Matcher range = RANGE.matcher(text);
        if (!range.matches()) {
            return of(Quantities.parseBytes(text));
        }
        return new Sizes(
                Quantities.parseBytes(range.group(1)),
                Quantities.parseBytes(range.group(2)),
                range.group(3) == null ? USUAL_FACTOR : Words.whole(range.group(3), 2, MOST_FACTOR),
                true);
    }

    public List<Long> steps() {
        return LongStream.iterate(firstBytes, bytes -> bytes <= lastBytes, bytes -> bytes * factor)
                .boxed()
                .toList();
    }
}
