package org.ibtwin.health.internal.history;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Snapshot;

/**
 * The snapshots of one subnet, in a SQLite file. Each call is one transaction, so any number of programs and threads
 * may use the file at once. Whatever goes wrong with it is an {@link InputException}.
 */
public final class History implements AutoCloseable {
    /** Times for a period without a start or an end. */
    public static final Instant BEGINNING = Instant.ofEpochMilli(Long.MIN_VALUE);

    public static final Instant END = Instant.ofEpochMilli(Long.MAX_VALUE);

    private static final String SQLITE_HEADER = "SQLite format 3\0";
    private static final String WHOLE = "SELECT * FROM snapshot WHERE NOT is_thinned ";
    private static final String NEWEST_OF_EACH_KIND = """
            SELECT * FROM (
                SELECT *, row_number() OVER (PARTITION BY tool, scope ORDER BY time_ms DESC, id DESC) AS age
                FROM snapshot WHERE NOT is_thinned AND time_ms <= ?)
            WHERE age = 1 ORDER BY time_ms, id""";

    private final Database database;
    private PlaceBook places;
    private Recorder recorder;

    /** The entry of an added snapshot, which is not new if the same was there before. */
    public record Added(Entry entry, boolean isNew) {}

    private History(Database database) {
        this.database = database;
        this.places = new PlaceBook(database);
        this.recorder = new Recorder(database, places);
    }

