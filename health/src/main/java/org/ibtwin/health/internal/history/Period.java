package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.fabric.internal.observed.Snapshot;

/**
 * What each port of a fabric counted over some time, from a {@link History} or from plain snapshots. Immutable.
 *
 * <p>Only readings of one tool are compared, since tools read counters of different widths, which are reset apart. For
 * each port, that is the tool with the most snapshots among those that read it twice.
 */
public final class Period {
    private final Fabric fabric;
    private final List<Instant> times;
    private final Map<Port, List<Interval>> intervals;
    private final Map<Port, NavigableMap<Instant, Signal>> signals;

    Period(
            Fabric fabric,
            List<Instant> times,
            Map<Port, List<Interval>> intervals,
            Map<Port, NavigableMap<Instant, Signal>> signals) {
        this.fabric = fabric;
        this.times = times;
        this.intervals = intervals;
        this.signals = signals;
    }

    /** Takes snapshots in any order. Those without a time are left out, and so are ports that the fabric lacks. */
    public static Period of(Fabric fabric, Collection<Snapshot> snapshots) {
        PeriodDraft draft = new PeriodDraft(fabric);
        for (Snapshot given : snapshots) {
            Snapshot snapshot = given.within(fabric);
            snapshot.time().ifPresent(time -> {
                draft.addSnapshot(snapshot.tool(), time, snapshot.zeroElsewhere());
                for (PortReading reading : snapshot.ports()) {
                    Meter.Sample sample = new Meter.Sample(time, reading.counters());
                    draft.addStretch(snapshot.tool(), reading.port(), sample, sample);
                    draft.addSignal(reading.port(), time, reading.signal());
                }
            });
        }
        return draft.build(Instant.MIN, Instant.MAX, _ -> true);
    }

    public Fabric fabric() {
        return fabric;
    }

    /** Returns the times of its snapshots, in order. */
    public List<Instant> times() {
        return times;
    }

    /**
     * Returns a port's intervals in order, or none if it was not read twice. From a history, a stretch in which no
     * error counter changed is one interval, so each error lies in an interval that is as short as the snapshots allow.
     */
    public List<Interval> intervals(Port port) {
        return intervals.getOrDefault(port, List.of());
    }

    /** Returns the sum over all intervals, or nothing if it is unknown. */
    public Optional<Increase> total(Port port, PortCounter counter) {
        return Interval.total(intervals(port), counter);
    }

    /** Returns the bit error rates that tools such as mlxlink reported, by time. */
    public NavigableMap<Instant, Signal> signals(Port port) {
        return Collections.unmodifiableNavigableMap(signals.getOrDefault(port, Collections.emptyNavigableMap()));
    }
}
