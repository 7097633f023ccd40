package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.fabric.PortCounter.RCV_DATA_WORDS;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;

/**
 * All that is known of one port.
 *
 * @param reading the latest of each figure; its counters are totals of unknown age
 * @param rise how the counters rose, if they were read more than once
 * @param baseline the reading when the fabric was held to be well
 * @param baselineRise how the counters rose then, if the port counts errors now
 */
record PortEvidence(
        Port port,
        PortReading reading,
        Optional<Rise> rise,
        Optional<PortReading> baseline,
        Optional<Rise> baselineRise) {
    private static final int BITS_PER_WORD = 32;

    static PortEvidence unknown(Port port) {
        return new PortEvidence(
                port, PortReading.of(PortRef.of(port)).build(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    PortEvidence during(Rise stretch) {
        return new PortEvidence(port, reading, Optional.of(stretch), baseline, baselineRise);
    }

    boolean isWatched() {
        return rise.isPresent();
    }

    boolean knows(PortCounter counter) {
        return counted().has(counter);
    }

    /** Returns the rise, or else the total. What is unknown counts as 0. */
    long count(PortCounter counter) {
        return counted().get(counter).orElse(0);
    }

    long total(PortCounter counter) {
        return reading.counters().get(counter).orElse(0);
    }

    /** Tells whether the counter has reached its greatest value, and so shows nothing more. */
    boolean isStuck(PortCounter counter) {
        return reading.counters().isSaturated(counter);
    }

    boolean isDisabled() {
        return reading.status().equals(Optional.of(PortStatus.DISABLED));
    }

    /** Returns the greatest of some details of a counter, if any was read. They are totals even where the port was watched. */
    OptionalLong details(List<String> names) {
        return names.stream()
                .flatMap(name -> Stream.ofNullable(reading.counters().others().get(name)))
                .mapToLong(Counters.Count::value)
                .reduce(Math::max);
    }

    boolean wasCleared() {
        return rise.map(Rise::wasCleared).orElse(false);
    }

    OptionalDouble seconds() {
        return rise.map(Rise::seconds).orElse(OptionalDouble.empty());
    }

    /** FDR10 is a vendor's own, and most tools show it as QDR. */
    Optional<LinkRate> rate() {
        Optional<LinkRate> dumped = port.isLinked() ? Optional.of(port.link().rate()) : Optional.empty();
        boolean isFdr10 = dumped.filter(rate -> rate.speed() == LinkSpeed.FDR10).isPresent();
        return reading.rate()
                .filter(rate -> !isFdr10 || rate.speed() != LinkSpeed.QDR)
                .or(() -> dumped);
    }

    /** Returns how many bits came in while {@link #count} was counted, idle ones too, if the time is known. */
    OptionalDouble bits() {
        return seconds().isPresent() && rate().isPresent()
                ? OptionalDouble.of(seconds().getAsDouble() * rate().get().dataGbps() * 1e9)
                : OptionalDouble.empty();
    }

    /** Returns no more than {@link #bits()}, and 0 if nothing is known. The data is a floor where the time is open. */
    double leastBits() {
        return bits().orElse((double) count(RCV_DATA_WORDS) * BITS_PER_WORD);
    }

    /** Returns such as {@code leaf1:9: SymbolErrorCounter +1,200, PortRcvErrors +7}, or none if all are 0. */
    Optional<String> describe(List<PortCounter> counters) {
        List<String> parts = counters.stream()
                .filter(counter -> count(counter) > 0 || isStuck(counter))
                .map(counter -> counter.standardName() + " " + amount(counter))
                .toList();
        return parts.isEmpty() ? Optional.empty() : Optional.of(port + " counted " + String.join(", ", parts));
    }

    private String amount(PortCounter counter) {
        if (isStuck(counter) && count(counter) == 0) {
            return "stuck at " + Words.number(total(counter)) + " (saturated)";
        }
        String value = (isWatched() ? "+" : "") + Words.number(count(counter));
        if (isStuck(counter)) {
            return "at least " + value + " (saturated)";
        }
        return rise.filter(seen -> seen.isAtLeast(counter)).isPresent() ? "at least " + value + " (reset)" : value;
    }

    private Counters counted() {
        return rise.map(Rise::counters).orElse(reading.counters());
    }
}
