package org.ibtwin.formats.internal.observed;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.internal.AggregationNodes;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.Rates;
import org.jspecify.annotations.Nullable;

/** The nodes and cables that ibdiagnet's tables have given so far. A lost row costs only what no other row tells. */
final class Wiring {
    private static final int MAX_ADAPTER_PORTS = 2;

    static final class Device {
        final long guid;
        final TreeMap<Integer, Socket> sockets = new TreeMap<>();
        GuidOrigin origin = GuidOrigin.NODE;

        /** Null while no row has described the node. */
        @Nullable
        NodeKind kind;

        String description = "";
        int portCount;
        long systemImageGuid;
        int vendorId;
        int deviceId;
        boolean hasEnhancedPort0;

        Device(long guid) {
            this.guid = guid;
        }

        Socket port(int number) {
            LineCursor.require(number <= Node.MAX_PORTS);
            return sockets.computeIfAbsent(number, _ -> new Socket(this, number));
        }

        int highestPort() {
            return Math.max(Math.max(1, portCount), sockets.isEmpty() ? 0 : sockets.lastKey());
        }
    }

    static final class Socket {
        final Device device;
        final int number;
        long guid;
        int lid;
        int lmc;
        String label = "";
        Optional<LinkRate> rate = Optional.empty();

        @Nullable
        Socket peer;

        Socket(Device device, int number) {
            this.device = device;
            this.number = number;
        }

        @Override
        public String toString() {
            return Guids.format(device.guid) + ":" + number;
        }
    }

    private final Session session;
    private final Map<Long, Device> devices = new LinkedHashMap<>();

    Wiring(Session session) {
        this.session = session;
    }

    Device device(long guid) {
        if (devices.size() > Limits.MAX_NODES) {
            throw session.input.error("the file has more than the limit of " + Limits.MAX_NODES + " nodes");
        }
        return devices.computeIfAbsent(guid, Device::new);
    }

    /** Returns false, and does nothing, if a port is taken or can hold no cable. */
    boolean connect(Socket a, Socket b) {
        boolean isFree = a.peer == null && b.peer == null && !a.equals(b) && a.number > 0 && b.number > 0;
        if (isFree) {
            a.peer = b;
            b.peer = a;
        }
        return b.equals(a.peer);
    }

    /** Gives nothing if there is no cable, as in a file that was cut off early. */
    Optional<Fabric> build() {
        List<Socket> cabled = devices.values().stream()
                .flatMap(device -> device.sockets.values().stream())
                .filter(socket -> socket.peer != null)
                .toList();
        if (cabled.isEmpty()) {
            return Optional.empty();
        }
        FabricBuilder fabric = Fabric.builder();
        Map<Device, NodeBuilder> nodes = new HashMap<>();
        devices.values().stream()
                .filter(device ->
                        device.kind != null || device.sockets.values().stream().anyMatch(socket -> socket.peer != null))
                .forEach(device -> nodes.put(device, add(device, fabric)));
        LinkRate usual = Rates.commonest(cabled.stream().flatMap(socket -> socket.rate.stream()));
        for (Socket near : cabled) {
            Socket far = Objects.requireNonNull(near.peer);
            NodeBuilder node = Objects.requireNonNull(nodes.get(near.device));
            if (!node.isLinked(near.number)) {
                LinkRate rate = near.rate.or(() -> far.rate).orElseGet(() -> assume(usual, near));
                fabric.connect(node, near.number, Objects.requireNonNull(nodes.get(far.device)), far.number, rate);
            }
        }
        return Optional.of(fabric.build());
    }

    private NodeBuilder add(Device device, FabricBuilder fabric) {
        NodeKind kind = kindOf(device);
        NodeBuilder node = fabric.addNode(kind, device.guid, device.description, device.highestPort())
                .guidOrigin(device.origin)
                .systemImageGuid(device.systemImageGuid)
                .device(device.vendorId, device.deviceId)
                .enhancedPort0(device.hasEnhancedPort0);
        String alias = session.names.nameOf(device.guid);
        for (Socket socket :
                device.sockets.tailMap(kind == NodeKind.SWITCH ? 0 : 1).values()) {
            node.label(socket.number, socket.label);
            if (kind != NodeKind.SWITCH || socket.number == 0) {
                node.lid(socket.number, socket.lid, socket.lmc);
                if (socket.guid != 0) {
                    node.portGuid(socket.number, socket.guid);
                }
                alias = alias.isEmpty() ? session.names.nameOf(socket.guid) : alias;
            }
        }
        return node.alias(alias);
    }

    private NodeKind kindOf(Device device) {
        if (device.kind == null) {
            note("missing-node", "some nodes show up only in other rows than their own", Guids.format(device.guid));
            boolean isSwitch = device.sockets.containsKey(0) || device.highestPort() > MAX_ADAPTER_PORTS;
            return isSwitch ? NodeKind.SWITCH : NodeKind.ADAPTER;
        }
        boolean aggregates = device.kind == NodeKind.ADAPTER
                && AggregationNodes.isOne(device.description, device.vendorId, device.deviceId);
        return aggregates ? NodeKind.AGGREGATION_NODE : device.kind;
    }

    private LinkRate assume(LinkRate usual, Socket socket) {
        note("assumed-rate", "assumed " + usual + " for cables with no known rate", socket.toString());
        return usual;
    }

    private void note(String code, String problem, String thisCase) {
        session.input.notices().add(code, session.input.name(), problem, thisCase);
    }
}
