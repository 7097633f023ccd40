package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.LinkRate;
import org.jspecify.annotations.Nullable;

/** The values of a row, each a {@code Long}, a {@code Double}, a {@code String} or null. */
record Cells(List<@Nullable Object> values) {

    /** What is empty or unknown becomes NULL. */
    static Cells of(@Nullable Object... values) {
        @Nullable Object[] cells = new Object[values.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = cell(values[i]);
        }
        return new Cells(Arrays.<@Nullable Object>asList(cells));
    }

    @Nullable
    Object get(int column) {
        return values.get(column);
    }

    int size() {
        return values.size();
    }

    Cells from(int column) {
        return new Cells(values.subList(column, size()));
    }

    Cells followedBy(Cells more) {
        List<@Nullable Object> all = new ArrayList<>(values);
        all.addAll(more.values);
        return new Cells(all);
    }

    static String guid(long guid) {
        return guid == 0 ? "" : Guids.format(guid);
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Returns a JSON array of numbers or of plain words, or "" for none. */
    static String array(Collection<?> items) {
        return items.isEmpty()
                ? ""
                : items.stream()
                        .map(item -> item instanceof Enum<?> constant ? '"' + word(constant) + '"' : item.toString())
                        .collect(Collectors.joining(",", "[", "]"));
    }

    static @Nullable Object cell(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case String text -> text.isEmpty() ? null : text;
            case Integer number -> Long.valueOf(number.longValue());
            case Boolean flag -> Long.valueOf(flag ? 1 : 0);
            case Enum<?> constant -> word(constant);
            case LinkRate rate -> rate.toString();
            case Instant time -> Long.valueOf(time.toEpochMilli());

            case Optional<?> maybe -> cell(maybe.orElse(null));
            case OptionalInt maybe -> maybe.isPresent() ? Long.valueOf(maybe.getAsInt()) : null;
            case OptionalLong maybe -> maybe.isPresent() ? Long.valueOf(maybe.getAsLong()) : null;
            case OptionalDouble maybe -> maybe.isPresent() ? Double.valueOf(maybe.getAsDouble()) : null;
            default -> value;
        };
    }
}
