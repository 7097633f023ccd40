package org.ibtwin.fabric.internal.observed;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.ibtwin.fabric.PortCounter;
import org.jspecify.annotations.Nullable;

/** The counters of one port at one time. Immutable. No value is negative, and one that is absent is unknown. */
public final class Counters {
    private static final List<PortCounter> STANDARD = List.of(PortCounter.values());
    public static final Counters NONE = builder().build();

    /** A count, and whether the counter is stuck at its greatest value, so that the truth is "at least". */
    public record Count(long value, boolean isSaturated) {}

    private final long[] values;
    private final int known;
    private final int saturated;
    private final SortedMap<String, Count> others;

    private Counters(Builder draft) {
        this.values = draft.values.clone();
        this.known = draft.known;
        this.saturated = draft.saturated;
        this.others = draft.others.isEmpty()
                ? Collections.emptySortedMap()
                : Collections.unmodifiableSortedMap(new TreeMap<>(draft.others));
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns the value at which a counter of the PortCounters attribute sticks. */
    public static long limit(PortCounter counter) {
        return switch (counter) {
            case LOCAL_LINK_INTEGRITY_ERRORS, EXCESSIVE_BUFFER_OVERRUNS -> 0xF;
            case LINK_ERROR_RECOVERIES, LINK_DOWNED, XMIT_CONSTRAINT_ERRORS, RCV_CONSTRAINT_ERRORS -> 0xFF;
            case XMIT_DATA_WORDS, RCV_DATA_WORDS, XMIT_PACKETS, RCV_PACKETS, XMIT_WAIT_TICKS -> 0xFFFF_FFFFL;
            default -> 0xFFFF;
        };
    }

    public boolean has(PortCounter counter) {
        return (known & bit(counter)) != 0;
    }

    public OptionalLong get(PortCounter counter) {
        return has(counter) ? OptionalLong.of(values[indexOf(counter)]) : OptionalLong.empty();
    }

    public boolean isSaturated(PortCounter counter) {
        return (saturated & bit(counter)) != 0;
    }

    /** Returns the counters that are no {@link PortCounter}, such as {@code PortSwHOQLifetimeLimitDiscards}. */
    public SortedMap<String, Count> others() {
        return others;
    }

    public boolean isEmpty() {
        return known == 0 && others.isEmpty();
    }

    /** Returns these, with what they lack or have saturated taken from a reading of the same moment. */
    public Counters orElse(Counters fallback) {
        if (isEmpty() || fallback.isEmpty()) {
            return isEmpty() ? fallback : this;
        }
        return builder().addAll(this).addAll(fallback).build();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Counters that
                && known == that.known
                && saturated == that.saturated
                && Arrays.equals(values, that.values)
                && others.equals(that.others);
    }

    @Override
    public int hashCode() {
        return Objects.hash(known, saturated, Arrays.hashCode(values), others);
    }

    @Override
    public String toString() {
        Map<String, Count> all = new TreeMap<>(others);
        STANDARD.forEach(counter -> get(counter)
                .ifPresent(value -> all.put(counter.standardName(), new Count(value, isSaturated(counter)))));
        return all.toString();
    }

    @SuppressWarnings("EnumOrdinal")
    private static int indexOf(PortCounter counter) {
        return counter.ordinal();
    }

    private static int bit(PortCounter counter) {
        return 1 << indexOf(counter);
    }

    /** Of two values for one counter it keeps the greater, which is that of the wider counter. */
    public static final class Builder {
        private final long[] values = new long[STANDARD.size()];
        private final Map<String, Count> others = new TreeMap<>();
        private int known;
        private int saturated;

        private Builder() {}

        /** Adds a value that is saturated if it is the counter's {@link Counters#limit}. */
        public Builder add(PortCounter counter, long value) {
            return add(counter, value, value == limit(counter));
        }

        public Builder add(PortCounter counter, long value, boolean isSaturated) {
            int bit = bit(counter);
            int index = indexOf(counter);
            if ((known & bit) == 0 || value > values[index]) {
                values[index] = value;
                saturated = isSaturated ? saturated | bit : saturated & ~bit;
            } else if (value == values[index] && !isSaturated) {
                saturated &= ~bit;
            }
            known |= bit;
            return this;
        }

        /** Adds one of the {@link Counters#others()}. */
        public Builder add(String name, long value, boolean isSaturated) {
            others.merge(name, new Count(value, isSaturated), (a, b) -> b.value() > a.value() ? b : a);
            return this;
        }

        public Builder addAll(Counters counters) {
            for (PortCounter counter : STANDARD) {
                counters.get(counter).ifPresent(value -> add(counter, value, counters.isSaturated(counter)));
            }
            counters.others.forEach((name, count) -> add(name, count.value(), count.isSaturated()));
            return this;
        }

        public Counters build() {
            return new Counters(this);
        }
    }
}
