package org.ibtwin.twin.internal.sm;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.ibtwin.bridge.internal.umad.LocalPort;
import org.ibtwin.bridge.internal.umad.PortChoice;
import org.ibtwin.bridge.internal.umad.UmadPort;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.manager.internal.Collector;
import org.ibtwin.manager.internal.CollectorOptions;

/** Reads the subnet at a port of this machine, which a subnet manager may be using too. */
public final class CollectRun implements AutoCloseable {
    private final CollectorOptions options;
    private final NodeNameMap names;
    private final UmadPort port;
    private final CountDownLatch stopping = new CountDownLatch(1);

    /**
     * One reading of the whole subnet.
     *
     * @param snapshot nothing if the port has no link
     * @param notices what could not be read
     */
    public record Sweep(Optional<Snapshot> snapshot, List<Notice> notices, long mads, Duration duration) {}

    public CollectRun(PortChoice choice, CollectorOptions options, NodeNameMap names) {
        this.options = options;
        this.names = names;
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
        return Optional.of(new Sweep(collector.snapshot().map(this::named), collector.notices(), mads, duration));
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

    private Snapshot named(Snapshot snapshot) {
        Fabric found = snapshot.fabric().orElseThrow();
        FabricBuilder copy = found.toBuilder();
        found.nodes().forEach(node -> copy.node(node.index()).alias(alias(node)));
        Fabric fabric = copy.build();
        Snapshot.Builder named = snapshot.toBuilder().fabric(fabric);
        snapshot.tables().ifPresent(read -> {
            ForwardingTables.Builder tables = ForwardingTables.builder(fabric);
            fabric.switches().forEach(node -> tables.setTable(node.switchIndex(), read.table(node.switchIndex())));
            named.tables(tables.build());
        });
        return named.build();
    }

    private String alias(Node node) {
        return LongStream.concat(
                        LongStream.of(node.guid()), node.ports().stream().mapToLong(Port::guid))
                .mapToObj(names::nameOf)
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse("");
    }
}
