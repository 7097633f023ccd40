package org.ibtwin.fabric;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Chooses what each node is called in results. */
final class NodeNames {
    /** A managed switch describes itself as {@code MF0;NAME:MODEL/U1}, a director's blade as {@code …/L01/U1}. */
    private static final Pattern MANAGED_SWITCH = Pattern.compile("MF0;([^:]+):[^/]+(/.+)?/U(\\d+)");

    private NodeNames() {}

    static List<String> of(List<NodeBuilder> nodes) {
        List<String> shortNames = nodes.stream().map(NodeNames::shortName).toList();
        Map<String, Integer> uses = new HashMap<>();
        shortNames.forEach(name -> uses.merge(name, 1, Integer::sum));
        return nodes.stream()
                .map(node -> {
                    String name = shortNames.get(node.index);
                    if (name.isEmpty()) {
                        return Guids.format(node.guid);
                    }
                    return uses.getOrDefault(name, 0) == 1 ? name : name + " (" + Guids.format(node.guid) + ")";
                })
                .toList();
    }

    private static String shortName(NodeBuilder node) {
        if (!node.alias.isEmpty()) {
            return node.alias;
        }
        String description = node.description.strip();
        Matcher managed = description.startsWith("MF0;") ? MANAGED_SWITCH.matcher(description) : null;
        if (managed == null || !managed.matches()) {
            return description;
        }
        String blade = managed.group(2) == null ? "" : managed.group(2);
        String chip = managed.group(3).equals("1") ? "" : "/U" + managed.group(3);
        return managed.group(1) + blade + chip;
    }
}
