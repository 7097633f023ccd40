package org.ibtwin.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.Benchmark;
import org.ibtwin.formats.internal.Sweep;
import org.ibtwin.formats.internal.TextInput;

/**
 * Published measurements, one to a line, in the tab-separated columns setup_id, test, generation, switch_hops, mtu,
 * message_bytes, value, unit and note. Those that describe the hardware are free text.
 */
final class MeasurementTable {
    private static final Pattern SWITCHES = Pattern.compile("^(\\d{1,2})\\b");
    private static final Pattern MTU = Pattern.compile("^(256|512|1024|2048|4096)\\b");
    private static final Pattern INLINE = Pattern.compile("(?i)inline[a-z :=]{0,12}(\\d{1,4})\\b");

    private record Line(String place, Map<String, String> cells) {
        String get(String column) {
            return cells.getOrDefault(column, "");
        }

        /** A set-up may have sweeps between several pairs of its hosts, as in {@code osu_bw_far_pair}. */
        String test() {
            return get("test").replaceFirst("_[a-z0-9]+_pair$", "");
        }

        OptionalInt number(String column, Pattern pattern) {
            Matcher found = pattern.matcher(get(column));
            return found.find() ? OptionalInt.of(Integer.parseInt(found.group(1))) : OptionalInt.empty();
        }
    }

    private MeasurementTable() {}

    /** Leaves out other tests than ours, and says so of a set-up that it cannot read. */
    static List<Setup> read(Path file) {
        List<Setup> setups = new ArrayList<>();
        for (List<Line> lines : grouped(lines(file), line -> line.get("setup_id"))) {
            Line first = lines.getFirst();
            try {
                setups.add(new Setup(
                        first.get("setup_id"),
                        Setup.rateIn(first.get("generation")),
                        first.number("switch_hops", SWITCHES).orElse(1),
                        grouped(lines, line -> line.get("test")).stream()
                                .map(MeasurementTable::sweep)
                                .toList()));
            } catch (InputException | NumberFormatException e) {
                System.err.println(first.place() + ": " + first.get("setup_id") + " is left out: " + e.getMessage());
            }
        }
        return setups;
    }

    private static List<Line> lines(Path file) {
        List<Line> lines = new ArrayList<>();
        try (TextInput input = TextInput.open(file)) {
            List<String> header = List.of();
            while (input.next()) {
                List<String> cells = List.of(input.line().split("\t", -1));
                if (header.isEmpty()) {
                    header = cells.contains("setup_id") ? cells : header;
                    continue;
                }
                Map<String, String> named = new HashMap<>();
                for (int i = 0; i < Math.min(header.size(), cells.size()); i++) {
                    named.put(header.get(i).strip(), cells.get(i).strip());
                }
                Line line = new Line(input.place(), named);
                if (Benchmark.find(line.test()).isPresent()) {
                    lines.add(line);
                }
            }
        }
        return lines;
    }

    private static Sweep sweep(List<Line> lines) {
        Line first = lines.getFirst();
        Benchmark test = Benchmark.named(first.test());
        List<Sweep.Point> points = lines.stream()
                .map(line -> new Sweep.Point(
                        Long.parseLong(line.get("message_bytes")),
                        Double.parseDouble(line.get("value")) * scale(test, line.get("unit"))))
                .toList();
        return new Sweep(test, first.place(), first.number("mtu", MTU), first.number("note", INLINE), points);
    }

    private static double scale(Benchmark test, String unit) {
        return switch (unit.replaceFirst("(/s|ps).*", "").replace("it", "")) {
            case "us", "usec", "µs", "Gb" -> 1;
            case "MiB" -> Benchmark.GBPS_PER_MIB_PER_SECOND;
            case "MB" -> test.isMpi() ? Benchmark.GBPS_PER_MB_PER_SECOND : Benchmark.GBPS_PER_MIB_PER_SECOND;
            default -> throw new InputException(String.format(Locale.ROOT, "'%s' is no unit of %s", unit, test));
        };
    }

    private static Collection<List<Line>> grouped(List<Line> lines, Function<Line, String> key) {
        return lines.stream()
                .collect(groupingBy(key, LinkedHashMap::new, toList()))
                .values();
    }
}
