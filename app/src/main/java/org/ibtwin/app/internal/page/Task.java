package org.ibtwin.app.internal.page;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.ibtwin.app.internal.Crashes;
import org.ibtwin.fabric.InputException;

/** Long work on a thread of its own. However it fails, it takes nothing else down. */
public final class Task<T> {
    public enum State {
        RUNNING,
        DONE,
        FAILED,
        CANCELLED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Checks what is asked for, and returns the work. Both must tell their progress often, since that stops them. */
    @FunctionalInterface
    public interface Plan<T> {
        Function<DoubleConsumer, T> prepare(DoubleConsumer progress);
    }

    /**
     * A task at one moment.
     *
     * @param progress from 0 to 1
     * @param error why it failed, or empty
     */
    public record Status<T>(State state, double progress, Optional<T> result, String error) {}

    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final CompletableFuture<Optional<InputException>> refusal = new CompletableFuture<>();
    private final Thread thread;
    private Status<T> status = new Status<>(State.RUNNING, 0, Optional.empty(), "");

    /** @param bugs hears of the failures that are not the user's */
    public Task(Plan<T> plan, Consumer<Throwable> bugs) {
        thread = Thread.ofPlatform().name("ibtwin-task").daemon().unstarted(() -> work(plan, bugs));
    }

    public void start() {
        thread.start();
    }

    /** Waits until the work has been checked, and returns what was wrong with it. */
    public Optional<InputException> awaitRefusal() {
        return refusal.join();
    }

    public synchronized Status<T> status() {
        return status;
    }

    /** Tells whether it uses the processor, as it does for a moment after it has been cancelled. */
    public boolean isBusy() {
        return thread.isAlive() && (status().state == State.RUNNING || status().state == State.CANCELLED);
    }

    /** Waits a little for it to stop. One that has ended keeps its result. */
    public void cancel() {
        end(State.CANCELLED, Optional.empty(), "");
        try {
            thread.join(PATIENCE);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void work(Plan<T> plan, Consumer<Throwable> bugs) {
        try {
            Function<DoubleConsumer, T> work = plan.prepare(_ -> advanceTo(0));
            refusal.complete(Optional.empty());
            end(State.DONE, Optional.of(work.apply(this::advanceTo)), "");
        } catch (InputException e) {
            end(State.FAILED, Optional.empty(), String.valueOf(e.getMessage()));
            refusal.complete(Optional.of(e));
        } catch (RuntimeException | Error e) {
            if (status().state != State.CANCELLED) {
                end(State.FAILED, Optional.empty(), Crashes.explain(e, bugs));
            }
        } finally {
            refusal.complete(Optional.empty());
        }
    }

    private synchronized void advanceTo(double share) {
        if (status.state == State.CANCELLED) {
            throw new CancellationException();
        }
        status = new Status<>(State.RUNNING, Math.clamp(share, status.progress, 1), Optional.empty(), "");
    }

    private synchronized void end(State state, Optional<T> result, String error) {
        if (status.state == State.RUNNING) {
            status = new Status<>(state, state == State.DONE ? 1 : status.progress, result, error);
        }
    }
}
