package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.Rates;
import org.ibtwin.formats.internal.TextInput;
import org.jspecify.annotations.Nullable;

/** The nodes and cables that a file has given so far. It makes the fabric, and says what the file left out. */
final class FabricDraft {
    private final TextInput input;
    private final Cabling cabling;
    private final List<DraftNode> nodes = new ArrayList<>();
    private final Map<Long, DraftNode> nodesByGuid = new HashMap<>();
    private @Nullable LinkRate assumedRate;
    private boolean expectsBothEnds = true;

    FabricDraft(TextInput input) {
        this.input = input;
        this.cabling = new Cabling(input);
    }

    DraftNode addNode(@Nullable NodeKind kind, long guid, GuidOrigin origin) {
        if (nodes.size() == Limits.MAX_NODES) {
            throw tooManyNodes();
        }
        DraftNode node = new DraftNode(kind, guid, origin);
        nodes.add(node);
        return node;
    }

    /** Returns the one node with this GUID, adding it at its first mention. */
    DraftNode node(@Nullable NodeKind kind, long guid, GuidOrigin origin) {
        DraftNode node = nodesByGuid.get(guid);
        if (node == null) {
            node = addNode(kind, guid, origin);
            nodesByGuid.put(guid, node);
        }
        return node;
    }

    InputException tooManyNodes() {
        return input.error("the file has more than the limit of " + Limits.MAX_NODES + " nodes");
    }

    Cabling cabling() {
        return cabling;
    }

    List<Notice> conflicts() {
        return cabling.conflicts();
    }

    /** Sets the rate of cables that give none. Otherwise they get the commonest of the others. */
    void assumeRate(LinkRate rate) {
        assumedRate = rate;
    }

    /** Declares that the file gives each cable once, so that a port with no line of its own is no sign of a gap. */
    void acceptOneSidedCables() {
        expectsBothEnds = false;
    }

    Fabric build(NodeNameMap names) {
        FabricBuilder fabric = Fabric.builder();
        Map<DraftNode, NodeBuilder> added = new LinkedHashMap<>();
        for (DraftNode node : nodes) {
            // A node that only a half line named is not worth keeping.
            if (node.ownLine > 0 || !node.description.isEmpty() || firstCableLine(node) > 0) {
                node.inferKind();
                added.put(node, node.addTo(fabric, names));
                noteGaps(node);
            }
        }
        for (Map.Entry<DraftNode, NodeBuilder> entry : added.entrySet()) {
            NodeBuilder node = entry.getValue();
            for (DraftPort port : entry.getKey().ports()) {
                DraftPort peer = port.peer;
                if (peer != null && !node.isLinked(port.number)) {
                    NodeBuilder farNode = Objects.requireNonNull(added.get(peer.node));
                    fabric.connect(node, port.number, farNode, peer.number, rateOf(port));
                }
            }
        }
        return fabric.build();
    }

    private void noteGaps(DraftNode node) {
        if (node.ownLine == 0) {
            input.notices()
                    .add(
                            "missing-node",
                            input.place(Math.max(1, firstCableLine(node))),
                            "the dump is cut off or partial: some nodes show up only as peers, and may have more cables",
                            node.toString());
            return;
        }
        for (DraftPort port : node.ports()) {
            if (expectsBothEnds && port.peer != null && !port.listed) {
                input.notices()
                        .add(
                                "one-sided-cable",
                                input.place(port.cablingLine),
                                "the dump is cut off or partial: kept cables that only one end lists",
                                port + " does not list that of line " + port.cablingLine);
            }
        }
    }

    private static int firstCableLine(DraftNode node) {
        return node.ports().stream()
                .filter(port -> port.peer != null)
                .mapToInt(port -> port.cablingLine)
                .min()
                .orElse(0);
    }

    private LinkRate rateOf(DraftPort port) {
        if (port.rate != null) {
            return port.rate;
        }
        if (assumedRate == null) {
            assumedRate = Rates.commonest(nodes.stream()
                    .flatMap(node -> node.ports().stream())
                    .flatMap(each -> Stream.ofNullable(each.rate)));
        }
        String problem = "assumed " + assumedRate + " for cables with no known rate";
        input.notices().add("assumed-rate", input.place(port.cablingLine), problem, "line " + port.cablingLine);
        return assumedRate;
    }
}
