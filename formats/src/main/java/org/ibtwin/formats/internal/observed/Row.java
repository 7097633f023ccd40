package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.formats.internal.LineCursor;

/** A row of one of ibdiagnet's tables. Columns are found by their {@link Values#key}, since versions differ. */
record Row(Header header, List<String> cells) {
    /** The columns of a table, as they are spelled and by their keys. */
    record Header(List<String> names, List<String> keys, Map<String, Integer> positions) {
        static Header of(List<String> names) {
            List<String> keys = names.stream()
                    .map(name -> Values.key(name.replace("#", "num")))
                    .toList();
            Map<String, Integer> positions = new HashMap<>();
            for (String key : keys.reversed()) {
                positions.put(key, keys.indexOf(key));
            }
            return new Header(names, keys, positions);
        }

        /** A row of another length has lost or gained a cell, and nothing tells which. */
        Row row(List<String> cells) {
            LineCursor.require(cells.size() >= names.size()
                    && cells.subList(names.size(), cells.size()).stream().allMatch(String::isEmpty));
            return new Row(this, cells);
        }
    }

    /** Returns the cell in the first of these columns that the table has, or "". */
    String text(String... keys) {
        for (String key : keys) {
            Integer position = header.positions().get(key);
            if (position != null) {
                return cells.get(position);
            }
        }
        return "";
    }

    /** Gives 0 for a placeholder. */
    long number(String key) {
        return Values.count(text(key)).orElse(0);
    }

    int number(String key, int max) {
        long number = number(key);
        LineCursor.require(number <= max);
        return (int) number;
    }

    long guid(String key) {
        return Values.hex(text(key));
    }
}
