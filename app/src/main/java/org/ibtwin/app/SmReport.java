package org.ibtwin.app;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;
import org.ibtwin.bridge.internal.umad.LocalPort;
import org.ibtwin.fabric.Guids;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished.Outcome;
import org.ibtwin.manager.internal.ManagerEvent.WouldChange.Change;
import org.ibtwin.manager.internal.ManagerInfo;
import org.ibtwin.manager.internal.ManagerOptions;

/** What a manager has done. Its text is a log, written as things happen. */
final class SmReport implements Report {
    /** How much the log tells. */
    enum Log {
        NOTHING,
        OUTCOMES,
        STEPS
    }

    private final Console console;
    private final Log log;
    private Optional<SweepFinished> lastSweep = Optional.empty();
    private List<ManagerInfo> otherManagers = List.of();
    private List<Change> changes = List.of();
    private boolean wasStopped;
    private Optional<IOException> logFailure = Optional.empty();

    SmReport(Console console, Log log) {
        this.console = console;
        this.log = log;
    }

    void begin(LocalPort port, ManagerOptions options) {
        String role = options.dryRun() ? "only reading" : "priority " + options.priority();
        tell(Log.OUTCOMES, "on " + port + " (" + Guids.format(port.guid()) + "), " + role);
    }

    void follow(ManagerEvent event) {
        switch (event) {
            case ManagerEvent.Problem problem -> console.notices(List.of(problem.notice()));
            case ManagerEvent.RoleChanged _ -> tell(Log.OUTCOMES, event.text());
            case ManagerEvent.Discovered found -> {
                otherManagers = found.otherManagers();
                tell(Log.OUTCOMES, event.text());
                otherManagers.forEach(other -> tell(Log.OUTCOMES, "  " + other));
            }
            case ManagerEvent.WouldChange rehearsal -> {
                changes = rehearsal.changes();
                tell(Log.OUTCOMES, event.text());
                changes.forEach(change -> tell(Log.OUTCOMES, "  " + change.where() + ": " + change.what()));
            }
            case SweepFinished end -> {
                lastSweep = Optional.of(end);
                tell(Log.OUTCOMES, event.text());
            }
            default -> tell(Log.STEPS, event.text());
        }
    }

    void stopped() {
        wasStopped = true;
        tell(Log.OUTCOMES, "stopped; the subnet keeps its LIDs and tables");
    }

    @Override
    public void writeText(Text text) {
        // The log has said it all, unless it could not be written.
        if (logFailure.isPresent()) {
            throw new UncheckedIOException(logFailure.get());
        }
    }

    @Override
    public void writeJson(Json json) {
        lastSweep.ifPresent(end -> json.put("outcome", end.outcome().name().toLowerCase(Locale.ROOT))
                .put("gets", end.gets())
                .put("sets", end.sets()));
        json.objects(
                "other_managers",
                otherManagers,
                (item, other) -> item.put("guid", Guids.format(other.portGuid()))
                        .put("priority", other.priority())
                        .put("role", other.role().toString()));
        json.objects(
                "changes",
                changes,
                (item, change) -> item.put("where", change.where()).put("what", change.what()));
    }

    @Override
    public boolean isBadNews() {
        return !wasStopped
                && lastSweep
                        .map(end -> end.outcome() != Outcome.UP && end.outcome() != Outcome.DRY_RUN)
                        .orElse(true);
    }

    /** A full disk or a closed pipe must not stop a manager, least of all in the midst of a sweep. */
    private void tell(Log least, String line) {
        if (log.compareTo(least) >= 0) {
            try {
                new Text(console.out(), console.outDevice()).line(line);
                console.out().flush();
            } catch (IOException e) {
                logFailure = Optional.of(e);
            } catch (UncheckedIOException e) {
                logFailure = Optional.ofNullable(e.getCause());
            }
        }
    }
}
