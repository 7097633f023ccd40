package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Stream;
import org.ibtwin.health.internal.history.History;

/** The size of a {@link Week}'s history, and the time that diagnose takes over it. */
record HistoryCase(Runner runner, Inputs inputs) {
    void run() throws IOException, InterruptedException {
        Path file = inputs.folder("history").resolve("history.db");
        Week week = new Week();
        long startNanos = System.nanoTime();
        try (History history = History.openOrCreate(file)) {
            for (int number = 0; number < Week.SNAPSHOTS; number++) {
                history.add(week.snapshot(number), Instant.EPOCH);
            }
            history.markBaseline(Week.SNAPSHOTS / 2);
        }
        double millis = (System.nanoTime() - startNanos) / 1e6 / Week.SNAPSHOTS;
        Row.print(
                "Storing a week of 5-minute snapshots of 10,000 ports",
                String.format(Locale.ROOT, "%.2f GiB, %.0f ms each", Files.size(file) / 0x1p30, millis));
        diagnose("its last day", week, file);
        diagnose("half an hour", week, file, "--since", "2026-03-08T02:00Z", "--until", "2026-03-08T02:30Z");
        diagnose("the whole week", week, file, "--since", "2026-03-02T00:00Z");
    }

    private void diagnose(String period, Week week, Path file, String... options)
            throws IOException, InterruptedException {
        Object[] arguments = Stream.concat(Stream.of("diagnose", "--history", file), Stream.of(options))
                .toArray();
        Runner.Outcome outcome = runner.findingFaults().ibtwin("", arguments);
        String first = outcome.json()
                .required("findings")
                .required(0)
                .required("where")
                .asString();
        if (!first.contains(week.badCable().a().toString())) {
            throw new IllegalStateException("the first finding is at " + first + ", and not at " + week.badCable());
        }
        Row.print(
                "Diagnosing " + period + " from that history", outcome.timing().toString());
    }
}
