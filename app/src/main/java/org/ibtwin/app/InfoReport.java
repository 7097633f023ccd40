package org.ibtwin.app;

import static org.ibtwin.fabric.internal.Listing.count;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Table;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Shape;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.FabricFile;

/** What is in a fabric. */
final class InfoReport implements Report {
    private static final int PARTS_SHOWN = 10;
    private static final int NODES_SHOWN = 2;

    private final FabricFile file;
    private final Fabric fabric;
    private final Shape shape;

    InfoReport(FabricFile file) {
        this.file = file;
        this.fabric = file.fabric();
        this.shape = Shape.of(fabric);
    }

    @Override
    public void writeText(Text text) {
        text.table(summary());
        if (!shape.linksByRate().isEmpty()) {
            Table rates = Table.withHeader("Rate", ">Gb/s", ">Links");
            shape.linksByRate().forEach((rate, links) -> rates.row(rate, threeDigits(rate.dataGbps()), links));
            text.gap().table(rates);
        }
        if (shape.parts().size() > 1) {
            writeParts(text);
        }
    }

    @Override
    public void writeJson(Json json) {
        json.put("format", file.format().toString())
                .put("switches", fabric.switches().size())
                .put("adapters", nodes(NodeKind.ADAPTER))
                .put("aggregation_nodes", nodes(NodeKind.AGGREGATION_NODE))
                .put("routers", nodes(NodeKind.ROUTER))
                .put("hosts", fabric.hosts().size())
                .put("unnamed_hosts", unnamedHosts())
                .put("host_ports", fabric.hostPorts().size())
                .put("links", links())
                .put("switch_links", switchLinks())
                .put("conflicting_links", file.conflicts().size())
                .put("invalid_lids", invalidLids())
                .put("tree", shape.isTree())
                .integers("switches_per_level", shape.isTree() ? shape.switchesPerLevel() : List.of())
                .objects(
                        "oversubscription",
                        shape.oversubscription(),
                        (item, ratio) -> item.put("level", ratio.level())
                                .put("overall_ratio", ratio.overall())
                                .put("least_ratio", ratio.least())
                                .put("most_ratio", ratio.most()))
                .objects(
                        "rates",
                        shape.linksByRate().entrySet(),
                        (item, rate) -> item.put("rate", rate.getKey().toString())
                                .put("data_gbps", rate.getKey().dataGbps())
                                .put("links", rate.getValue()))
                .objects(
                        "parts",
                        shape.parts(),
                        (item, part) -> item.put("switches", part.switches().size())
                                .put("host_ports", part.hostPorts().size())
                                .put("first_node", part.nodes().getFirst().name()));
    }

    private Table summary() {
        Table table = Table.plain()
                .row("Format", file.format())
                .row("Switches", fabric.switches().size())
                .row("Adapters", Text.format("%,d", nodes(NodeKind.ADAPTER)) + cabledPorts())
                .row("Hosts", Text.format("%,d", fabric.hosts().size()) + unnamed());
        if (nodes(NodeKind.AGGREGATION_NODE) > 0) {
            table.row("Aggregation nodes", nodes(NodeKind.AGGREGATION_NODE));
        }
        if (nodes(NodeKind.ROUTER) > 0) {
            table.row("Routers", nodes(NodeKind.ROUTER));
        }
        table.row("Links", Text.format("%,d, of which %,d between switches", links(), switchLinks()) + conflicts())
                .row("LIDs", lids())
                .row("Shape", levels());
        String label = "Oversubscription";
        for (Shape.Oversubscription ratio : shape.oversubscription()) {
            table.row(label, oversubscription(ratio));
            label = "";
        }
        return table;
    }

    private void writeParts(Text text) {
        List<Shape.Part> parts = shape.parts();
        Table table = Table.withHeader(">Part", ">Switches", ">Host ports", "Holds");
        for (int i = 0; i < Math.min(parts.size(), PARTS_SHOWN); i++) {
            Shape.Part part = parts.get(i);
            table.row(i + 1, part.switches().size(), part.hostPorts().size(), Listing.of(part.nodes(), NODES_SHOWN));
        }
        text.gap().table(table);
        if (parts.size() > PARTS_SHOWN) {
            text.line("and " + count(parts.size() - PARTS_SHOWN, "more part") + ", which --json lists");
        }
    }

    private String cabledPorts() {
        int ports = fabric.hostPorts().size();
        return ports == nodes(NodeKind.ADAPTER) ? "" : ", with " + count(ports, "cabled port");
    }

    private String unnamed() {
        return unnamedHosts() == 0 ? "" : ", counting " + count(unnamedHosts(), "adapter") + " with no host name";
    }

    private String conflicts() {
        return file.conflicts().isEmpty()
                ? ""
                : "; this counts " + count(file.conflicts().size(), "link") + " to a port that is cabled twice";
    }

    private String lids() {
        long invalid = invalidLids();
        return invalid == 0
                ? "all valid"
                : Text.format(
                        "%,d of %,d missing or invalid",
                        invalid, fabric.endPorts().size());
    }

    private String levels() {
        String parts = shape.parts().size() > 1 ? count(shape.parts().size(), "disconnected part") + "; " : "";
        List<Integer> levels = shape.switchesPerLevel();
        if (!shape.isTree()) {
            return parts + "not a tree";
        }
        if (levels.size() < 2) {
            return parts + (levels.isEmpty() ? "no switch" : "one level");
        }
        return parts + "tree of " + levels.size() + " levels, with "
                + levels.stream().map(String::valueOf).collect(Collectors.joining(" + ")) + " switches, leaves first";
    }

    private static String oversubscription(Shape.Oversubscription ratio) {
        String least = threeDigits(ratio.least());
        String most = threeDigits(ratio.most());
        return threeDigits(ratio.overall()) + ":1 at level " + ratio.level()
                + (least.equals(most) ? "" : " (its switches range from " + least + ":1 to " + most + ":1)");
    }

    private static String threeDigits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private int nodes(NodeKind kind) {
        return fabric.nodes(kind).size();
    }

    private long unnamedHosts() {
        return fabric.hosts().stream().filter(host -> !host.isNamed()).count();
    }

    private int links() {
        return fabric.links().size() + file.conflicts().size();
    }

    private long switchLinks() {
        return fabric.links().stream().filter(link -> link.joinsSwitches()).count();
    }

    private long invalidLids() {
        return fabric.endPorts().stream()
                .filter(port -> !Lids.isValid(port.lid(), port.lmc()))
                .count();
    }
}
