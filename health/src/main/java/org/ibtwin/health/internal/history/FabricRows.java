package org.ibtwin.health.internal.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;

/** A fabric and its forwarding tables as rows. Read again, its nodes are in the order of their GUIDs. */
final class FabricRows {
    private static final int LIDS_PER_ROW = 64;

    private final Database database;
    private final long series;
    private final long snapshot;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Fabric fabric;

    FabricRows(Database database, long series, long snapshot) {
        this.database = database;
        this.series = series;
        this.snapshot = snapshot;
        FabricBuilder builder = Fabric.builder();
        rows(SpanTable.NODE).stream()
                .sorted(Comparator.comparing(row -> row.text("guid")))
                .forEach(row -> readNode(row, builder));
        rows(SpanTable.ADDRESS).forEach(row -> readAddress(row, builder.node(index(row, "guid"))));
        for (Row row : rows(SpanTable.LINK)) {
            builder.connect(
                    builder.node(index(row, "a_guid")),
                    row.integer("a_port"),
                    builder.node(index(row, "b_guid")),
                    row.integer("b_port"),
                    row.rate("rate").orElseThrow());
        }
        this.fabric = builder.build();
    }

    Fabric fabric() {
        return fabric;
    }

    ForwardingTables tables() {
        ForwardingTables.Builder tables = ForwardingTables.builder(fabric);
        for (Row row : rows(SpanTable.ROUTE)) {
            int switchIndex = fabric.nodes().get(index(row, "guid")).switchIndex();
            int firstLid = row.integer("first_lid");
            byte[] ports = HexFormat.of().parseHex(row.text("ports"));
            for (int i = 0; i < ports.length; i++) {
                tables.set(switchIndex, firstLid + i, ports[i]);
            }
        }
        return tables.build();
    }

    static void write(Fabric fabric, Optional<ForwardingTables> tables, Content content) {
        List.of(SpanTable.NODE, SpanTable.ADDRESS, SpanTable.LINK).forEach(content::open);
        List<String> keys = keys(fabric);
        fabric.nodes().forEach(node -> writeNode(node, keys.get(node.index()), content));
        Comparator<Port> byKey = Comparator.<Port, String>comparing(
                        port -> keys.get(port.node().index()))
                .thenComparingInt(Port::number);
        for (Link link : fabric.links()) {
            Port a = byKey.compare(link.a(), link.b()) < 0 ? link.a() : link.b();
            Port b = a.peer();
            content.add(
                    SpanTable.LINK,
                    keys.get(a.node().index()),
                    a.number(),
                    keys.get(b.node().index()),
                    b.number(),
                    link.rate());
        }
        if (tables.isPresent()) {
            content.open(SpanTable.ROUTE);
            fabric.switches()
                    .forEach(node ->
                            writeTable(tables.get().table(node.switchIndex()), keys.get(node.index()), content));
        }
    }

    private static List<String> keys(Fabric fabric) {
        Map<Long, Integer> seen = new HashMap<>();
        List<String> keys = new ArrayList<>();
        for (Node node : fabric.nodes()) {
            int count = seen.merge(node.guid(), 1, Integer::sum);
            keys.add(Guids.format(node.guid()) + (count == 1 ? "" : "#" + count));
        }
        return keys;
    }

    private static void writeNode(Node node, String key, Content content) {
        content.add(
                SpanTable.NODE,
                key,
                node.guidOrigin(),
                node.kind(),
                node.description(),
                node.alias(),
                node.portCount(),
                Cells.guid(node.systemImageGuid()),
                node.vendorId(),
                node.deviceId(),
                node.hasEnhancedPort0());
        for (Port port : node.ports()) {
            if (!node.isSwitch() || port.number() == 0 || !port.label().isEmpty()) {
                content.add(
                        SpanTable.ADDRESS,
                        key,
                        port.number(),
                        Cells.guid(port.guid()),
                        port.lid(),
                        port.lmc(),
                        port.label());
            }
        }
    }

    /** In blocks, since a host that comes or goes changes one entry on every switch. */
    private static void writeTable(byte[] table, String key, Content content) {
        for (int lid = 0; lid < table.length; lid += LIDS_PER_ROW) {
            content.add(
                    SpanTable.ROUTE,
                    key,
                    lid,
                    HexFormat.of().formatHex(table, lid, Math.min(lid + LIDS_PER_ROW, table.length)));
        }
    }

    private void readNode(Row row, FabricBuilder builder) {
        indexes.put(row.text("guid"), indexes.size());
        builder.addNode(
                        row.word("kind", NodeKind.class).orElseThrow(),
                        row.guid("guid"),
                        row.text("description"),
                        row.integer("port_count"))
                .guidOrigin(row.word("guid_origin", GuidOrigin.class).orElseThrow())
                .alias(row.text("alias"))
                .systemImageGuid(row.guid("system_image_guid"))
                .device(row.integer("vendor_id"), row.integer("device_id"))
                .enhancedPort0(row.flag("has_enhanced_port0"));
    }

    private static void readAddress(Row row, NodeBuilder node) {
        int port = row.integer("port");
        node.portGuid(port, row.guid("port_guid"))
                .lid(port, row.integer("lid"), row.integer("lmc"))
                .label(port, row.text("label"));
    }

    private int index(Row row, String column) {
        return requireNonNull(indexes.get(row.text(column)));
    }

    private List<Row> rows(SpanTable table) {
        return table.at(database, series, snapshot);
    }
}
