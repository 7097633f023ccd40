package org.ibtwin.app.internal.page;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.layout.Layout;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/** All that the map needs to draw a fabric, in tables by column. */
public final class FabricAnswer {
    private final Fabric fabric;
    private final String[] hostByNode;

    public FabricAnswer(Fabric fabric) {
        this.fabric = fabric;
        hostByNode = new String[fabric.nodes().size()];
        Arrays.fill(hostByNode, "");
        fabric.hosts().forEach(host -> host.adapters().forEach(node -> hostByNode[node.index()] = host.name()));
    }

    public void writeJson(Json json) {
        json.object("nodes", this::writeNodes)
                .object("links", this::writeLinks)
                .object("ports", this::writePorts)
                .object("layout", Layout.of(fabric)::writeJson);
    }

    /** Writes one row of the nodes' table. */
    public void writeNode(Json json, Node node) {
        json.put("index", node.index())
                .put("name", node.name())
                .put("description", node.description())
                .put("kind", kind(node))
                .put("guid", Guids.format(node.guid()))
                .put("lid", firstLid(node))
                .put("host", hostByNode[node.index()]);
    }

    private void writeNodes(Json json) {
        json.strings("name", ofNodes(Node::name))
                .strings("description", ofNodes(Node::description))
                .strings("kind", ofNodes(FabricAnswer::kind))
                .strings("guid", ofNodes(node -> Guids.format(node.guid())))
                .integers("lid", ofNodes(FabricAnswer::firstLid))
                .strings("host", List.of(hostByNode));
    }

    private void writeLinks(Json json) {
        List<Link> links = fabric.links();
        json.integers("a_node", ofLinks(link -> link.a().node().index()))
                .integers("a_port", ofLinks(link -> link.a().number()))
                .integers("b_node", ofLinks(link -> link.b().node().index()))
                .integers("b_port", ofLinks(link -> link.b().number()))
                .strings("rate", links.stream().map(Link::rate).toList())
                .numbers(
                        "data_gbps",
                        links.stream()
                                .mapToDouble(link -> link.rate().dataGbps())
                                .toArray());
    }

    private void writePorts(Json json) {
        List<Port> ports = fabric.endPorts();
        json.integers("node", ports.stream().map(port -> port.node().index()).toList())
                .strings(
                        "guid",
                        ports.stream().map(port -> Guids.format(port.guid())).toList())
                .integers("lid", ports.stream().map(Port::lid).toList())
                .integers("lid_count", ports.stream().map(Port::lidCount).toList());
    }

    private <T> List<T> ofNodes(Function<Node, T> value) {
        return fabric.nodes().stream().map(value).toList();
    }

    private List<Integer> ofLinks(ToIntFunction<Link> value) {
        return fabric.links().stream().mapToInt(value).boxed().toList();
    }

    private static String kind(Node node) {
        return node.kind().name().toLowerCase(Locale.ROOT);
    }

    private static int firstLid(Node node) {
        return node.ports().stream()
                .mapToInt(Port::lid)
                .filter(lid -> lid != 0)
                .findFirst()
                .orElse(0);
    }
}
