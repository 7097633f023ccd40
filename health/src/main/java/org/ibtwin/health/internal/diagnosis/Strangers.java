package org.ibtwin.health.internal.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;

/** Stands in for the nodes that readings name and no dump shows, so that a file of counters is of use by itself. */
final class Strangers {
    /** A name, and the file that used it. Files that give no GUID or host may all say {@code mlx5_0}. */
    record Mention(PortRef port, String source) {
        /** Returns all that identifies the node, the surest first. */
        List<String> keys() {
            NodeRef ref = port.node();
            List<String> keys = new ArrayList<>();
            LongStream.of(ref.guid(), ref.portGuid())
                    .filter(guid -> guid != 0)
                    .forEach(guid -> keys.add("guid " + guid));
            if (!ref.host().isEmpty() || !ref.description().isBlank()) {
                keys.add("name " + ref);
            }
            if (ref.lid() != Lids.NONE) {
                keys.add("lid " + ref.lid());
            }
            keys.add("file " + source + " " + ref.device());
            return keys;
        }

        int number() {
            return port.number() == PortRef.UNNUMBERED ? 1 : Math.min(port.number(), Node.MAX_PORTS);
        }

        /** Tools name an adapter by its port's GUID or its device. */
        boolean suggestsSwitch() {
            NodeRef ref = port.node();
            return number() == 0
                    || number() > MOST_ADAPTER_PORTS
                    || (ref.guid() != 0 && ref.portGuid() == 0 && ref.device().isEmpty());
        }
    }

    private static final int MOST_ADAPTER_PORTS = 2;

    private final Map<String, Integer> nodeByKey = new HashMap<>();
    private final Fabric fabric;
    private final List<Port> named;

    Strangers(List<Mention> mentions) {
        List<List<Mention>> nodes = new ArrayList<>();
        mentions.stream()
                .sorted(Comparator.comparingInt(mention -> -mention.keys().size()))
                .forEach(mention -> {
                    int index = nodeByKey.getOrDefault(mention.keys().getFirst(), nodes.size());
                    if (index == nodes.size()) {
                        nodes.add(new ArrayList<>());
                    }
                    nodes.get(index).add(mention);
                    mention.keys().forEach(key -> nodeByKey.putIfAbsent(key, index));
                });
        FabricBuilder builder = Fabric.builder();
        nodes.forEach(names -> add(builder, names));
        fabric = builder.build();
        named = mentions.stream()
                .flatMap(mention -> find(mention).stream())
                .distinct()
                .toList();
    }

    /** Returns the nodes, with no links. */
    Fabric fabric() {
        return fabric;
    }

    /** Returns the ports that some reading names. */
    List<Port> named() {
        return named;
    }

    Optional<Port> find(Mention mention) {
        return Optional.ofNullable(nodeByKey.get(mention.keys().getFirst()))
                .map(fabric.nodes()::get)
                .filter(node -> node.hasPort(mention.number()))
                .map(node -> node.port(mention.number()));
    }

    private static void add(FabricBuilder builder, List<Mention> names) {
        Mention best = names.getFirst();
        NodeRef ref = best.port().node();
        long guid = ref.guid() != 0 ? ref.guid() : ref.portGuid();
        NodeBuilder node = builder.addNode(
                        names.stream().anyMatch(Mention::suggestsSwitch) ? NodeKind.SWITCH : NodeKind.ADAPTER,
                        guid != 0 ? guid : Guids.fromName(best.keys().getFirst()),
                        describe(best),
                        Math.max(
                                1,
                                names.stream().mapToInt(Mention::number).max().orElseThrow()))
                .guidOrigin(ref.guid() != 0 ? GuidOrigin.NODE : guid != 0 ? GuidOrigin.PORT : GuidOrigin.NAME);
        for (Mention name : names.reversed()) {
            node.portGuid(name.number(), name.port().node().portGuid())
                    .lid(name.number(), name.port().node().lid(), 0);
        }
    }

    /** The brackets keep a device, a LID or a file from being taken for a host's name. */
    private static String describe(Mention mention) {
        NodeRef ref = mention.port().node();
        if (!ref.host().isEmpty() || !ref.description().isBlank()) {
            return ref.toString();
        }
        boolean isAddressed = ref.guid() != 0 || ref.portGuid() != 0 || ref.lid() != Lids.NONE;
        return "["
                + (isAddressed
                        ? ref
                        : (ref.device().isEmpty() ? "the device" : ref.device()) + " of " + mention.source())
                + "]";
    }
}
