package org.ibtwin.manager.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.NodeDescription;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.VendorPortInfo;
import org.jspecify.annotations.Nullable;

/**
 * Walks the subnet by directed routes, with Gets alone.
 *
 * <p>Nodes are told apart by their GUIDs. A link to a switch that is already known counts only if probes from both its
 * ends agree, which exposes a second switch with the same GUID. Such a node, and whatever lies behind it alone, is left
 * out.
 */
final class Discovery {
    private final Session session;
    private final Map<Long, Device> devices = new LinkedHashMap<>();
    private final Map<DevicePort, ManagerInfo> managers = new LinkedHashMap<>();
    private final Doubts doubts = new Doubts();
    private @Nullable DevicePort home;

    private Discovery(Session session) {
        this.session = session;
    }

    /** Gives nothing if the manager's own port has no link. */
    static void run(Session session, Consumer<Optional<Survey>> done) {
        Discovery discovery = new Discovery(session);
        session.requests().send(Request.get(DirectedRoute.LOCAL, Block.NODE_INFO, discovery::startAt, _ -> {}));
        session.requests().then(discovery::confirmLinks);
        session.requests().then(() -> done.accept(discovery.survey()));
    }

    private void startAt(Struct nodeInfo) {
        if (isPlausible(nodeInfo, true)) {
            session.setPortGuid(nodeInfo.getLong(NodeInfo.PORT_GUID));
            Device device = add(nodeInfo, DirectedRoute.LOCAL);
            home = device.port(device.isSwitch() ? 0 : nodeInfo.get(NodeInfo.LOCAL_PORT));
            enter(home, nodeInfo, DirectedRoute.LOCAL);
        }
    }

    private void probe(DevicePort from) {
        if (from.route().hops() == DirectedRoute.MAX_HOPS) {
            doubts.add(Doubts.Kind.TOO_FAR, from);
            return;
        }
        DirectedRoute route = from.route().then(from.number);
        ask(from, Doubts.Kind.SILENT_PEER, route, Block.NODE_INFO, nodeInfo -> arrive(from, route, nodeInfo));
    }

    private void arrive(DevicePort from, DirectedRoute route, Struct nodeInfo) {
        if (!isPlausible(nodeInfo, false)) {
            doubts.add(Doubts.Kind.BAD_NODE_INFO, from);
            return;
        }
        Device known = devices.get(nodeInfo.getLong(NodeInfo.NODE_GUID));
        if (known == null && devices.size() == Lids.MAX_UNICAST) {
            doubts.add(Doubts.Kind.TOO_MANY, from);
            return;
        }
        Device device = known == null ? add(nodeInfo, route) : known;
        if (device.type() != nodeInfo.get(NodeInfo.NODE_TYPE)
                || device.portCount() != nodeInfo.get(NodeInfo.PORT_COUNT)) {
            doubts.add(Doubts.Kind.DUPLICATE_GUID, from);
            return;
        }
        DevicePort port = device.port(nodeInfo.get(NodeInfo.LOCAL_PORT));
        from.seen = port;
        if (!port.isReached()) {
            port.seen = from;
            enter(port, nodeInfo, route);
        }
    }

    private Device add(Struct nodeInfo, DirectedRoute route) {
        Device device = new Device(nodeInfo);
        devices.put(device.guid(), device);
        Block description = new Block(NodeDescription.ID, 0);
        ask(device.ports().getFirst(), Doubts.Kind.SILENT_PORT, route, description, text -> {
            device.description = NodeDescription.read(text);
        });
        return device;
    }

    /** Reads what is behind an agent that has been reached for the first time. */
    private void enter(DevicePort port, Struct nodeInfo, DirectedRoute route) {
        port.reach(new DevicePort.Agent(nodeInfo.getLong(NodeInfo.PORT_GUID), route, new LinkedHashMap<>()));
        if (port.device.isSwitch()) {
            ask(port.endPort(), Doubts.Kind.SILENT_PORT, route, Block.SWITCH_INFO, switchInfo -> {
                port.device.setSwitchInfo(switchInfo);
                read(port.endPort());
            });
        } else {
            read(port);
        }
    }

    private void read(DevicePort port) {
        ask(port, Doubts.Kind.SILENT_PORT, port.route(), Block.portInfo(port.number), info -> {
            port.setInfo(info);
            if (port.isEndPort() && !port.equals(home) && port.can(PortInfo.CAP_IS_SM)) {
                meetManager(port);
            }
            if (port.number == 0) {
                port.device.ports().stream().skip(1).forEach(this::read);
            } else if (port.state() != PortState.DOWN && port.seen == null) {
                probe(port);
            }
        });
    }

    private void meetManager(DevicePort port) {
        Consumer<ManagerInfo> met = manager -> managers.put(port, manager);
        Request question = Request.smInfo(port.route(), session.portGuid(), met, _ -> {});
        session.requests().send(question.orElse(() -> doubts.add(Doubts.Kind.SILENT_MANAGER, port, question)));
    }

    private void ask(DevicePort about, Doubts.Kind kind, DirectedRoute route, Block block, Consumer<Struct> onAnswer) {
        Request question = Request.get(route, block, onAnswer, _ -> {});
        session.requests().send(question.orElse(() -> doubts.add(kind, about, question)));
    }

    private void confirmLinks() {
        for (Device device : devices.values()) {
            for (DevicePort port : device.ports()) {
                DevicePort far = port.seen;
                if (far != null && port.peer == null && port.isRead() && far.isRead()) {
                    confirm(port, far);
                }
            }
        }
    }

    private void confirm(DevicePort port, DevicePort far) {
        boolean bothUp = port.state() != PortState.DOWN && far.state() != PortState.DOWN;
        if (bothUp && port.equals(far.seen) && !port.equals(far)) {
            port.peer = far;
            far.peer = port;
            if (Models.mayBeFdr10(port) && Models.mayBeFdr10(far)) {
                Block vendorInfo = new Block(VendorPortInfo.ID, port.number);
                Consumer<Struct> note = info -> port.isFdr10 = info.isSet(VendorPortInfo.SPEED_ACTIVE);
                session.requests().send(Request.get(port.route(), vendorInfo, note, _ -> {}));
            }
        } else if (!bothUp || far.seen != null) {
            doubts.add(Doubts.Kind.DUPLICATE_GUID, port);
        }
    }

    private Optional<Survey> survey() {
        if (home == null || !home.isRead() || (home.number != 0 && home.peer == null)) {
            return Optional.empty();
        }
        List<Device> usable = devices.values().stream()
                .filter(device -> device.isSwitch()
                        ? device.port(0).isRead()
                        : device.ports().stream().anyMatch(port -> port.peer != null))
                .toList();
        return Optional.of(new Survey(home, usable, managers, doubts));
    }

    private static boolean isPlausible(Struct nodeInfo, boolean isHome) {
        int type = nodeInfo.get(NodeInfo.NODE_TYPE);
        int ports = nodeInfo.get(NodeInfo.PORT_COUNT);
        int arrival = nodeInfo.get(NodeInfo.LOCAL_PORT);
        int firstPort = isHome && type == NodeInfo.TYPE_SWITCH ? 0 : 1;
        return type >= NodeInfo.TYPE_ADAPTER
                && type <= NodeInfo.TYPE_ROUTER
                && ports >= 1
                && ports <= Node.MAX_PORTS
                && arrival >= firstPort
                && arrival <= ports;
    }
}
