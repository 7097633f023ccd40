package org.ibtwin.formats.internal.observed;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.Snapshot;

/**
 * What files say of a running fabric.
 *
 * @param snapshots in the order of the files, and within one in the order of its lines
 * @param notices what was skipped or assumed
 */
public record Observations(List<Snapshot> snapshots, List<Notice> notices) {
    public Observations {
        snapshots = List.copyOf(snapshots);
        notices = List.copyOf(notices);
    }

    static Observations join(List<Observations> parts) {
        return new Observations(
                parts.stream().flatMap(part -> part.snapshots.stream()).toList(),
                parts.stream().flatMap(part -> part.notices.stream()).toList());
    }

    /** Returns the newest fabric among them. One of unknown age counts as old. */
    public Optional<Fabric> fabric() {
        return snapshots.reversed().stream()
                .filter(snapshot -> snapshot.fabric().isPresent())
                .max(Comparator.comparing(snapshot -> snapshot.time().orElse(Instant.MIN)))
                .flatMap(Snapshot::fabric);
    }

    /** Holds each sweep of counters against the fabric, if one is known. */
    Observations narrowed() {
        return fabric().map(fabric -> new Observations(
                        snapshots.stream()
                                .map(snapshot -> snapshot.within(fabric))
                                .toList(),
                        notices))
                .orElse(this);
    }
}
