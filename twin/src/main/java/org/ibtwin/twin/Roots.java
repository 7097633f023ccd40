package org.ibtwin.twin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.TextInput;

/** The switches that a user puts at the top of the tree. */
@FunctionalInterface
interface Roots {
    List<Node> find(Fabric fabric, Consumer<Notice> notices);

    static Roots none() {
        return (_, _) -> List.of();
    }

    static Roots named(String switchList) {
        return (fabric, _) -> HostList.expand(switchList).stream()
                .map(NodeLookup.of(fabric)::node)
                .distinct()
                .toList();
    }

    /** As in OpenSM, each line holds a GUID, that of an adapter stands for its switch, and other lines are skipped. */
    static Roots inFile(Path file) {
        return (fabric, notices) -> read(file, NodeLookup.of(fabric), notices);
    }

    private static List<Node> read(Path file, NodeLookup lookup, Consumer<Notice> notices) {
        Set<Node> roots = new LinkedHashSet<>();
        List<Integer> skipped = new ArrayList<>();
        try (TextInput input = TextInput.open(file)) {
            while (input.next()) {
                String guid = input.cursor().word().replaceFirst("#.*", "");
                List<Node> switches = lookup.nodes(guid).stream()
                        .flatMap(node -> switchesAt(node).stream())
                        .toList();
                roots.addAll(switches);
                if (switches.isEmpty() && !guid.isEmpty()) {
                    skipped.add(input.lineNumber());
                }
            }
        }
        if (roots.isEmpty()) {
            throw InputException.at(
                    file.toString(),
                    skipped.isEmpty() ? 1 : skipped.getFirst(),
                    "no line names a switch of this fabric; write the GUID of one root on each line");
        }
        if (!skipped.isEmpty()) {
            notices.accept(new Notice(
                            "unknown-root",
                            file + ":" + skipped.getFirst() + ": this names no switch of the fabric; skipped "
                                    + Listing.count(skipped.size(), "such line"))
                    .withItems(skipped.stream().map(line -> file + ":" + line).toList()));
        }
        return List.copyOf(roots);
    }

    private static List<Node> switchesAt(Node node) {
        return node.isSwitch()
                ? List.of(node)
                : node.linkedPorts().stream()
                        .map(Port::peer)
                        .map(Port::node)
                        .filter(Node::isSwitch)
                        .toList();
    }
}
