package org.ibtwin.app.internal;

import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** One line that tells how far a task has come and how long it will take. A short task shows nothing. */
public final class Progress implements DoubleConsumer, AutoCloseable {
    private static final long QUIET_NANOS = 1_000_000_000;
    private static final long REDRAW_NANOS = 250_000_000;
    private static final String CLEAR_LINE = "\r\033[K";

    private final String task;
    private final PrintWriter terminal;
    private final LongSupplier nanoClock;
    private final long startNanos;
    private long nextDrawNanos = QUIET_NANOS;
    private boolean drawn;

    Progress(String task, Writer terminal, LongSupplier nanoClock) {
        this.task = task;
        this.terminal = new PrintWriter(terminal);
        this.nanoClock = nanoClock;
        this.startNanos = nanoClock.getAsLong();
    }

    /** Takes the share of the work that is done, 0 to 1. Any thread may call, and as often as it likes. */
    @Override
    public synchronized void accept(double done) {
        long elapsedNanos = nanoClock.getAsLong() - startNanos;
        if (elapsedNanos >= nextDrawNanos) {
            nextDrawNanos = elapsedNanos + REDRAW_NANOS;
            double share = Math.clamp(done, 0, 1);
            String estimate = share > 0 ? ", about " + roughly(elapsedNanos * (1 - share) / share) + " left" : "";
            draw(task + ": " + (int) (100 * share) + "%" + estimate);
        }
    }

    @Override
    public synchronized void close() {
        nextDrawNanos = Long.MAX_VALUE;
        if (drawn) {
            draw("");
            drawn = false;
        }
    }

    private void draw(String line) {
        terminal.append(CLEAR_LINE + line).flush();
        drawn = true;
    }

    private static String roughly(double nanos) {
        Duration left = Duration.ofSeconds((long) Math.ceil(nanos / 1e9));
        if (left.toMinutes() < 2) {
            return left.toSeconds() + " s";
        }
        return left.toHours() < 2 ? left.toMinutes() + " min" : left.toHours() + " h";
    }
}
