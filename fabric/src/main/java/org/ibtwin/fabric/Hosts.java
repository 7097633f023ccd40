package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.internal.NaturalOrder;

/** Groups adapters into hosts. No dump says which belong together, but drivers describe them as "HOST DEVICE". */
final class Hosts {
    private static final Pattern HOST_AND_DEVICE = Pattern.compile("(\\w[\\w.-]*)(?:\\s+\\S+|\\s+\\S*\\d\\s.*)?");
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?i)(localhost(\\.\\S+)?|MT\\d{4,5}|Mellanox|NVIDIA|QLogic|Intel|Voltaire|ConnectX\\S*)(\\s.*)?");

    /** Sources that give only port GUIDs show a dual-port adapter as two with one description. */
    private static final int PORTS_PER_ADAPTER = 2;

    private Hosts() {}

    /** Returns the named hosts in natural order, then the nameless ones by GUID. */
    static List<Host> of(List<Node> adapters) {
        Map<String, Integer> uses = new HashMap<>();
        adapters.forEach(adapter -> uses.merge(text(adapter), 1, Integer::sum));

        Map<String, List<Node>> byName = new TreeMap<>(NaturalOrder::compare);
        List<Node> nameless = new ArrayList<>();
        for (Node adapter : adapters) {
            String text = text(adapter);
            int mostUses = adapter.guidOrigin() == GuidOrigin.PORT ? PORTS_PER_ADAPTER : 1;
            boolean identifies = !adapter.alias().isEmpty()
                    || (uses.getOrDefault(text, 0) <= mostUses
                            && !PLACEHOLDER.matcher(text).matches());
            Matcher words = HOST_AND_DEVICE.matcher(text);
            if (identifies && words.matches()) {
                byName.computeIfAbsent(words.group(1), _ -> new ArrayList<>()).add(adapter);
            } else {
                nameless.add(adapter);
            }
        }

        List<Host> hosts = new ArrayList<>();
        byName.forEach((name, members) -> {
            members.sort(Comparator.comparing(Node::name, NaturalOrder::compare));
            hosts.add(new Host(name, true, members));
        });
        nameless.sort((a, b) -> Long.compareUnsigned(a.guid(), b.guid()));
        nameless.forEach(adapter -> hosts.add(new Host(Guids.format(adapter.guid()), false, List.of(adapter))));
        return List.copyOf(hosts);
    }

    private static String text(Node adapter) {
        return adapter.alias().isEmpty() ? adapter.description().strip() : adapter.alias();
    }
}
