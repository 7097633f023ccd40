package org.ibtwin.sim.internal.engine;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The threads of a run. The caller's is one of them, and has the network to itself between windows.
 *
 * <p>Each thread starts with shards of its own, which stay in its cache, and then takes those that others have not come
 * to. So a core that is slow, or busy with other work, holds the others up for one shard at most.
 *
 * <p>A window takes microseconds, far less than waking a thread does, so waiting threads spin before they sleep.
 */
final class Crew implements AutoCloseable {
    /** A window with fewer events is over before another thread could help. */
    private static final int WORTH_SHARING = 200;

    private static final int SPINS = 1 << 8;
    private static final int YIELDS = 1 << 10;

    private final Shard[] shards;
    private final int shardsPerThread;
    private final Thread[] helpers;

    /** By shard, the last round in which a thread has taken it. */
    private final AtomicLongArray takenInRound;

    /** By shard, so that which one is thrown does not depend on which thread came first. */
    private final @Nullable Throwable[] failures;

    private final AtomicInteger unfinishedShards = new AtomicInteger();

    /** Counts the windows that were shared. Writing it hands the window and the caller to the helpers. */
    private volatile long round;

    private long roundWindow;
    private Thread caller = Thread.currentThread();
    private volatile boolean closed;

    Crew(Shard[] shards, int threads) {
        this.shards = shards;
        this.shardsPerThread = shards.length / threads;
        this.takenInRound = new AtomicLongArray(shards.length);
        this.failures = new Throwable[shards.length];
        this.helpers = IntStream.range(1, threads)
                .mapToObj(thread -> Thread.ofPlatform()
                        .name("ibtwin-crew-" + thread)
                        .daemon()
                        .unstarted(() -> help(thread)))
                .toArray(Thread[]::new);
        for (Thread helper : helpers) {
            helper.start();
        }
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
        if (closed || helpers.length == 0 || lastEventCount() < WORTH_SHARING) {
            for (Shard shard : shards) {
                shard.run(window, shards);
            }
        } else {
            share(window);
        }
        return lastEventCount();
    }

    @Override
    public void close() {
        closed = true;
        wakeHelpers();
    }

    private void share(long window) {
        long next = round + 1;
        roundWindow = window;
        caller = Thread.currentThread();
        unfinishedShards.set(shards.length);
        round = next;
        wakeHelpers();
        work(0, next);
        await(() -> unfinishedShards.get() == 0);
        for (Throwable failure : failures) {
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (failure instanceof Error error) {
                throw error;
            }
        }
    }

    private void wakeHelpers() {
        for (Thread helper : helpers) {
            LockSupport.unpark(helper);
        }
    }

    private void help(int thread) {
        while (!closed) {
            long present = round;
            work(thread, present);
            await(() -> closed || round != present);
        }
    }

    /** Goes forwards through its own shards, and backwards through the others', which their owners come to last. */
    private void work(int thread, long inRound) {
        int first = thread * shardsPerThread;
        for (int own = 0; own < shardsPerThread; own++) {
            runIfFree(first + own, inRound);
        }
        for (int back = 1; back <= shards.length - shardsPerThread; back++) {
            runIfFree(Math.floorMod(first - back, shards.length), inRound);
        }
    }

    /** A thread that comes after its round has ended finds every shard taken. */
    private void runIfFree(int shard, long inRound) {
        if (!takenInRound.compareAndSet(shard, inRound - 1, inRound)) {
            return;
        }
        Thread waiter = caller;
        try {
            shards[shard].run(roundWindow, shards);
        } catch (RuntimeException | Error thrown) {
            failures[shard] = thrown;
        }
        if (unfinishedShards.decrementAndGet() == 0 && !waiter.equals(Thread.currentThread())) {
            LockSupport.unpark(waiter);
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
}
