package org.ibtwin.twin.internal.sm;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.ibtwin.bridge.internal.umad.LocalPort;
import org.ibtwin.bridge.internal.umad.PortChoice;
import org.ibtwin.bridge.internal.umad.UmadPort;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.manager.internal.Collector;
import org.ibtwin.manager.internal.CollectorOptions;

/** Reads the subnet at a port of this machine, which a subnet manager may be using too. */
public final class CollectRun implements AutoCloseable {
    private final CollectorOptions options;
    private final UmadPort port;
    private final CountDownLatch stopping = new CountDownLatch(1);

    /**
     * One reading of the whole subnet.
     *
     * @param snapshot nothing if the port has no link
     * @param notices what could not be read
     */
    public record Sweep(Optional<Snapshot> snapshot, List<Notice> notices, long mads, Duration duration) {}

    public CollectRun(PortChoice choice, CollectorOptions options) {
        this.options = options;
        this.port = UmadPort.open(choice, UmadPort.Role.READER, options.timeout());
    }

    public LocalPort port() {
        return port.port();
    }

    /** Returns nothing if it is stopped first. */
    public Optional<Sweep> sweep() {
        long startNanos = System.nanoTime();
        Collector collector = new Collector(options, "port " + Guids.format(port().guid()), Instant.now());
        new MadLoop(port, collector).runUntil(() -> collector.isFinished() || stopping.getCount() == 0);
        if (!collector.isFinished()) {
            return Optional.empty();
        }
        long mads = collector.counts().gets() + collector.counts().retries();
        Duration duration = Duration.ofNanos(System.nanoTime() - startNanos);
        return Optional.of(new Sweep(collector.snapshot(), collector.notices(), mads, duration));
    }

    /** Sweeps until it is stopped. A turn that comes while the one before is at work is left out. */
    public void sweepEvery(Duration interval, Consumer<Sweep> action) {
        long startNanos = System.nanoTime();
        try {
            do {
                sweep().ifPresent(action);
            } while (!stopping.await(
                    interval.toNanos() - (System.nanoTime() - startNanos) % interval.toNanos(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** Any thread may ask. */
    public void stop() {
        stopping.countDown();
    }

    @Override
    public void close() {
        port.close();
    }
}
