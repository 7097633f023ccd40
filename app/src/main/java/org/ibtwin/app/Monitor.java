package org.ibtwin.app;

import io.javalin.http.ServiceUnavailableResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Moments;
import org.ibtwin.app.internal.OutputFiles;
import org.ibtwin.app.internal.metrics.Metrics;
import org.ibtwin.bridge.internal.umad.LocalPort;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.health.internal.diagnosis.Diagnosis;
import org.ibtwin.health.internal.history.Entry;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.twin.internal.CurrentDiagnosis;
import org.ibtwin.twin.internal.sm.CollectRun;
import org.jspecify.annotations.Nullable;

/** Puts each sweep of {@code collect} into the history and the metrics. */
final class Monitor {
    private final History history;
    private final LocalPort port;
    private final Optional<Path> textfile;
    private final boolean serves;
    private final Console console;
    private List<Notice> lastNotices = List.of();

    private volatile @Nullable Metrics metrics;

    Monitor(History history, LocalPort port, Optional<Path> textfile, boolean serves, Console console) {
        this.history = history;
        this.port = port;
        this.textfile = textfile;
        this.serves = serves;
        this.console = console;
    }

    CollectReport keep(CollectRun.Sweep sweep, boolean isBaseline) {
        console.notices(sweep.notices().stream()
                .filter(notice -> !lastNotices.contains(notice))
                .toList());
        lastNotices = sweep.notices();
        Snapshot snapshot = sweep.snapshot()
                .orElseThrow(
                        () -> new InputException(port + " has no link, or its peer does not answer; see 'ibstat', or"
                                + " choose another port. If the subnet has an M_Key, give --config"));
        Instant time = snapshot.time().orElseThrow();
        // Thinning goes first, so that it can make room on a full disk.
        history.thin(snapshot.tool(), time);
        Entry added = history.add(snapshot, time).entry();
        Entry entry = isBaseline ? history.markBaseline(added.id()) : added;
        if (serves || textfile.isPresent()) {
            Diagnosis diagnosis = CurrentDiagnosis.of(history).acknowledging(history.acknowledgements(Instant.now()));
            publish(Metrics.of(snapshot.fabric().orElseThrow(), List.of(snapshot), diagnosis));
        }
        return new CollectReport(history.file(), entry, snapshot, sweep);
    }

    /** Keeps one sweep of many. What goes wrong with it may be over by the next. */
    void follow(CollectRun.Sweep sweep) {
        try {
            CollectReport report = keep(sweep, false);
            console.remark(Moments.local().format(report.entry().time()) + "  snapshot "
                    + report.entry().id() + ": " + report.summary());
        } catch (InputException e) {
            console.error(String.valueOf(e.getMessage()));
        }
    }

    /** Any thread may ask. A scrape never causes a sweep, so the load on the fabric stays bounded. */
    Metrics metrics() {
        Metrics current = metrics;
        if (current == null) {
            throw new ServiceUnavailableResponse("the first snapshot has not been taken yet");
        }
        return current;
    }

    private void publish(Metrics current) {
        metrics = current;
        textfile.ifPresent(file -> {
            try (OutputFiles files = new OutputFiles()) {
                files.write(file, current::writeTo);
                files.commit();
            }
        });
    }
}
