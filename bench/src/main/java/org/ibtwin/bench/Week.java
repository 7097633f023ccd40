package org.ibtwin.bench;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.testkit.Sketch;

/**
 * What a collector would read of 10,000 ports, every five minutes. All ports have been busy for months, so their traffic
 * counters are as long as real ones get. 100 ports discard a few packets in each interval, a host restarts every two
 * hours, and one cable goes bad on the last day.
 */
final class Week {
    static final int SNAPSHOTS = 7 * 24 * 12;

    private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    private static final Duration INTERVAL = Duration.ofMinutes(5);
    private static final int LEAVES = 50;
    private static final int HOSTS_PER_LEAF = 50;
    private static final int SPINES = 25;
    private static final int DISCARDING_PORTS = 100;
    private static final int SNAPSHOTS_PER_RESTART = 24;
    private static final int FIRST_BAD_SNAPSHOT = SNAPSHOTS - 24 * 12;
    private static final long WORDS_PER_PACKET = 512;
    private static final long MOST_WORDS_PER_INTERVAL = 3_000_000_000_000L;
    private static final long INTERVALS_BEFORE = 25_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Fabric fabric = tree();
    private final ForwardingTables tables =
            Router.route(fabric, RoutingOptions.defaults()).routes().tables();
    private final List<Port> ports =
            fabric.ports().stream().filter(Port::isLinked).toList();
    private final List<Map<PortCounter, Long>> counts = new ArrayList<>();

    Week() {
        fabric.ports().forEach(_ -> counts.add(new EnumMap<>(PortCounter.class)));
        for (Port port : ports) {
            count(port, PortCounter.LINK_DOWNED, random.nextInt(4));
            send(port, INTERVALS_BEFORE);
        }
    }

    Link badCable() {
        return fabric.switches().getLast().port(1).link();
    }

    /** Takes the snapshots in order. */
    Snapshot snapshot(int number) {
        ports.forEach(port -> send(port, 1));
        random.ints(DISCARDING_PORTS, 0, ports.size()).forEach(i -> count(ports.get(i), PortCounter.XMIT_DISCARDS, 1));
        if (number >= FIRST_BAD_SNAPSHOT) {
            count(badCable().a(), PortCounter.SYMBOL_ERRORS, 100);
            count(badCable().a(), PortCounter.RCV_ERRORS, 100);
        }
        ForwardingTables now = number % SNAPSHOTS_PER_RESTART == 1 ? restartHost() : tables;
        Snapshot.Builder snapshot = Snapshot.of("bench", "collect")
                .time(START.plus(INTERVAL.multipliedBy(number)))
                .tables(now);
        ports.stream()
                .map(port -> now.fabric().ports().get(port.index()))
                .filter(port -> port.isLinked() || port.node().isSwitch())
                .forEach(port -> snapshot.add(reading(port)));
        return snapshot.build();
    }

    /** Returns the tables while the host is down. */
    private ForwardingTables restartHost() {
        Port host = fabric.hostPorts().get(random.nextInt(fabric.hostPorts().size()));
        counts.get(host.index()).clear();
        count(host.peer(), PortCounter.LINK_DOWNED, 1);
        ForwardingTables.Builder without = ForwardingTables.builder(fabric.without(List.of(host.link())));
        for (Node node : fabric.switches()) {
            byte[] table = tables.table(node.switchIndex());
            table[host.lid()] = (byte) ForwardingTables.NO_ROUTE;
            without.setTable(node.switchIndex(), table);
        }
        return without.build();
    }

    private void send(Port port, long intervals) {
        long words = intervals * random.nextLong(MOST_WORDS_PER_INTERVAL / 10, MOST_WORDS_PER_INTERVAL);
        count(port, PortCounter.XMIT_DATA_WORDS, words);
        count(port, PortCounter.XMIT_PACKETS, words / WORDS_PER_PACKET);
        count(port, PortCounter.XMIT_WAIT_TICKS, intervals * random.nextInt(1_000_000, 10_000_000));
        count(port.peer(), PortCounter.RCV_DATA_WORDS, words);
        count(port.peer(), PortCounter.RCV_PACKETS, words / WORDS_PER_PACKET);
    }

    private void count(Port port, PortCounter counter, long more) {
        counts.get(port.index()).merge(counter, more, Long::sum);
    }

    private PortReading reading(Port port) {
        Counters.Builder counters = Counters.builder();
        for (PortCounter counter : PortCounter.values()) {
            counters.add(counter, counts.get(port.index()).getOrDefault(counter, 0L));
        }
        PortReading.Builder reading = PortReading.of(PortRef.of(port)).counters(counters.build());
        return port.isLinked()
                ? reading.status(PortStatus.ACTIVE).rate(port.link().rate()).build()
                : reading.status(PortStatus.DOWN).build();
    }

    private static Fabric tree() {
        Sketch sketch = new Sketch("4xNDR");
        List<NodeBuilder> leaves = IntStream.range(0, LEAVES)
                .mapToObj(i -> sketch.addSwitch("leaf" + i, 2 * HOSTS_PER_LEAF, HOSTS_PER_LEAF))
                .toList();
        for (int i = 0; i < SPINES; i++) {
            NodeBuilder spine = sketch.addSwitch("spine" + i, 2 * LEAVES, 0);
            IntStream.range(0, 2 * LEAVES).forEach(port -> sketch.connect(leaves.get(port % LEAVES), spine));
        }
        return sketch.build();
    }
}
