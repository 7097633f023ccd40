package org.ibtwin.health.internal.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Measurements;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.history.Baseline;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.health.internal.history.Meter;

/** Gathers snapshots into {@link Evidence}. Of each figure the latest counts, and of counters also how they rose. */
public final class Readings {
    /** How far back a history is read, unless a start is given. */
    public static final Duration USUAL_PERIOD = Duration.ofDays(1);

    /** With fewer nodes in common, two dumps are of different fabrics. */
    private static final double LEAST_OVERLAP = 0.2;

    private static final Duration ONE_SITTING = Duration.ofMinutes(10);

    final Atlas atlas;
    final Cabling cabling;
    final Map<Node, NodeReading> nodes = new LinkedHashMap<>();
    final Optional<Fabric> baseline;

    /** The dump of the baseline, if somebody chose it. */
    final Optional<Snapshot> vouchedDump;

    private final List<Snapshot> snapshots;
    private final List<Snapshot> reference;
    private final Instant since;
    private final Optional<Snapshot> cabled;
    private final Map<Port, PortReading> latest = new LinkedHashMap<>();
    private final Map<Port, PortReading> earliest = new HashMap<>();
    private final Map<Port, Rise> rises = new HashMap<>();
    private final Map<Port, Rise> baselineRises = new HashMap<>();

    /** Takes both lists in order of time. The earliest of each thing is its baseline. */
    private Readings(List<Snapshot> snapshots, List<Snapshot> reference, boolean isVouchedFor, Instant since) {
        this.vouchedDump = reference.stream()
                .filter(each -> isVouchedFor && each.fabric().isPresent())
                .findFirst();
        this.snapshots = snapshots;
        this.reference = reference;
        this.since = since;
        this.cabled = all().filter(each -> each.fabric().isPresent())
                .reduce((earlier, later) -> addsTablesTo(later, earlier) ? earlier : later);
        this.baseline = all().flatMap(each -> each.fabric().stream())
                .findFirst()
                .filter(first -> !fabric().equals(Optional.of(first)));
        this.atlas = new Atlas(fabric(), baseline, all().toList());
        baseline.ifPresent(this::requireSameFabric);
        this.cabling = new Cabling(baseline, atlas);
        reference.forEach(snapshot -> atlas.byPort(snapshot).forEach(earliest::putIfAbsent));
        snapshots.forEach(this::see);
    }

