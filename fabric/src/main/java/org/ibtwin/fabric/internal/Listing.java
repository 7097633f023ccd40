package org.ibtwin.fabric.internal;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Counts and lists things in messages, which must stay short on a fabric of thousands. */
public final class Listing {
    private Listing() {}

    /** Returns {@code a, b, c and 12 more}. */
    public static String of(Collection<?> items, int shown) {
        String first = items.stream().limit(shown).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() > shown ? first + " and " + count(items.size() - shown, "more", "more") : first;
    }

    /** Returns {@code 1 switch} or {@code 1,200 switches}. */
    public static String count(long count, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
    }

    /** As {@link #count(long, String, String)}, for a noun whose plural adds an s. */
    public static String count(long count, String one) {
        return count(count, one, one + "s");
    }
}
