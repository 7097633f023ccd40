package org.ibtwin.app.internal.metrics;

import static java.util.Objects.requireNonNull;

import io.prometheus.metrics.model.snapshots.Labels;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.PortReading;

/** A fabric and its counters under the names and labels of infiniband_exporter, so that its dashboards work. */
final class ExporterMetrics {
    private static final int BYTES_PER_WORD = 4;
    private static final double BYTES_PER_GIGABIT = 1e9 / Byte.SIZE;

    /** The counters that are no {@link PortCounter}. The exporter does spell one of them "dli". */
    private static final Map<String, String> OTHER_NAMES = Map.ofEntries(
            Map.entry("PortUnicastXmitPkts", "unicast_transmit_packets"),
            Map.entry("PortUnicastRcvPkts", "unicast_receive_packets"),
            Map.entry("PortMulticastXmitPkts", "multicast_transmit_packets"),
            Map.entry("PortMulticastRcvPkts", "multicast_receive_packets"),
            Map.entry("QP1Dropped", "qp1_dropped"),
            Map.entry("PortLocalPhysicalErrors", "local_physical_errors"),
            Map.entry("PortMalformedPktErrors", "malformed_packet_errors"),
            Map.entry("PortBufferOverrunErrors", "buffer_overrun_errors"),
            Map.entry("PortDLIDMappingErrors", "dli_mapping_errors"),
            Map.entry("PortVLMappingErrors", "vl_mapping_errors"),
            Map.entry("PortLoopingErrors", "looping_errors"));

    private final Families families;
    private final Map<Port, Reading> readings;

    /** @param time the one to put on its counters */
    record Reading(PortReading port, Optional<Instant> time) {}

    ExporterMetrics(Families families, Map<Port, Reading> readings) {
        this.families = families;
        this.readings = readings;
    }

    void add(Fabric fabric, Optional<Instant> time) {
        Map<String, List<Port>> devices = fabric.endPorts().stream()
                .filter(port -> port.node().kind() != NodeKind.ROUTER)
                .collect(Collectors.groupingBy(ExporterMetrics::kind));
        devices.forEach((kind, ends) -> {
            ends.forEach(this::addDevice);
            Labels collector = Labels.of("collector", kind);
            families.add(
                    "infiniband_exporter_collect_timeouts",
                    "Devices that did not answer.",
                    collector,
                    ends.stream().filter(this::isSilent).count());
            families.add(
                    "infiniband_exporter_collect_errors",
                    "Devices that could not be asked.",
                    collector,
                    ends.stream().filter(this::isUnasked).count());
            time.ifPresent(taken -> families.add(
                    "infiniband_exporter_last_execution",
                    "When the counters were read, in Unix time.",
                    collector,
                    taken.getEpochSecond()));
        });
    }

    /** The exporter knows a device by its port GUID. */
    static String guid(Port port) {
        return Guids.format(port.guid() != 0 ? port.guid() : port.node().guid());
    }

    static Labels labels(Port port) {
        return Labels.of("guid", guid(port), "port", Integer.toString(port.number()));
    }

    private void addDevice(Port end) {
        String kind = kind(end);
        Labels device = Labels.of("guid", guid(end));
        add(
                end,
                "info",
                "A device's name and LID.",
                device.merge(Labels.of(kind, name(end), "lid", Integer.toString(end.lid()))),
                1);
        add(end, "collect_timeout", "Whether it did not answer.", device.add("collector", kind), isSilent(end) ? 1 : 0);
        add(
                end,
                "collect_error",
                "Whether it could not be asked.",
                device.add("collector", kind),
                isUnasked(end) ? 1 : 0);
        portsOf(end).filter(Port::isLinked).forEach(this::addLink);
        portsOf(end).forEach(port -> reading(port).ifPresent(reading -> addCounters(port, reading.counters())));
    }

    private void addLink(Port port) {
        Port peer = port.peer();
        Labels far = Labels.of(
                kind(port),
                name(port),
                "uplink",
                name(peer),
                "uplink_guid",
                guid(peer),
                "uplink_type",
                type(peer),
                "uplink_port",
                Integer.toString(peer.number()),
                "uplink_lid",
                Integer.toString(peer.lid()));
        add(port, "uplink_info", "What a port is cabled to.", labels(port).merge(far), 1);
        LinkRate rate = port.link().rate();
        String prefix = port.node().isSwitch() ? "port_" : "";
        Labels labels = port.node().isSwitch() ? labels(port) : Labels.of("guid", guid(port));
        double signalGbps = rate.width() * rate.speed().laneSignalGbps();
        add(
                port,
                prefix + "rate_bytes_per_second",
                "The link's data rate.",
                labels,
                rate.dataGbps() * BYTES_PER_GIGABIT);
        add(
                port,
                prefix + "raw_rate_bytes_per_second",
                "The link's signalling rate.",
                labels,
                signalGbps * BYTES_PER_GIGABIT);
    }