    /**
     * Takes snapshots in order of time. Counters rise between those of one tool.
     *
     * @param baseline snapshots of the fabric when it was well; if there are none, the earliest stand in
     * @throws InputException if they are of different fabrics
     */
    public static Readings of(List<Snapshot> snapshots, List<Snapshot> baseline) {
        Readings readings = new Readings(snapshots, baseline, true, History.BEGINNING);
        readings
                .all()
                .collect(Collectors.groupingBy(Snapshot::tool, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(ofOneTool -> ofOneTool.size() > 1)
                .forEach(readings::watch);
        return readings;
    }

    /**
     * Reads a history, by default for the {@link #USUAL_PERIOD} up to its last snapshot. Unless it has a baseline from
     * before the end, the state at the start stands in.
     *
     * @throws InputException if it has no snapshot in that time
     */
    public static Readings of(History history, Optional<Instant> since, Optional<Instant> until) {
        return of(history, since, until, List.of());
    }

    /** As {@link #of(History, Optional, Optional)}, with the logs and benchmarks of a job that ran then. */
    public static Readings of(History history, Optional<Instant> since, Optional<Instant> until, List<Snapshot> ofJob) {
        List<Instant> times = history.entries().stream().map(Entry::time).toList();
        if (times.isEmpty()
                || until.filter(times.getFirst()::isAfter).isPresent()
                || since.filter(times.getLast()::isBefore).isPresent()) {
            throw new InputException(history.file() + ": it has no snapshot of that time; 'ibtwin history' lists them");
        }
        Instant end = times.stream()
                .filter(time -> !time.isBefore(until.orElse(History.END)))
                .findFirst()
                .orElse(times.getLast());
        Instant start = since.orElse(end.minus(USUAL_PERIOD));
        Optional<Baseline> marked =
                history.baseline().filter(was -> !was.entry().time().isAfter(end));
        List<Snapshot> reference = marked.map(Baseline::snapshots)
                .orElseGet(() -> history.snapshotsAt(Collections.max(List.of(start, times.getFirst()))));
        Readings readings = new Readings(
                Stream.concat(history.snapshotsAt(end).stream(), ofJob.stream()).toList(),
                reference,
                marked.isPresent(),
                start);
        readings.watch(history, start, end, _ -> true, readings.rises);
        marked.ifPresent(was -> readings.watch(
                history, was.ratesSince(), was.entry().time(), readings::countsErrors, readings.baselineRises));
        if (!readings.cabling.lost().isEmpty()) {
            readings.cabling.date(
                    history.linkEvents(marked.map(was -> was.entry().time()).orElse(start), end));
        }
        return readings;
    }

    /** Returns the latest cabling, against which tables are to be read. */
    public Optional<Fabric> fabric() {
        return cabled.flatMap(Snapshot::fabric);
    }

    /** Returns {@link #fabric()} with what was measured of its cables and slots. */
    Optional<Fabric> measuredFabric() {
        return fabric().map(bare -> Measurements.applyTo(bare, snapshots, _ -> {}));
    }

    /**
     * Returns the evidence.
     *
     * @param tables those of {@link #fabric()}, in place of any that came with it
     * @param zone in which times are told
     */
    public Evidence evidence(Optional<ForwardingTables> tables, ZoneId zone) {
        return new Evidence(this, tables.or(() -> cabled.flatMap(Snapshot::tables)), zone);
    }

    /** Tells of readings and tables that have no place in the cabling. */
    public List<Notice> notices() {
        List<Notice> notices = new ArrayList<>();
        List<Node> strangers = atlas.strangers().nodes();
        if (fabric().isPresent() && !strangers.isEmpty()) {
            notices.add(new Notice(
                            "unplaced-reading",
                            "the cabling does not show " + Words.some(strangers)
                                    + ", whose peers are therefore unknown")
                    .withItems(strangers));
        }
        if (cabled.flatMap(Snapshot::tables).isEmpty()
                && snapshots.stream().anyMatch(each -> each.tables().isPresent())) {
            notices.add(new Notice(
                    "old-tables", "the tables go with an earlier dump, and were left out; give today's with --tables"));
        }
        return notices;
    }

    Map<Port, PortEvidence> ports() {
        Map<Port, PortEvidence> ports = new LinkedHashMap<>();
        latest.forEach((port, reading) -> ports.put(
                port,
                new PortEvidence(
                        port,
                        reading,
                        Optional.ofNullable(rises.get(port)),
                        Optional.ofNullable(earliest.get(port)),
                        Optional.ofNullable(baselineRises.get(port)))));
        // What a node counted before it was watched and lost is too old to judge.
        ports.values()
                .removeIf(seen -> cabling.isGone(seen.port().node())
                        && !seen.isWatched()
                        && seen.reading().cable().isEmpty());
        return ports;
    }

    List<Managers.Manager> managers() {
        return Managers.latestOf(snapshots, atlas);
    }

    /** A transfer that failed before the period says nothing of it. */
    List<MeasuredPath> paths() {
        List<Snapshot> recent = snapshots.stream()
                .filter(snapshot -> snapshot.time().filter(since::isAfter).isEmpty())
                .toList();
        return MeasuredPath.latestOf(recent, reference, atlas);
    }

    private Stream<Snapshot> all() {
        return Stream.concat(reference.stream(), snapshots.stream());
    }

    /** Tables hold for one dump only, so that one is kept where a later dump shows the same links. */
    private static boolean addsTablesTo(Snapshot later, Snapshot earlier) {
        if (earlier.tables().isEmpty() || later.tables().isPresent()) {
            return false;
        }
        Fabric now = later.fabric().orElseThrow();
        Fabric then = earlier.fabric().orElseThrow();
        Places places = new Places(then);
        return now.links().size() == then.links().size()
                && now.links().stream()
                        .allMatch(link -> places.find(PortRef.of(link.a()))
                                .filter(port ->
                                        port.isLinked() && port.link().rate().equals(link.rate()))
                                .map(Port::peer)
                                .filter(peer ->
                                        places.find(PortRef.of(link.b())).equals(Optional.of(peer)))
                                .isPresent());
    }

    private void requireSameFabric(Fabric former) {
        long kept = former.endPorts().stream()
                .filter(port -> !atlas.today(port).equals(port))
                .count();
        int fewer = Math.min(
                former.endPorts().size(), fabric().orElseThrow().endPorts().size());
        if (kept < LEAST_OVERLAP * fewer) {
            throw new InputException(
                    cabled.orElseThrow().source()
                            + ": it has next to no node in common with the earlier dump; give the files of one fabric at a time");
        }
    }

    private void see(Snapshot snapshot) {
        boolean isOutdated = isLongBefore(snapshot, cabled);
        boolean isOverruled = isLongBefore(snapshot, vouchedDump);
        boolean isEarlierDump =
                snapshot.fabric().isPresent() && snapshot.fabric().equals(baseline);
        atlas.byPort(snapshot).forEach((port, reading) -> {
            earliest.putIfAbsent(port, reading);
            boolean isMended = isEarlierDump
                    && port.isLinked()
                    && reading.status()
                            .filter(status -> status != PortStatus.ACTIVE)
                            .isPresent();
            PortReading left = isOutdated || isMended ? Updates.withoutState(reading) : reading;
            latest.merge(port, isOverruled ? Updates.withoutSignal(left) : left, Updates::updated);
            reading.peer().flatMap(peer -> atlas.port(peer, snapshot)).ifPresent(peer -> cabling.join(port, peer));
        });
        for (NodeReading reading : snapshot.nodes()) {
            atlas.node(reading.node(), snapshot)
                    .ifPresent(node -> nodes.merge(
                            node,
                            reading,
                            (old, young) -> young.toBuilder().fillFrom(old).build()));
        }
    }

    private static boolean isLongBefore(Snapshot snapshot, Optional<Snapshot> dump) {
        Instant dumped = dump.flatMap(Snapshot::time).orElse(Instant.MIN);
        return snapshot.time()
                .filter(time -> time.plus(ONE_SITTING).isBefore(dumped))
                .isPresent();
    }

    private void watch(List<Snapshot> ofOneTool) {
        boolean isTimed =
                ofOneTool.stream().allMatch(snapshot -> snapshot.time().isPresent());
        Map<Port, Rise> found = rises(ofOneTool, isTimed);
        if (isTimed && found.isEmpty()) {
            // Times without seconds can be equal. If errors came between such readings, they are two, and no copies.
            Map<Port, Rise> inOrder = rises(ofOneTool, false);
            found = inOrder.values().stream().anyMatch(Rise::hasErrors) ? inOrder : found;
        }
        found.forEach(rises::putIfAbsent);
    }

    private Map<Port, Rise> rises(List<Snapshot> ofOneTool, boolean isTimed) {
        Map<Port, List<Meter.Sample>> samples = new HashMap<>();
        for (int index = 0; index < ofOneTool.size(); index++) {
            Snapshot snapshot = ofOneTool.get(index);
            Instant time = isTimed ? snapshot.time().orElseThrow() : Instant.ofEpochSecond(index);
            atlas.byPort(snapshot)
                    .forEach((port, reading) -> samples.computeIfAbsent(port, _ -> new ArrayList<>())
                            .add(new Meter.Sample(time, reading.counters())));
        }
        Map<Port, Rise> found = new HashMap<>();
        samples.forEach(
                (port, series) -> Rise.of(Meter.intervals(series), isTimed).ifPresent(rise -> found.put(port, rise)));
        return found;
    }

    private boolean countsErrors(Port port) {
        Rise rise = rises.get(port);
        return rise != null && rise.isTimed() && rise.hasErrors();
    }

    private void watch(History history, Instant start, Instant end, Predicate<Port> isWanted, Map<Port, Rise> into) {
        Stream.concat(fabric().stream(), Stream.of(atlas.strangers()))
                .filter(fabric -> !fabric.nodes().isEmpty())
                .map(fabric -> history.period(fabric, start, end, isWanted))
                .forEach(period -> period.fabric()
                        .ports()
                        .forEach(
                                port -> Rise.of(period.intervals(port), true).ifPresent(rise -> into.put(port, rise))));
    }
}
