package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.PortCounter;
import org.jspecify.annotations.Nullable;

/** A row of a query's result. NULL reads as "", 0 or empty. */
record Row(Map<String, Integer> columns, Cells cells) {
    private static final int GUID_END = "0x0123456789abcdef".length();

    boolean has(String column) {
        return cell(column) != null;
    }

    String text(String column) {
        return Objects.toString(cell(column), "");
    }

    long number(String column) {
        return optionalNumber(column).orElse(0);
    }

    int integer(String column) {
        return (int) number(column);
    }

    boolean flag(String column) {
        return number(column) != 0;
    }

    Instant time(String column) {
        return Instant.ofEpochMilli(number(column));
    }

    long guid(String column) {
        return has(column) ? HexFormat.fromHexDigitsToLong(text(column), "0x".length(), GUID_END) : 0;
    }

    OptionalLong optionalNumber(String column) {
        return cell(column) instanceof Number number ? OptionalLong.of(number.longValue()) : OptionalLong.empty();
    }

    OptionalDouble real(String column) {
        return cell(column) instanceof Number number ? OptionalDouble.of(number.doubleValue()) : OptionalDouble.empty();
    }

    Optional<LinkRate> rate(String column) {
        return has(column) ? Optional.of(LinkRate.parse(text(column))) : Optional.empty();
    }

    <E extends Enum<E>> Optional<E> word(String column, Class<E> type) {
        return has(column) ? Optional.of(constant(type, text(column))) : Optional.empty();
    }

    /** Reads what {@link Cells#array} wrote. */
    <T> List<T> array(String column, Function<String, T> item) {
        String text = text(column);
        return text.isEmpty()
                ? List.of()
                : Stream.of(text.substring(1, text.length() - 1)
                                .replace("\"", "")
                                .split(",", -1))
                        .map(item)
                        .toList();
    }

    Set<PortCounter> counters(String column) {
        return Set.copyOf(array(column, name -> constant(PortCounter.class, name)));
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT));
    }

    private @Nullable Object cell(String column) {
        return cells.get(requireNonNull(columns.get(column), column));
    }
}
