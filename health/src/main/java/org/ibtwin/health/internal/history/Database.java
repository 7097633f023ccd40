package org.ibtwin.health.internal.history;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibtwin.fabric.InputException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/**
 * A connection to a SQLite file, whose failures are {@link InputException}s. It keeps SQLite's rollback journal: a
 * write-ahead log works neither over NFS nor for users who may only read.
 */
final class Database implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Path file;
    private final Connection connection;

    Database(Path file, boolean creates) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout((int) PATIENCE.toMillis());
        config.setGetGeneratedKeys(false);
        // History and the driver let in one thread at a time, and SQLite would lock again for each cell.
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        if (!creates) {
            // Even a reader opens it for writing if it may, to roll back what a killed writer left.
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        try {
            // As a URI, no character of the name can pass for an option.
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    Path file() {
        return file;
    }

    /** Does some work on one state of the file. */
    <T> T reading(Supplier<T> work) {
        return transaction("BEGIN", work);
    }

    /** Does all of some work or none of it, after any other writer has finished. */
    <T> T writing(Supplier<T> work) {
        return transaction("BEGIN IMMEDIATE", work);
    }

    /** Runs statements that have no parameters. */
    void script(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    void update(String sql, @Nullable Object... parameters) {
        updateAll(sql, List.of(parameters(parameters)));
    }

    void updateAll(String sql, Collection<Cells> rows) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (Cells parameters : rows) {
                bind(statement, parameters);
                statement.addBatch();
            }
            statement.executeBatch();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The rows have a value for each column of the table. */
    void insertAll(String table, List<Cells> rows) {
        if (!rows.isEmpty()) {
            updateAll(
                    "INSERT INTO " + table + " VALUES (?"
                            + ",?".repeat(rows.getFirst().size() - 1) + ")",
                    rows);
        }
    }

    List<Row> query(String sql, @Nullable Object... parameters) {
        List<Row> rows = new ArrayList<>();
        forEach(rows::add, sql, parameters);
        return rows;
    }

    /** Returns the one number that a query gives, or 0 for NULL or no row. */
    long number(String sql, @Nullable Object... parameters) {
        List<Row> rows = query(sql, parameters);
        return !rows.isEmpty() && rows.getFirst().cells().get(0) instanceof Long number ? number : 0;
    }

    void forEach(Consumer<Row> action, String sql, @Nullable Object... parameters) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            bind(statement, parameters(parameters));
            try (ResultSet result = statement.executeQuery()) {
                int count = result.getMetaData().getColumnCount();
                Map<String, Integer> columns = new HashMap<>();
                for (int i = 0; i < count; i++) {
                    columns.put(result.getMetaData().getColumnLabel(i + 1), i);
                }
                while (result.next()) {
                    List<@Nullable Object> cells = new ArrayList<>(count);
                    for (int i = 0; i < count; i++) {
                        Object cell = result.getObject(i + 1);
                        cells.add(cell instanceof Integer small ? Long.valueOf(small.longValue()) : cell);
                    }
                    action.accept(new Row(columns, new Cells(cells)));
                }
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private <T> T transaction(String begin, Supplier<T> work) {
        script(begin);
        try {
            T result = work.get();
            script("COMMIT");
            return result;
        } catch (RuntimeException | Error e) {
            rollBack();
            throw e;
        }
    }

    private void rollBack() {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate("ROLLBACK");
        } catch (SQLException _) {
            // After a full disk and the like, SQLite has done so itself.
        }
    }

    private static void bind(PreparedStatement statement, Cells parameters) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            statement.setObject(i + 1, parameters.get(i));
        }
    }

    /** Here an empty text stays one, so that it can be compared. */
    private static Cells parameters(@Nullable Object... values) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (Object value : values) {
            cells.add(value instanceof String ? value : Cells.cell(value));
        }
        return new Cells(cells);
    }

    private RuntimeException failure(SQLException e) {
        String problem = switch (SQLiteErrorCode.getErrorCode(e.getErrorCode())) {
            case SQLITE_FULL -> "the disk is full; make room on it. All earlier snapshots are safe";
            case SQLITE_IOERR -> "the disk failed or a quota is spent; see to that. All earlier snapshots are safe";
            case SQLITE_BUSY -> "another program has kept it locked for a minute; end that program's transaction";
            case SQLITE_READONLY -> "cannot write it; get the right to write to it and to its folder";
            case SQLITE_CANTOPEN, SQLITE_PERM ->
                "cannot open it; see that it is a file, and that you may use it and its folder";
            case SQLITE_NOTADB -> Schema.NO_HISTORY;
            case SQLITE_CORRUPT -> "it is damaged; restore a copy, or save what is left with '.recover' of sqlite3";
            default -> "SQLite says '" + e.getMessage() + "'";
        };
        return new InputException(file + ": " + problem, e);
    }
}
