package org.ibtwin.twin.internal.scenario;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.LinkProperty;
import org.ibtwin.fabric.internal.NearNames;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.internal.OpenSmValue;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.sim.CableLengths;
import org.ibtwin.sim.HostLink;
import org.ibtwin.sim.SimulationEngine;

/**
 * What a user wrote for a {@link Setting}, and the ways to read it. Each throws an {@link InputException}.
 *
 * @param folder where a relative path starts
 * @param seed fixes whatever is drawn from a range
 */
public record Value(String text, Path folder, long seed) {
    private static final long TIMEOUT_UNIT_PS = 4_096_000;
    private static final int LAST_SERVICE_LEVEL = 15;
    private static final int LARGEST_TIMEOUT_EXPONENT = 31;

    public static int count(String text, int least, int most) {
        int count;
        try {
            count = Integer.parseInt(text.strip());
        } catch (NumberFormatException cause) {
            throw new InputException("'" + text + "' is no whole number of up to nine digits", cause);
        }
        if (count < least || count > most) {
            String range = most == Integer.MAX_VALUE ? "of at least " + least : "from " + least + " to " + most;
            throw new InputException("give a number " + range + ", not " + count);
        }
        return count;
    }

    /** Returns the choice that is shown as this word, in whatever case. */
    public static <T> T oneOf(String word, String what, List<T> choices) {
        List<String> names = choices.stream()
                .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                .toList();
        int index = names.indexOf(word.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw NearNames.unknown(word, what, names);
        }
        return choices.get(index);
    }

    public long bytes() {
        return Quantities.parseBytes(text);
    }

    public long picoseconds() {
        return Quantities.parsePicoseconds(text);
    }

    public int count() {
        return count(text, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public boolean isOn() {
        return LinkProperty.isOn(text);
    }

    /** Reads numbers and ranges, as in {@code 0,2-3}. */
    public Set<Integer> serviceLevels() {
        Set<Integer> levels = new HashSet<>();
        for (String item : text.split(",", -1)) {
            String[] ends = item.split("-", 2);
            int first = count(ends[0], 0, LAST_SERVICE_LEVEL);
            IntStream.rangeClosed(first, count(ends[ends.length - 1], first, LAST_SERVICE_LEVEL))
                    .forEach(levels::add);
        }
        return levels;
    }

    /** Returns it to be read like the value of an option in {@code opensm.conf}. */
    public OpenSmValue inOpenSmSyntax() {
        return new OpenSmValue("a value", text.strip(), "");
    }

    /** Reads a time, or the exponent by which verbs give one. */
    public long timeoutPs() {
        if (!text.strip().matches("\\d+")) {
            return picoseconds();
        }
        int exponent = count();
        if (exponent < 1 || exponent > LARGEST_TIMEOUT_EXPONENT) {
            throw new InputException("a bare number is the N of 4.096 us x 2^N, from 1 to " + LARGEST_TIMEOUT_EXPONENT
                    + ", not " + exponent + "; a time needs its unit, as in 500us");
        }
        return TIMEOUT_UNIT_PS << exponent;
    }

    public SimulationEngine engine() {
        String word = text.strip();
        if (Stream.of(RoutingEngine.values())
                .anyMatch(routing -> routing.toString().equalsIgnoreCase(word))) {
            throw new InputException(
                    "'" + word + "' computes routes, so give it as routing; the engine is packet or flow");
        }
        List<SimulationEngine> all = List.of(SimulationEngine.values());
        return all.stream()
                .filter(engine -> engine.toString().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> NearNames.unknown(
                        word, "engine", all.stream().map(Object::toString).toList()));
    }

    public HostLink hostLink() {
        String[] parts = text.split(",", -1);
        if (parts.length != 2) {
            throw new InputException("give a rate and a latency, as in 450GB/s,1us");
        }
        return new HostLink(Quantities.parseGbps(parts[0]), Quantities.parsePicoseconds(parts[1]));
    }

    public CableLengths cableLengths() {
        String[] ends = text.split("\\.\\.", 2);
        return new CableLengths(Quantities.parseMetres(ends[0]), Quantities.parseMetres(ends[ends.length - 1]), seed);
    }
}
