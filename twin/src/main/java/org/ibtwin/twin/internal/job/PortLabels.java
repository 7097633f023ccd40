package org.ibtwin.twin.internal.job;

import static java.util.Objects.requireNonNull;
import static org.ibtwin.fabric.internal.Listing.count;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.AdapterText;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.fabric.internal.NaturalOrder;

/** Names ports within their hosts, so that hosts which are alike can be listed together. */
final class PortLabels {
    /** All that a host is likely to have, since the one that differs may be any of them. */
    private static final int DEVICES_SHOWN = 16;

    private static final int MOST_LIST_CHARS = 40;

    private final Map<Port, String> labels = new HashMap<>();
    private final Map<Port, Host> owners = new HashMap<>();

    PortLabels(List<Host> hosts) {
        hosts.forEach(host -> host.linkedPorts().forEach(port -> owners.put(port, host)));
        hosts.stream()
                .filter(Host::isNamed)
                .forEach(host -> host.linkedPorts().forEach(port -> labels.put(port, label(host, port))));
    }

    /** Takes ports of named hosts, and returns each of their labels once. */
    List<String> of(List<Port> ports) {
        return sorted(
                ports.stream().map(port -> requireNonNull(labels.get(port))).toList());
    }

    /** Names every port: as {@code HOSTS DEVICES} for hosts that are alike, and as {@code GUID:PORT} without a host name. */
    String inFull(List<Port> ports) {
        Map<Host, List<Port>> byHost = ports.stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        port -> requireNonNull(owners.get(port)), LinkedHashMap::new, Collectors.toList()));
        Map<List<String>, List<String>> namesByDevices = new LinkedHashMap<>();
        List<String> nameless = new ArrayList<>();
        byHost.forEach((host, own) -> {
            if (host.isNamed()) {
                namesByDevices.computeIfAbsent(of(own), _ -> new ArrayList<>()).add(host.name());
            } else {
                own.forEach(port -> nameless.add(host.name() + ":" + port.number()));
            }
        });
        List<String> parts = new ArrayList<>();
        namesByDevices.forEach((devices, names) -> parts.add(ranges(names) + " " + ranges(devices)));
        if (!nameless.isEmpty()) {
            parts.add(String.join(",", nameless));
        }
        return String.join("; ", parts);
    }

    String inWords(List<Port> ports) {
        List<Port> named = ports.stream().filter(labels::containsKey).toList();
        List<Port> nameless =
                ports.stream().filter(port -> !labels.containsKey(port)).toList();
        List<String> parts = new ArrayList<>();
        if (!named.isEmpty()) {
            parts.add(devices(of(named)));
        }
        if (!nameless.isEmpty()) {
            String numbers = nameless.stream()
                    .map(Port::number)
                    .distinct()
                    .sorted()
                    .map(String::valueOf)
                    .collect(Collectors.joining(" or "));
            long adapters = nameless.stream().map(Port::node).distinct().count();
            parts.add("port " + numbers + " of " + count(adapters, "nameless adapter"));
        }
        return String.join(" and ", parts);
    }

    static String devices(List<String> labels) {
        return compressed(labels, DEVICES_SHOWN);
    }

    private static String ranges(List<String> names) {
        return HostList.compress(sorted(names));
    }

    /** Returns all names in ranges or, if that is long, the first few and a count. */
    static String compressed(List<String> names, int shown) {
        List<String> sorted = sorted(names);
        String list = HostList.compress(sorted);
        return list.length() > MOST_LIST_CHARS && sorted.size() > shown ? "(" + Listing.of(sorted, shown) + ")" : list;
    }

    private static List<String> sorted(List<String> names) {
        return names.stream().distinct().sorted(NaturalOrder::compare).toList();
    }

    private static String label(Host host, Port port) {
        String device = device(host, port.node());
        boolean isOnly = host.linkedPorts().stream()
                .allMatch(other ->
                        other.equals(port) || !device(host, other.node()).equals(device));
        return isOnly ? device : device + ":" + port.number();
    }

    private static String device(Host host, Node adapter) {
        String device = AdapterText.of(adapter).device();
        return device.isEmpty() ? "adapter" + (host.adapters().indexOf(adapter) + 1) : device;
    }
}
