package org.ibtwin.bench.trial;

import static org.ibtwin.fabric.PortCounter.RCV_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.RCV_PACKETS;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.XMIT_PACKETS;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.Shape;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.PortState;

/** Prints what {@code ibnetdiscover} and {@code ibqueryerrors --data} would, run in the largest part that is left. */
final class Printer {
    private static final List<PortCounter> DATA = List.of(XMIT_DATA_WORDS, RCV_DATA_WORDS, XMIT_PACKETS, RCV_PACKETS);

    private final Subnet subnet;
    private final List<Node> reached;

    Printer(Subnet subnet) {
        this.subnet = subnet;
        Fabric whole = subnet.fabric();
        Fabric left = whole.without(
                whole.links().stream().filter(link -> !isUp(link.a())).toList());
        this.reached =
                Collections.max(
                                Shape.partsOf(left),
                                Comparator.comparingInt(part -> part.nodes().size()))
                        .nodes()
                        .stream()
                        .map(node -> whole.nodes().get(node.index()))
                        .toList();
    }

    String ibnetdiscover() throws IOException {
        FabricBuilder seen = Fabric.builder();
        Map<Node, NodeBuilder> copies = new HashMap<>();
        reached.forEach(node -> copies.put(node, copy(node, seen)));
        for (Link link : subnet.fabric().links()) {
            NodeBuilder a = copies.get(link.a().node());
            NodeBuilder b = copies.get(link.b().node());
            if (a != null && b != null && isUp(link.a())) {
                seen.connect(a, link.a().number(), b, link.b().number(), subnet.rate(link));
            }
        }
        StringWriter text = new StringWriter();
        IbnetdiscoverWriter.write(seen.build(), text);
        return text.toString();
    }

    private static NodeBuilder copy(Node node, FabricBuilder into) {
        NodeBuilder copy = into.addNode(node.kind(), node.guid(), node.description(), node.portCount())
                .systemImageGuid(node.systemImageGuid())
                .device(node.vendorId(), node.deviceId());
        node.ports()
                .forEach(port -> copy.portGuid(port.number(), port.guid()).lid(port.number(), port.lid(), port.lmc()));
        return copy;
    }

    String ibqueryerrors(Registers registers) {
        StringBuilder text = new StringBuilder();
        int badNodes = 0;
        int ports = 0;
        int badPorts = 0;
        for (Node node : reached) {
            List<Port> asked = node.ports().stream()
                    .filter(port -> node.isSwitch() || isUp(port))
                    .toList();
            List<String> lines = asked.stream()
                    .flatMap(port -> line(port, registers).stream())
                    .toList();
            if (!lines.isEmpty()) {
                String guid =
                        node.isSwitch() ? "0x" + Long.toHexString(node.port(0).guid()) + " " : "";
                text.append("Errors for " + guid + "\"" + node.description() + "\"\n");
                lines.forEach(text::append);
                badNodes++;
            }
            ports += asked.size();
            badPorts += lines.size();
        }
        return text + "\n## Summary: " + reached.size() + " nodes checked, " + badNodes
                + " bad nodes found\n##          "
                + ports + " ports checked, " + badPorts + " ports have errors beyond threshold\n"
                + "## Thresholds: \n## Suppressed:\n";
    }

    private static Optional<String> line(Port port, Registers registers) {
        String errors =
                fields(Stream.of(PortCounter.values()).filter(counter -> !DATA.contains(counter)), port, registers);
        return errors.isEmpty()
                ? Optional.empty()
                : Optional.of("   GUID 0x" + Long.toHexString(port.guid()) + " port " + port.number() + ":" + errors
                        + fields(DATA.stream(), port, registers) + "\n");
    }

    private static String fields(Stream<PortCounter> counters, Port port, Registers registers) {
        return counters.filter(counter -> registers.get(port, counter) > 0)
                .map(counter -> " [" + counter.standardName() + " == " + registers.get(port, counter) + "]")
                .collect(Collectors.joining());
    }

    private boolean isUp(Port port) {
        return port.isLinked() && subnet.state(port) != PortState.DOWN;
    }
}
