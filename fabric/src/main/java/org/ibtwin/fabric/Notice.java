package org.ibtwin.fabric;

import java.util.Collection;
import java.util.List;

/**
 * Something that was skipped, assumed or left out on the way to a result.
 *
 * @param code a stable word for programs, such as {@code incomplete-discovery}
 * @param message for people; it starts with {@code file:line:} where a line is to blame
 * @param isWarning whether the result may be far from what would really happen
 * @param items a list that the message may cut short. It is whole, except that a reader of files keeps only the first
 *     100,000 cases. Their wording, like the message's, is not stable.
 */
public record Notice(String code, String message, boolean isWarning, List<String> items) {
    public Notice {
        items = List.copyOf(items);
    }

    public Notice(String code, String message, boolean isWarning) {
        this(code, message, isWarning, List.of());
    }

    public Notice(String code, String message) {
        this(code, message, false);
    }

    public static Notice warning(String code, String message) {
        return new Notice(code, message, true);
    }

    /** Takes each item's {@code toString()}. */
    public Notice withItems(Collection<?> all) {
        return new Notice(
                code, message, isWarning, all.stream().map(String::valueOf).toList());
    }
}