    /** Tells a SQLite file from any other by how it starts. It leaves a pipe alone, which could be read only once. */
    public static boolean isIn(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return SQLITE_HEADER.equals(new String(in.readNBytes(SQLITE_HEADER.length()), StandardCharsets.US_ASCII));
        } catch (IOException _) {
            // Whoever reads it next tells what is wrong.
            return false;
        }
    }

    /** Opens a history that exists. */
    public static History open(Path file) {
        if (!Files.exists(file)) {
            throw absent(file);
        }
        return open(file, false);
    }

    /** Opens a history, and first makes it and its folders if need be. */
    public static History openOrCreate(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        try {
            if (folder != null) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new InputException(file + ": cannot make its folder; name another file with --history", e);
        }
        return open(file, true);
    }

    private static History open(Path file, boolean creates) {
        Database database = new Database(file, creates);
        try {
            if (!database.reading(() -> Schema.isIn(database))) {
                if (!creates) {
                    throw absent(file);
                }
                database.writing(() -> Schema.create(database));
            }
            return new History(database);
        } catch (InputException e) {
            database.close();
            throw e;
        }
    }

    public Path file() {
        return database.file();
    }

    /**
     * Adds a snapshot of any time, unless one with the same content is there, and with the same time if it has one.
     *
     * @param assumedTime for a snapshot that has none
     */
    public Added add(Snapshot snapshot, Instant assumedTime) {
        Instant time = snapshot.time().orElse(assumedTime);
        return writing(() -> recorder.add(snapshot, placed(snapshot, time), time));
    }

    /** Takes snapshots out, as if they had never been added: all of them, or none. */
    public List<Entry> remove(List<Long> ids) {
        return writing(() -> {
            List<Row> rows = ids.stream().distinct().map(this::row).toList();
            rows.forEach(row -> new Removal(database, row.number("series"), row.number("id")).apply());
            return rows.stream().map(Entry::of).toList();
        });
    }

    /** Thins a tool's old snapshots by the rule of {@link Thinning}, and returns how many. */
    public int thin(String tool, Instant now) {
        return writing(() -> Thinning.apply(database, tool, now));
    }

    /** Lists the snapshots, oldest first, without those that were thinned out. */
    public List<Entry> entries() {
        return reading(() -> database.query(WHOLE + "ORDER BY time_ms, id").stream()
                .map(Entry::of)
                .toList());
    }

    public Optional<Entry> latest() {
        return reading(() -> first(WHOLE + "ORDER BY time_ms DESC, id DESC").map(Entry::of));
    }

    /** Returns a snapshot with its time. Each call makes a new fabric. */
    public Snapshot snapshot(long id) {
        return reading(() -> read(row(id)));
    }

    /** Returns what was last known at a time, oldest first: each tool's newest snapshot of each thing that it read. */
    public List<Snapshot> snapshotsAt(Instant time) {
        return reading(() -> readAt(time));
    }

    /** Returns the fabric as last seen at a time, or as first seen if that was later. */
    public Optional<Fabric> fabricAt(Instant time) {
        return reading(() -> readFabricAt(time));
    }

    /** Returns what a fabric's ports counted, from the last snapshot up to one time to the first from another on. */
    public Period period(Fabric fabric, Instant since, Instant until) {
        return period(fabric, since, until, _ -> true);
    }

    /** Returns the period of some ports alone, which is quicker. */
    public Period period(Fabric fabric, Instant since, Instant until, Predicate<Port> isWanted) {
        return reading(() -> new PeriodReader(database, places, since, until).period(fabric, isWanted));
    }

    /** Returns what one port of a fabric counted over a {@link #period}, from each snapshot to the next. */
    public List<Interval> series(Fabric fabric, Port port, Instant since, Instant until) {
        return reading(() -> new PeriodReader(database, places, since, until).series(fabric, port));
    }

    /** Returns each time that a link went or came in a {@link #period}, in order. See also {@link LinkChange}. */
    public List<LinkEvent> linkEvents(Instant since, Instant until) {
        return reading(() -> new PeriodReader(database, places, since, until).linkEvents());
    }

    /** Makes a snapshot the baseline, in place of any other. */
    public Entry markBaseline(long id) {
        return writing(() -> {
            database.update("UPDATE snapshot SET is_baseline = (id = ?1) WHERE is_baseline OR id = ?1", id);
            return Entry.of(row(id));
        });
    }

    public Optional<Baseline> baseline() {
        return reading(() -> first(WHOLE + "AND is_baseline")
                .map(Entry::of)
                .map(entry -> new Baseline(entry, readFabricAt(entry.time()), readAt(entry.time()))));
    }

    /** Replaces any acknowledgement of the same code and place, so one that has run out withdraws it. */
    public void acknowledge(Acknowledgement known) {
        writing(() -> {
            Object guid = Cells.cell(Cells.guid(known.nodeGuid()));
            database.update(
                    "DELETE FROM acknowledgement WHERE code = ? AND node_guid IS ? AND port IS ?",
                    known.code(),
                    guid,
                    known.port());
            database.update(
                    "INSERT INTO acknowledgement VALUES (?, ?, ?, ?, ?)",
                    known.code(),
                    guid,
                    known.port(),
                    known.until(),
                    known.note());
            return known;
        });
    }

    /** Returns those that still hold at a time. */
    public List<Acknowledgement> acknowledgements(Instant time) {
        return reading(() ->
                database
                        .query("SELECT * FROM acknowledgement WHERE until_ms > ? ORDER BY until_ms, rowid", time)
                        .stream()
                        .map(row -> new Acknowledgement(
                                row.text("code"),
                                row.guid("node_guid"),
                                row.has("port") ? OptionalInt.of(row.integer("port")) : OptionalInt.empty(),
                                row.time("until_ms"),
                                row.text("note")))
                        .toList());
    }

    @Override
    public synchronized void close() {
        database.close();
    }

    private synchronized <T> T reading(Supplier<T> work) {
        return database.reading(() -> checked(work));
    }

    private synchronized <T> T writing(Supplier<T> work) {
        try {
            return database.writing(() -> checked(work));
        } catch (RuntimeException e) {
            places = new PlaceBook(database);
            recorder = new Recorder(database, places);
            throw e;
        }
    }

    /** A newer ibtwin may have upgraded the file since it was opened. */
    private <T> T checked(Supplier<T> work) {
        if (!Schema.isIn(database)) {
            throw absent(file());
        }
        places.refresh();
        return work.get();
    }

    /** Settles now what only the cabling of its own time can tell. */
    private Snapshot placed(Snapshot snapshot, Instant time) {
        if (snapshot.zeroElsewhere().isEmpty() && !LidPinning.isNeededBy(snapshot)) {
            return snapshot;
        }
        return snapshot.fabric()
                .or(() -> readFabricAt(time))
                .map(fabric -> new LidPinning(fabric).apply(snapshot).within(fabric))
                .orElse(snapshot);
    }

    private List<Snapshot> readAt(Instant time) {
        return database.query(NEWEST_OF_EACH_KIND, time).stream()
                .map(this::read)
                .toList();
    }

    private Optional<Fabric> readFabricAt(Instant time) {
        return nearest("has_fabric", time).map(row -> fabricRows(row).fabric());
    }

    private Snapshot read(Row row) {
        Snapshot.Builder snapshot = Snapshot.of(row.text("source"), row.text("tool"))
                .time(row.time("time_ms"))
                .zeroElsewhere(row.counters("zero_elsewhere"))
                .sweptNodes(row.integer("swept_nodes"));
        if (row.flag("has_tables")) {
            snapshot.tables(fabricRows(row).tables());
        } else if (row.flag("has_fabric")) {
            snapshot.fabric(fabricRows(row).fabric());
        }
        new ReadingRows(database, places, row.number("series"), row.number("id")).readInto(snapshot);
        return snapshot.build();
    }

    private FabricRows fabricRows(Row snapshot) {
        return new FabricRows(database, snapshot.number("series"), snapshot.number("id"));
    }

    private Optional<Row> nearest(String flag, Instant time) {
        return first(WHOLE + "AND " + flag + " AND time_ms <= ? ORDER BY time_ms DESC, id DESC", time)
                .or(() -> first(WHOLE + "AND " + flag + " ORDER BY time_ms, id"));
    }

    private Row row(long id) {
        return first(WHOLE + "AND id = ?", id)
                .orElseThrow(() ->
                        new InputException(file() + ": it has no snapshot " + id + "; 'ibtwin history' lists them"));
    }

    private Optional<Row> first(String sql, Object... parameters) {
        return database.query(sql + " LIMIT 1", parameters).stream().findFirst();
    }

    private static InputException absent(Path file) {
        return new InputException(
                file + ": there is no history yet; start one with 'ibtwin collect' or 'ibtwin import FILE...'");
    }
}
