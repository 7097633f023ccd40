package org.ibtwin.health.internal.history;

import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Fec;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Medium;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Cable;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Gauge;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.testkit.Sketch;

/** Snapshots to store. */
final class Samples {
    static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
    static final String HOSTILE = "x'); DROP TABLE snapshot; --\"\u001b[2J\n\u0000é";

    private Samples() {}

    static Instant minute(long minute) {
        return START.plus(Duration.ofMinutes(minute));
    }

    /** A leaf with two hosts and two cables to a spine. */
    static Fabric fabric() {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 5, 2);
        NodeBuilder spine = sketch.addSwitch(HOSTILE, 2, 0);
        sketch.connect(leaf, spine);
        sketch.connect(leaf, spine, "1xQDR");
        return sketch.build();
    }

    static Port leafPort(Fabric fabric, int number) {
        return NodeLookup.of(fabric).port("leaf:" + number);
    }

    static Counters counters(long symbolErrors, long words) {
        return Counters.builder()
                .add(SYMBOL_ERRORS, symbolErrors)
                .add(XMIT_DATA_WORDS, words)
                .build();
    }

    static PortReading reading(Port port, Counters counters) {
        return PortReading.of(PortRef.of(port)).counters(counters).build();
    }

    /** Each cabled port has the same counters. */
    static Snapshot sweep(Fabric fabric, long minute, Counters counters) {
        Snapshot.Builder snapshot =
                Snapshot.of("test", "collect").time(minute(minute)).fabric(fabric);
        fabric.ports().stream().filter(Port::isLinked).forEach(port -> snapshot.add(reading(port, counters)));
        return snapshot.build();
    }

    /** Has each thing that a snapshot can have. The file of version 1 holds it, so it must never change. */
    static Snapshot everything() {
        FabricBuilder builder = fabric().toBuilder();
        builder.node(0)
                .alias("rack 1")
                .systemImageGuid(7)
                .device(0x2C9, 0xD2F0)
                .enhancedPort0(true)
                .label(3, "1/2/1");
        builder.addNode(NodeKind.AGGREGATION_NODE, 0xF000_0000_0000_0001L, "", 1)
                .guidOrigin(GuidOrigin.PORT);
        builder.addNode(NodeKind.ROUTER, 0xF000_0000_0000_0001L, "same GUID", 2)
                .guidOrigin(GuidOrigin.NAME)
                .lid(2, 64, 2);
        Fabric fabric = builder.build();
        PortRef near = PortRef.of(fabric.nodes().getFirst().port(1));
        PortRef far = NodeRef.UNKNOWN
                .withHost("node7")
                .withDevice("mlx5_1")
                .withDescription(HOSTILE)
                .port(PortRef.UNNUMBERED);
        return Snapshot.of(HOSTILE, "ibdiagnet")
                .time(START)
                .tables(ForwardingTables.builder(fabric)
                        .set(0, 1, 0)
                        .set(1, 2, 200)
                        .build())
                .add(fullReading(near, far))
                .add(PortReading.of(far).silent().ethernet().build())
                .add(NodeReading.of(near.node())
                        .model("MT4129")
                        .board("MT_1")
                        .firmware("28.1")
                        .celsius(61.5)
                        .uptimeSeconds(99)
                        .pcie(new Pcie(3, 8))
                        .capablePcie(new Pcie(5, 16))
                        .counters(counters(0xFFFF, 5))
                        .build())
                .add(new ManagerReading(near, ManagerReading.State.STANDBY, 3))
                .add(new PathReading(
                        List.of(near, far), "ib_write_lat", 2, OptionalDouble.of(1.25), OptionalDouble.of(0.1), ""))
                .add(PathReading.failed(List.of(far), "nccl", "retries exceeded"))
                .zeroElsewhere(List.of(SYMBOL_ERRORS, PortCounter.LINK_DOWNED))
                .sweptNodes(6)
                .build();
    }

    private static PortReading fullReading(PortRef near, PortRef far) {
        Counters.Builder counters = Counters.builder().add("PortLoopingErrors", 0xFFFF, true);
        long value = 0;
        for (PortCounter counter : PortCounter.values()) {
            counters.add(counter, ++value, counter == PortCounter.XMIT_WAIT_TICKS);
        }
        Gauge light = new Gauge(List.of(-1.5, 0.25), OptionalDouble.of(-9), OptionalDouble.of(4));
        return PortReading.of(near)
                .status(PortStatus.ARMED)
                .rate(LinkRate.parse("2xNDR"))
                .enabledRate(LinkRate.parse("4xNDR"))
                .peer(far)
                .counters(counters.add(XMIT_DATA_WORDS, Long.MAX_VALUE).build())
                .increase(counters(1, 2))
                .signal(new Signal(
                        Optional.of(Fec.RS_544),
                        Optional.of(true),
                        OptionalDouble.of(1e-7),
                        OptionalDouble.of(2e-13),
                        OptionalDouble.of(0),
                        OptionalDouble.of(60)))
                .cable(new Cable(
                        "Acme",
                        "P-1",
                        "S-1",
                        Optional.of(Medium.ACTIVE_OPTICAL),
                        OptionalDouble.of(3),
                        Gauge.of(List.of(45.0)),
                        light,
                        Gauge.UNKNOWN))
                .pkeys(List.of(0xFFFF, 0x12))
                .build();
    }

    /** Fabrics compare by identity, so this spells them out. */
    static List<Object> contentOf(Snapshot snapshot) {
        List<Object> content = new ArrayList<>(List.of(
                snapshot.source(), snapshot.tool(), snapshot.time(), snapshot.zeroElsewhere(), snapshot.sweptNodes()));
        content.addAll(List.of(Set.copyOf(snapshot.ports()), snapshot.nodes(), snapshot.managers(), snapshot.paths()));
        content.add(snapshot.fabric()
                .map(fabric ->
                        fabric.ports().stream().map(Samples::describe).sorted().toList()));
        content.add(snapshot.tables()
                .map(tables -> tables.fabric().switches().stream()
                        .map(node -> node + HexFormat.of().formatHex(tables.table(node.switchIndex())))
                        .toList()));
        return content;
    }

    private static String describe(Port port) {
        Node node = port.node();
        return List.of(
                        node.kind(),
                        node.guid(),
                        node.guidOrigin(),
                        node.description(),
                        node.alias(),
                        node.systemImageGuid())
                + "" + List.of(node.vendorId(), node.deviceId(), node.hasEnhancedPort0())
                + List.of(port.number(), port.guid(), port.lid(), port.lmc(), port.label())
                + (port.isLinked() ? port.peer() + " " + port.link().rate() : "");
    }
}
