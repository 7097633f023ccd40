package org.ibtwin.twin.internal.job;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.NaturalOrder;

/**
 * Puts each leaf on a rail, so that no two leaves of a host share one. The cabling cannot tell which rail a group of hosts
 * lacks, so a leaf prefers the number that its adapters' names suggest.
 */
final class LeafRails {
    private static final class Leaf {
        final Set<Node> rivals = new HashSet<>();
        final Map<Integer, Long> votesByRail = new TreeMap<>();

        long mostVotes() {
            return Collections.max(votesByRail.values());
        }

        int preferredRail() {
            return Collections.max(votesByRail.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
        }
    }

    private final Map<String, NavigableSet<String>> devicesByFamily = new HashMap<>();
    private final Map<Node, Integer> railOfLeaf = new HashMap<>();

    LeafRails(List<List<Port>> hosts) {
        List<List<String>> devices = hosts.stream().map(LeafRails::devicesOf).toList();
        devices.stream()
                .flatMap(List::stream)
                .forEach(device -> devicesByFamily
                        .computeIfAbsent(familyOf(device), _ -> new TreeSet<>(NaturalOrder::compare))
                        .add(device));
        Map<Node, Leaf> leaves = new LinkedHashMap<>();
        for (int host = 0; host < hosts.size(); host++) {
            vote(hosts.get(host), devices.get(host), leaves);
        }
        List<Map.Entry<Node, Leaf>> surestFirst = new ArrayList<>(leaves.entrySet());
        surestFirst.sort(
                (a, b) -> Long.compare(b.getValue().mostVotes(), a.getValue().mostVotes()));
        surestFirst.forEach(leaf -> assign(leaf.getKey(), leaf.getValue()));
    }

    int railOf(Port hostPort) {
        return requireNonNull(railOfLeaf.get(hostPort.peer().node()));
    }

    /** A host on many leaves knows more of rails than many hosts on one. */
    private void vote(List<Port> host, List<String> devices, Map<Node, Leaf> leaves) {
        List<Node> peers = host.stream().map(port -> port.peer().node()).toList();
        Set<Node> own = new HashSet<>(peers);
        for (int place = 0; place < peers.size(); place++) {
            if (peers.indexOf(peers.get(place)) == place) {
                Leaf leaf = leaves.computeIfAbsent(peers.get(place), _ -> new Leaf());
                int rail = own.size() == 1 ? 0 : devices.isEmpty() ? place : numberOf(devices.get(place));
                leaf.rivals.addAll(own);
                leaf.votesByRail.merge(rail, (long) own.size() * own.size(), Long::sum);
            }
        }
    }

    private void assign(Node node, Leaf leaf) {
        BitSet taken = new BitSet();
        leaf.rivals.stream()
                .filter(railOfLeaf::containsKey)
                .forEach(rival -> taken.set(requireNonNull(railOfLeaf.get(rival))));
        railOfLeaf.put(node, taken.get(leaf.preferredRail()) ? taken.nextClearBit(0) : leaf.preferredRail());
    }

    private int numberOf(String device) {
        return requireNonNull(devicesByFamily.get(familyOf(device)))
                .headSet(device)
                .size();
    }

    /** Returns names such as {@code mlx5_2:1}, or none if they do not tell a host's ports apart. */
    private static List<String> devicesOf(List<Port> host) {
        List<String> devices = new ArrayList<>();
        for (Port port : host) {
            Node adapter = port.node();
            String name = (adapter.alias().isEmpty() ? adapter.description() : adapter.alias()).strip();
            int space = name.lastIndexOf(' ');
            devices.add((space < 0 ? "" : name.substring(space + 1)) + ":" + port.number());
        }
        return host.size() > 1 && new HashSet<>(devices).size() == host.size() ? devices : List.of();
    }

    private static String familyOf(String device) {
        return device.replaceAll("[0-9]", "");
    }
}
