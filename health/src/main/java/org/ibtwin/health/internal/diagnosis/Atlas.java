package org.ibtwin.health.internal.diagnosis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;

/** Finds what readings name: in the fabric, else among the nodes that only its baseline has, else among strangers. */
final class Atlas {
    private final List<Fabric> fabrics = new ArrayList<>();
    private final List<Places> places = new ArrayList<>();
    private final Map<Node, Host> hosts = new HashMap<>();
    private final Strangers strangers;

    /** The ports that a sweep of the whole fabric asks: those that have or had a cable, and those that readings name. */
    private final List<Port> swept;

    Atlas(Optional<Fabric> fabric, Optional<Fabric> baseline, List<Snapshot> snapshots) {
        Stream.concat(fabric.stream(), baseline.stream()).forEach(this::add);
        strangers = new Strangers(snapshots.stream()
                .flatMap(snapshot -> mentions(snapshot).map(port -> new Strangers.Mention(port, snapshot.source())))
                .toList());
        swept = Stream.concat(
                        fabrics.stream()
                                .flatMap(each -> each.ports().stream())
                                .filter(Port::isLinked)
                                .map(this::today)
                                .filter(port -> Evidence.has(fabrics.getFirst(), port.node())),
                        strangers.named().stream())
                .distinct()
                .toList();
        fabrics.add(strangers.fabric());
        fabrics.stream()
                .flatMap(each -> each.hosts().stream())
                .forEach(host -> host.adapters().forEach(adapter -> hosts.put(adapter, host)));
    }

    Optional<Port> port(PortRef ref, Snapshot source) {
        return known(ref).or(() -> strangers.find(new Strangers.Mention(ref, source.source())));
    }

    Optional<Node> node(NodeRef ref, Snapshot source) {
        return known(ref).or(() -> port(ref.port(PortRef.UNNUMBERED), source).map(Port::node));
    }

    /** Returns the port that a path ends at or, if only its host is named, all ports of that. */
    List<Port> endOfPath(PortRef ref) {
        return known(ref).map(List::of).orElseGet(() -> knownHost(ref.node().host()));
    }

    /** Returns the port of the fabric that a port of its baseline has become, or that port itself if it is gone. */
    Port today(Port former) {
        return Evidence.has(fabrics.getFirst(), former.node())
                ? former
                : places.getFirst().find(PortRef.of(former)).orElse(former);
    }

    Optional<Host> hostOf(Node node) {
        return Optional.ofNullable(hosts.get(node));
    }

    String machineName(Node node) {
        return hostOf(node).filter(Host::isNamed).map(Host::name).orElse(node.name());
    }

    /** Returns the nodes that no dump shows, with no links. */
    Fabric strangers() {
        return strangers.fabric();
    }

    /** Returns the readings of a snapshot, with the zeros that it implies. */
    Map<Port, PortReading> byPort(Snapshot snapshot) {
        Map<Port, PortReading> readings = new LinkedHashMap<>();
        for (PortReading reading : snapshot.ports()) {
            port(reading.port(), snapshot)
                    .ifPresent(port -> readings.merge(
                            port, reading, (a, b) -> a.toBuilder().fillFrom(b).build()));
        }
        addSums(snapshot, readings);
        if (!snapshot.zeroElsewhere().isEmpty()) {
            Counters.Builder zeros = Counters.builder();
            snapshot.zeroElsewhere().forEach(counter -> zeros.add(counter, 0));
            Counters zero = zeros.build();
            swept.forEach(port -> readings.computeIfAbsent(
                    port, _ -> PortReading.of(PortRef.of(port)).counters(zero).build()));
        }
        return readings;
    }

    /** Where only the sums over a node's ports were read, they stand at a switch's port 0 or an adapter's one link. */
    private void addSums(Snapshot snapshot, Map<Port, PortReading> readings) {
        for (NodeReading sums : snapshot.nodes()) {
            if (!sums.counters().isEmpty()) {
                node(sums.node(), snapshot)
                        .filter(node -> node.ports().stream().noneMatch(readings::containsKey))
                        .flatMap(node -> port(sums.node().port(PortRef.UNNUMBERED), snapshot))
                        .map(port -> port.node().isSwitch() ? port.node().port(0) : port)
                        .ifPresent(port -> readings.putIfAbsent(
                                port,
                                PortReading.of(PortRef.of(port))
                                        .counters(sums.counters())
                                        .build()));
            }
        }
    }

    /** @throws InputException if a name is unknown in a fabric */
    List<Port> hostPorts(String hostList) {
        List<Port> ports = new ArrayList<>();
        for (String name : HostList.expand(hostList)) {
            List<Port> found = places.isEmpty() ? strangeHost(name) : knownHost(name);
            ports.addAll(
                    found.isEmpty() && !places.isEmpty()
                            ? NodeLookup.of(fabrics.getFirst()).hostPorts(name)
                            : found);
        }
        return ports;
    }

    private List<Port> strangeHost(String name) {
        return new Places(strangers.fabric())
                .host(name).stream().flatMap(Atlas::allPorts).toList();
    }

    private List<Port> knownHost(String name) {
        return places.stream()
                .flatMap(each -> each.host(name).stream())
                .flatMap(Atlas::allPorts)
                .filter(port -> port.isLinked() && today(port).equals(port))
                .toList();
    }

    private static Stream<Port> allPorts(Host host) {
        return host.adapters().stream().flatMap(adapter -> adapter.ports().stream());
    }

    private void add(Fabric fabric) {
        fabrics.add(fabric);
        places.add(new Places(fabric));
    }

    private Stream<PortRef> mentions(Snapshot snapshot) {
        Stream<PortRef> ports = Stream.concat(
                snapshot.ports().stream()
                        .flatMap(reading -> Stream.concat(Stream.of(reading.port()), reading.peer().stream())),
                snapshot.managers().stream().map(ManagerReading::port));
        Stream<PortRef> nodes = snapshot.nodes().stream()
                .filter(reading -> known(reading.node()).isEmpty())
                .map(reading -> reading.node().port(isSumByLid(reading) ? 0 : PortRef.UNNUMBERED));
        return Stream.concat(ports.filter(ref -> known(ref).isEmpty()), nodes);
    }

    /** Such sums are of many ports, so the node must not pass for an adapter with one. */
    private static boolean isSumByLid(NodeReading reading) {
        return !reading.counters().isEmpty() && reading.node().hasNothingButLid();
    }

    Optional<Port> known(PortRef ref) {
        return places.stream().flatMap(each -> each.find(ref).stream()).findFirst();
    }

    private Optional<Node> known(NodeRef ref) {
        return places.stream().flatMap(each -> each.find(ref).stream()).findFirst();
    }
}
