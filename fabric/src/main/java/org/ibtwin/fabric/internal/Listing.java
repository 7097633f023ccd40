package org.ibtwin.fabric.internal;

import java.util.Collection;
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
        // A formatter would load the JDK's locale data for these commas.
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits + " " + (count == 1 ? one : many);
    }

    /** As {@link #count(long, String, String)}, for a noun whose plural adds an s. */
    public static String count(long count, String one) {
        return count(count, one, one + "s");
    }
}