    private void addCounters(Port port, Counters counters) {
        Labels labels = labels(port);
        for (PortCounter counter : PortCounter.values()) {
            double unit = counter == PortCounter.XMIT_DATA_WORDS || counter == PortCounter.RCV_DATA_WORDS
                    ? BYTES_PER_WORD
                    : 1;
            counters.get(counter)
                    .ifPresent(value -> addCounter(port, name(counter), counter.standardName(), labels, unit * value));
            if (counters.isSaturated(counter)) {
                families.add(
                        "ibtwin_port_saturated",
                        "A counter that is stuck at its greatest value, and so shows no more.",
                        labels.add("counter", counter.standardName()),
                        1);
            }
        }
        counters.others().forEach((standardName, count) -> {
            String name = OTHER_NAMES.get(standardName);
            if (name != null) {
                addCounter(port, name, standardName, labels, count.value());
            }
        });
    }

    private void addCounter(Port port, String name, String standardName, Labels labels, Number value) {
        families.add(
                metric(port, "port_" + name + "_total"),
                "From the counter " + standardName + ".",
                labels,
                value,
                requireNonNull(readings.get(port)).time());
    }

    private void add(Port port, String name, String help, Labels labels, Number value) {
        families.add(metric(port, name), help, labels, value);
    }

    private static String metric(Port port, String name) {
        return "infiniband_" + kind(port) + "_" + name;
    }

    private boolean isSilent(Port end) {
        return readingsOf(end).anyMatch(PortReading::isSilent);
    }

    private boolean isUnasked(Port end) {
        return !isSilent(end)
                && readingsOf(end).findAny().isPresent()
                && readingsOf(end).allMatch(reading -> reading.counters().isEmpty());
    }

    private Stream<PortReading> readingsOf(Port end) {
        return portsOf(end).flatMap(port -> reading(port).stream());
    }

    private Optional<PortReading> reading(Port port) {
        return Optional.ofNullable(readings.get(port)).map(Reading::port);
    }

    private static Stream<Port> portsOf(Port end) {
        return end.node().isSwitch() ? end.node().ports().stream().skip(1) : Stream.of(end);
    }

    private static String kind(Port port) {
        return port.node().isSwitch() ? "switch" : "hca";
    }

    private static String type(Port port) {
        return switch (port.node().kind()) {
            case SWITCH -> "SW";
            case ROUTER -> "RT";
            case ADAPTER, AGGREGATION_NODE -> "CA";
        };
    }

    private static String name(Port port) {
        Node node = port.node();
        return Text.harmless(node.alias().isEmpty() ? node.description().strip() : node.alias());
    }

    private static String name(PortCounter counter) {
        return switch (counter) {
            case SYMBOL_ERRORS -> "symbol_error";
            case LINK_ERROR_RECOVERIES -> "link_error_recovery";
            case LINK_DOWNED -> "link_downed";
            case RCV_ERRORS -> "receive_errors";
            case RCV_REMOTE_PHYSICAL_ERRORS -> "receive_remote_physical_errors";
            case RCV_SWITCH_RELAY_ERRORS -> "receive_switch_relay_errors";
            case XMIT_DISCARDS -> "transmit_discards";
            case XMIT_CONSTRAINT_ERRORS -> "transmit_constraint_errors";
            case RCV_CONSTRAINT_ERRORS -> "receive_constraint_errors";
            case LOCAL_LINK_INTEGRITY_ERRORS -> "local_link_integrity_errors";
            case EXCESSIVE_BUFFER_OVERRUNS -> "excessive_buffer_overrun_errors";
            case VL15_DROPPED -> "vl15_dropped";
            case XMIT_DATA_WORDS -> "transmit_data_bytes";
            case RCV_DATA_WORDS -> "receive_data_bytes";
            case XMIT_PACKETS -> "transmit_packets";
            case RCV_PACKETS -> "receive_packets";
            case XMIT_WAIT_TICKS -> "transmit_wait";
        };
    }
}
