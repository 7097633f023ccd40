package org.ibtwin.sim;

import java.util.List;

/**
 * A figure that a result rests on, but that nobody gave.
 *
 * @param setting its name, which is also that of the command line's option
 * @param source where the value comes from, or "estimate"
 * @param items the whole of a list that the value or the source may cut short. Their wording is not stable.
 */
public record Assumption(String setting, String value, String source, List<String> items) {
    public Assumption {
        items = List.copyOf(items);
    }

    public Assumption(String setting, String value, String source) {
        this(setting, value, source, List.of());
    }
}
