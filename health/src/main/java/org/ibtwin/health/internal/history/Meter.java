package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.jspecify.annotations.Nullable;

/** Turns one port's readings by one tool into intervals. All rules for resets and saturation are here. */
public final class Meter {
    private static final List<PortCounter> COUNTERS = List.of(PortCounter.values());
    private static final Set<PortCounter> TRAFFIC = Set.of(
            PortCounter.XMIT_DATA_WORDS, PortCounter.RCV_DATA_WORDS, PortCounter.XMIT_PACKETS, PortCounter.RCV_PACKETS);

    /** The last reading that had each counter. */
    private final Map<PortCounter, Sample> last = new EnumMap<>(PortCounter.class);

    private final List<Interval> intervals = new ArrayList<>();
    private @Nullable Instant lastTime;

    public record Sample(Instant time, Counters counters) {
        long value(PortCounter counter) {
            return counters.get(counter).orElseThrow();
        }
    }

    private Meter() {}

    /** The samples may come in any order. Of those with one time, the first counts. */
    public static List<Interval> intervals(List<Sample> samples) {
        Meter meter = new Meter();
        samples.stream().sorted(Comparator.comparing(Sample::time)).forEach(meter::take);
        return Collections.unmodifiableList(meter.intervals);
    }

    private void take(Sample now) {
        if (now.counters.isEmpty() || now.time.equals(lastTime)) {
            return;
        }
        Interval.Reset reset = reset(now);
        Map<PortCounter, Increase> increases = new EnumMap<>(PortCounter.class);
        for (PortCounter counter : COUNTERS) {
            Sample before = now.counters.get(counter).isPresent() ? last.put(counter, now) : null;
            if (before != null) {
                increases.put(counter, increase(counter, before, now, reset));
            }
        }
        if (lastTime != null && !increases.isEmpty()) {
            intervals.add(new Interval(lastTime, now.time, reset, Collections.unmodifiableMap(increases)));
        }
        lastTime = now.time;
    }

    private Interval.Reset reset(Sample now) {
        Interval.Reset reset = Interval.Reset.NONE;
        for (PortCounter counter : COUNTERS) {
            Sample before = last.get(counter);
            if (before != null && now.counters.get(counter).isPresent() && hasFallen(counter, before, now)) {
                if (TRAFFIC.contains(counter)) {
                    return Interval.Reset.RESTARTED;
                }
                reset = Interval.Reset.CLEARED;
            }
        }
        return reset;
    }

    /** A counter that is stuck below an earlier value is a narrower one than was read then. */
    private static boolean hasFallen(PortCounter counter, Sample before, Sample now) {
        return now.value(counter) < before.value(counter) && !now.counters.isSaturated(counter);
    }

    /** A counter that did not fall with the others may have been reset too, and have passed its old value since. */
    private static Increase increase(PortCounter counter, Sample before, Sample now, Interval.Reset reset) {
        double seconds = (now.time.toEpochMilli() - before.time.toEpochMilli()) / 1e3;
        if (hasFallen(counter, before, now)) {
            return new Increase(now.value(counter), seconds, true);
        }
        if (before.counters.isSaturated(counter)) {
            return new Increase(0, seconds, true);
        }
        boolean mayBeReset =
                TRAFFIC.contains(counter) ? reset == Interval.Reset.RESTARTED : reset != Interval.Reset.NONE;
        long amount = Math.max(0, now.value(counter) - before.value(counter));
        return new Increase(amount, seconds, mayBeReset || now.counters.isSaturated(counter));
    }
}
