package org.ibtwin.sim.internal.engine;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a run. The caller's thread runs the first shard, and has the network to itself between windows.
 *
 * <p>A window takes microseconds, far less than waking a thread does, so waiting threads spin before they sleep.
 */
final class Crew implements AutoCloseable {
    /** A window with fewer events is over before another thread could help. */
    private static final int WORTH_SHARING = 200;

    private static final int SPINS = 1 << 8;
    private static final int YIELDS = 1 << 10;

    private static final long IDLE = -1;
    private static final long DISMISSED = -2;

    private final List<Shard> shards;
    private final List<Worker> workers;
    private volatile Thread caller = Thread.currentThread();
    private boolean closed;

    Crew(List<Shard> shards) {
        this.shards = List.copyOf(shards);
        this.workers = shards.stream().skip(1).map(Worker::new).toList();
        workers.forEach(worker -> worker.thread.start());
    }

    /** Returns the first window in which any shard has work, or {@link Calendar#NEVER}. */
    long nextWindow() {
        long next = Calendar.NEVER;
        for (Shard shard : shards) {
            next = Math.min(next, shard.nextWindow());
        }
        return next;
    }

    /** Runs all shards through a window. Returns about how many events that took. */
    int run(long window) {
        if (closed || lastEventCount() < WORTH_SHARING) {
            for (Shard shard : shards) {
                shard.run(window, shards);
            }
        } else {
            caller = Thread.currentThread();
            for (Worker worker : workers) {
                worker.order(window);
            }
            shards.getFirst().run(window, shards);
            for (Worker worker : workers) {
                worker.finish();
            }
        }
        return lastEventCount();
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        caller = Thread.currentThread();
        for (Worker worker : workers) {
            await(worker::isIdle);
            worker.order(DISMISSED);
        }
    }

    private int lastEventCount() {
        int events = 0;
        for (Shard shard : shards) {
            events += shard.lastEventCount();
        }
        return events;
    }

    @SuppressWarnings("ThreadPriorityCheck") // The yield only lends the core to a thread that we may be waiting for.
    private static void await(BooleanSupplier condition) {
        for (int tries = 0; !condition.getAsBoolean(); tries++) {
            if (tries < SPINS) {
                Thread.onSpinWait();
            } else if (tries < SPINS + YIELDS) {
                Thread.yield();
            } else {
                LockSupport.park();
            }
        }
    }

    private final class Worker {
        private final Shard shard;
        private final Thread thread;
        private volatile long window = IDLE;
        private @Nullable Throwable failure;

        Worker(Shard shard) {
            this.shard = shard;
            this.thread = Thread.ofPlatform()
                    .name("ibtwin-shard-" + shard.index)
                    .daemon()
                    .unstarted(this::work);
        }

        void order(long next) {
            window = next;
            LockSupport.unpark(thread);
        }

        void finish() {
            await(this::isIdle);
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (failure instanceof Error error) {
                throw error;
            }
        }

        private boolean isIdle() {
            return window == IDLE;
        }

        private boolean hasOrder() {
            return !isIdle();
        }

        private void work() {
            for (await(this::hasOrder); window != DISMISSED; await(this::hasOrder)) {
                try {
                    shard.run(window, shards);
                } catch (RuntimeException | Error thrown) {
                    failure = thrown;
                } finally {
                    window = IDLE;
                    LockSupport.unpark(caller);
                }
            }
        }
    }
}
