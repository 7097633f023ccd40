package org.ibtwin.app.internal.page;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.health.internal.history.Acknowledgement;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.health.internal.history.Period;

/** What tools have read off the real fabric. */
public sealed interface Measurements {
    /** Returns something that is no longer equal once there is news. */
    Object version();

    /** Returns what was last known, oldest first. */
    List<Snapshot> latest();

    /** Tells whether counters were read at two known times, so that there are rates. */
    boolean hasRates();

    Period period(Fabric fabric);

    /** Tells whether there is anything to diagnose. */
    boolean exist();

    Readings readings();

    List<Acknowledgement> acknowledgements();

    default Map<Port, Counters> counters(Fabric fabric) {
        Places places = new Places(fabric);
        Map<Port, Counters> newest = new HashMap<>();
        for (Snapshot snapshot : latest().reversed()) {
            for (PortReading reading : snapshot.ports()) {
                places.find(reading.port())
                        .filter(_ -> !reading.counters().isEmpty())
                        .ifPresent(port -> newest.putIfAbsent(port, reading.counters()));
            }
        }
        return newest;
    }

    /** Takes the snapshots in order of time. */
    record InFiles(List<Snapshot> latest) implements Measurements {
        @Override
        public Object version() {
            return "as read";
        }

        @Override
        public boolean hasRates() {
            return latest.stream()
                            .filter(snapshot -> snapshot.ports().stream()
                                    .anyMatch(port -> !port.counters().isEmpty()))
                            .flatMap(snapshot -> snapshot.time().stream())
                            .distinct()
                            .count()
                    > 1;
        }

        @Override
        public Period period(Fabric fabric) {
            return Period.of(fabric, latest);
        }

        @Override
        public boolean exist() {
            return !latest.isEmpty();
        }

        @Override
        public Readings readings() {
            return Readings.of(latest, List.of());
        }

        @Override
        public List<Acknowledgement> acknowledgements() {
            return List.of();
        }
    }

    /** Follows a history that {@code collect} may still be adding to. */
    record InHistory(History history) implements Measurements {
        @Override
        public Object version() {
            return List.of(history.entries(), acknowledgements());
        }

        @Override
        public List<Snapshot> latest() {
            return history.snapshotsAt(History.END);
        }

        @Override
        public boolean hasRates() {
            return history.entries().stream().filter(entry -> entry.ports() > 0).count() > 1;
        }

        @Override
        public Period period(Fabric fabric) {
            Instant end = history.latest().map(Entry::time).orElseThrow();
            return history.period(fabric, end.minus(Readings.USUAL_PERIOD), end);
        }

        @Override
        public boolean exist() {
            return true;
        }

        @Override
        public Readings readings() {
            return Readings.of(history, Optional.empty(), Optional.empty());
        }

        @Override
        public List<Acknowledgement> acknowledgements() {
            return history.acknowledgements(Instant.now());
        }
    }
}
