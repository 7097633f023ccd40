package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** All the names that the nodes of a fabric go by. */
final class NodeIndex {
    /** As the tools print GUIDs: {@code 0x2c903…}, {@code S-0002c903…}, 16 bare digits, or in groups of four. */
    private static final Pattern GUID = Pattern.compile(
            "(?i)(?:0x|[SHR]-)(\\p{XDigit}{1,16})|(\\p{XDigit}{16}|\\p{XDigit}{4}(?::\\p{XDigit}{4}){3})");

    private static final Pattern LID = Pattern.compile("(?i)(?:lid[ =]?)?(?:(\\d{1,5})|0x(\\p{XDigit}{1,4}))");

    /** A node, and those of its ports that the name may stand for. */
    record Match(Node node, List<Port> ports) {
        static Match of(Node node) {
            return new Match(node, node.isSwitch() ? List.of(node.port(0)) : node.ports());
        }
    }

    private final Map<String, List<Match>> byName = new HashMap<>();
    private final Map<String, List<Match>> byDescription = new HashMap<>();
    private final Map<String, List<Match>> loose = new HashMap<>();
    private final Map<Long, List<Match>> byGuid = new HashMap<>();
    private final Map<Integer, List<Match>> byLid = new HashMap<>();
    private final Map<Node, Host> hosts = new HashMap<>();

    NodeIndex(Fabric fabric) {
        fabric.hosts().forEach(this::addHost);
        fabric.nodes().forEach(this::addNode);
        for (Port port : fabric.endPorts()) {
            for (int offset = 0; port.lid() != Lids.NONE && offset < port.lidCount(); offset++) {
                add(byLid, port.lid() + offset, new Match(port.node(), List.of(port)));
            }
        }
    }

    /** Returns the matches of the first kind of name that has any. A node may occur more than once. */
    List<Match> find(String name) {
        String text = name.strip();
        return Stream.of(
                        byName.getOrDefault(text, List.of()),
                        byDescription.getOrDefault(text, List.of()),
                        findGuid(text),
                        findLid(text),
                        loose.getOrDefault(text.toLowerCase(Locale.ROOT), List.of()))
                .filter(matches -> !matches.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    Host hostOf(Node adapter) {
        return Objects.requireNonNull(hosts.get(adapter));
    }

    private List<Match> findGuid(String text) {
        Matcher guid = GUID.matcher(text);
        if (!guid.matches()) {
            return List.of();
        }
        String digits = guid.group(1) != null ? guid.group(1) : guid.group(2).replace(":", "");
        return byGuid.getOrDefault(Long.parseUnsignedLong(digits, 16), List.of());
    }

    private List<Match> findLid(String text) {
        Matcher lid = LID.matcher(text);
        if (!lid.matches()) {
            return List.of();
        }
        int value = lid.group(1) != null ? Integer.parseInt(lid.group(1)) : Integer.parseInt(lid.group(2), 16);
        return byLid.getOrDefault(value, List.of());
    }

    private void addHost(Host host) {
        for (Node adapter : host.adapters()) {
            hosts.put(adapter, host);
            if (host.isNamed()) {
                addName(byName, host.name(), Match.of(adapter));
                int dot = host.name().indexOf('.');
                if (dot > 0) {
                    add(loose, host.name().substring(0, dot).toLowerCase(Locale.ROOT), Match.of(adapter));
                }
            }
        }
    }

    private void addNode(Node node) {
        Match whole = Match.of(node);
        addName(byName, node.name(), whole);
        addName(byDescription, node.alias(), whole);
        addName(byDescription, node.description().strip(), whole);
        // Many adapters give their first port the node's GUID, which then means that port.
        boolean portHasNodeGuid = false;
        for (Port port : whole.ports()) {
            portHasNodeGuid |= port.guid() == node.guid();
            if (port.guid() != 0) {
                add(byGuid, port.guid(), new Match(node, List.of(port)));
            }
        }
        if (!portHasNodeGuid) {
            add(byGuid, node.guid(), whole);
        }
    }

    private void addName(Map<String, List<Match>> exact, String name, Match match) {
        if (!name.isEmpty()) {
            add(exact, name, match);
            add(loose, name.toLowerCase(Locale.ROOT), match);
        }
    }

    private static <K> void add(Map<K, List<Match>> map, K key, Match match) {
        map.computeIfAbsent(key, _ -> new ArrayList<>()).add(match);
    }
}
