package org.ibtwin.health.internal.diagnosis;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.health.internal.history.Interval;

/**
 * All that was seen of a fabric, by port and node, whether it came from one file, from several or from a history. {@link
 * Readings} gathers it.
 */
public final class Evidence {
    private final Optional<Fabric> fabric;
    private final Optional<Fabric> baseline;
    private final Atlas atlas;
    private final Cabling cabling;
    private final Optional<ForwardingTables> tables;
    private final Supplier<Optional<Fabric>> measuredFabric;
    private final Ways ways;
    private final Map<Port, PortEvidence> ports;
    private final List<PortEvidence> ethernetPorts;
    private final boolean isBaselineVouchedFor;
    private final Map<Node, NodeReading> nodes;
    private final List<Managers.Manager> managers;
    private final List<MeasuredPath> paths;
    private final List<List<Port>> cables;

    private final ZoneId zone;

    Evidence(Readings readings, Optional<ForwardingTables> tables, ZoneId zone) {
        this.fabric = readings.fabric();
        this.baseline = readings.baseline;
        this.atlas = readings.atlas;
        this.cabling = readings.cabling;
        this.tables = tables;
        this.measuredFabric = readings::measuredFabric;
        this.ways = new Ways(tables);
        this.ports = readings.ports();
        this.ethernetPorts = ports.values().stream()
                .filter(seen -> seen.reading().isEthernet())
                .toList();
        ethernetPorts.forEach(seen -> ports.remove(seen.port()));
        this.isBaselineVouchedFor = readings.vouchedDump.isPresent();
        this.nodes = readings.nodes;
        this.managers = readings.managers();
        this.paths = readings.paths();

        this.zone = zone;
        this.cables = Stream.of(
                        fabric.stream().flatMap(known -> known.links().stream()).map(Link::a),
                        cabling.lost().stream().map(List::getFirst),
                        ports.keySet().stream())
                .flatMap(Function.identity())
                .filter(port ->
                        port.number() != 0 && (!port.isLinked() || port.link().isCable()))
                .map(cabling::ends)
                .distinct()
                .toList();
    }

    /** Tells whether a node is one of this very fabric. */
    public static boolean has(Fabric fabric, Node node) {
        return node.index() < fabric.nodes().size()
                && fabric.nodes().get(node.index()).equals(node);
    }

    /** Returns the latest cabling, if any is known. */
    public Optional<Fabric> fabric() {
        return fabric;
    }

    /** Makes a copy of {@link #fabric()} with what was measured of its cables and slots. */
    public Optional<Fabric> measuredFabric() {
        return measuredFabric.get();
    }

    /** Returns those of {@link #fabric()}, if they are known. */
    public Optional<ForwardingTables> tables() {
        return tables;
    }

    /** Returns the cabling, or else the nodes that the readings name. */
    public Fabric knownNodes() {
        return fabric.orElseGet(atlas::strangers);
    }

    /** Returns the cabling when the fabric was held to be well. */
    Optional<Fabric> baseline() {
        return baseline;
    }

    /** Tells whether somebody chose the baseline, so that it is not just the earliest dump. */
    boolean isBaselineVouchedFor() {
        return isBaselineVouchedFor;
    }

    /** Returns the rate of bit errors that reach the packets coming in at a port, if it was measured or follows. */
    public OptionalDouble bitErrorRate(Port port) {
        return BadCables.bitErrorRate(of(port));
    }

    /** Returns the rate of the link at a port, by the latest reading. */
    public Optional<LinkRate> rate(Port port) {
        return ends(port).stream().flatMap(end -> of(end).rate().stream()).min(Comparator.naturalOrder());
    }

    /** Returns the rate that the link at a port is known to have had, if that was better or the link is lost. */
    public Optional<LinkRate> betterRate(Port port) {
        double gbps = rate(port).map(LinkRate::dataGbps).orElse(0.0);
        return cabling.bestRate(port).filter(best -> best.dataGbps() > gbps);
    }

    /** Returns what was seen of each node as a whole. */
    Map<Node, NodeReading> nodes() {
        return nodes;
    }

    PortEvidence of(Port port) {
        PortEvidence seen = ports.get(port);
        return seen != null ? seen : PortEvidence.unknown(port);
    }

    Collection<PortEvidence> ports() {
        return ports.values();
    }

    List<PortEvidence> ethernetPorts() {
        return ethernetPorts;
    }

    /** Tells whether a reading gives the description of a port's node. */
    boolean isDescribed(Port port) {
        return ports.containsKey(port)
                && !of(port).reading().port().node().description().isBlank();
    }

    /** Returns each cable once, as {@link #ends}: those that are up, those that are lost, and ports with no known peer. */
    List<List<Port>> cables() {
        return cables;
    }

    List<List<Port>> lostCables() {
        return cabling.lost();
    }

    List<Port> ends(Port port) {
        return cabling.ends(port);
    }

    Optional<Port> peer(Port port) {
        return cabling.peer(port);
    }

    /** Tells whether a port had a link at the baseline, and has none now. */
    boolean isLost(Port port) {
        return cabling.isLost(port);
    }

    boolean isGone(Node node) {
        return cabling.isGone(node);
    }

    Ways ways() {
        return ways;
    }

    List<Managers.Manager> managers() {
        return managers;
    }

    List<MeasuredPath> paths() {
        return paths;
    }

    Optional<Host> hostOf(Node node) {
        return atlas.hostOf(node);
    }

    List<Host> hostsOf(List<Port> ports) {
        return ports.stream()
                .flatMap(port -> hostOf(port.node()).stream())
                .distinct()
                .toList();
    }

    List<Port> hostPorts(String hostList) {
        return atlas.hostPorts(hostList);
    }

    /** Returns the cabled ports of what restarts as one: a switch, or a host with all its adapters. */
    List<Port> machinePorts(Node node) {
        return hostOf(node).map(Host::linkedPorts).orElseGet(node::linkedPorts);
    }

    String machineName(Node node) {
        return atlas.machineName(node);
    }

    /** Returns such as {@code between 2026-01-05 02:00 +01:00 and 2026-01-05 02:10 +01:00}. */
    String between(Instant start, Instant end) {
        String first = Words.time(start, zone);
        String last = Words.time(end, zone);
        return first.equals(last) ? "at " + first : "between " + first + " and " + last;
    }

    /** Says when a port counted something, unless it did so all the time or that is unknown. */
    Optional<String> when(PortEvidence seen, ToLongFunction<Interval> count) {
        return seen.rise().flatMap(rise -> {
            List<Interval> some = rise.when(count);
            return some.isEmpty() || some.size() == rise.intervals().size()
                    ? Optional.empty()
                    : Optional.of(
                            between(some.getFirst().since(), some.getLast().until()));
        });
    }

    /** Returns such as " since 2026-01-05 02:10 +01:00" for the port of a lost link, or "" if that is unknown. */
    String lostSince(Port port) {
        return cabling.lostAt(port)
                .map(time -> " since " + Words.time(time, zone))
                .orElse("");
    }
}
