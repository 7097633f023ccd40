package org.ibtwin.twin.verbs;

import java.util.List;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;

/** A cabled port of a {@link Device}. It answers as things stand now, like {@code ibv_query_port}. */
public final class DevicePort {
    final Device device;
    final Memberships memberships = new Memberships(this);

    private final Port port;
    private final Subnet subnet;
    private boolean wasActive;

    DevicePort(Device device, Port port) {
        this.device = device;
        this.port = port;
        this.subnet = device.cluster.testbed.subnet();
        this.wasActive = isActive();
    }

    public int number() {
        return port.number();
    }

    /** Returns the first LID, or 0 while the port has none. */
    public int lid() {
        return subnet.lid(port);
    }

    /** The port has two to the power of this many LIDs, and the fabric may route each by another way. */
    public int lmc() {
        return subnet.lmc(port);
    }

    public boolean isActive() {
        return subnet.state(port) == PortState.ACTIVE;
    }

    /** Returns the P_Key table. The top bit of a key says that the port is a full member. */
    public List<Integer> partitionKeys() {
        return pkeys().toList();
    }

    /** Returns how many packets the port has dropped for their P_Key. The counter stops at 65,535. */
    public int pkeyViolations() {
        return read(PortInfo.P_KEY_VIOLATIONS);
    }

    /** Returns how many datagrams the port has dropped for their Q_Key. The counter stops at 65,535. */
    public int qkeyViolations() {
        return read(PortInfo.Q_KEY_VIOLATIONS);
    }

    /** Returns the way from here to another port. */
    public AddressHandle addressOf(DevicePort destination) {
        return addressOf(destination.lid());
    }

    /** Returns the way from here to a LID, on the service level that the routes ask for. */
    public AddressHandle addressOf(int lid) {
        Ranges.require("a port's LID", lid, 1, Lids.MAX_UNICAST);
        return new AddressHandle(
                this, lid, device.cluster.routes.serviceLevels().of(port, lid));
    }

    @Override
    public String toString() {
        return port.toString();
    }

    Port port() {
        return port;
    }

    Gid gid() {
        return new Gid(subnet.read(port, PortInfo.ID, port.number()).getLong(PortInfo.GID_PREFIX), subnet.guid(port));
    }

    int partitionKeyAt(int index) {
        return pkeys().at(index);
    }

    /** Returns where the table has the port's best key for a partition. */
    int indexOf(int partition) {
        int key = pkeys().keyFor(partition);
        if (key == PKeys.INVALID) {
            throw new VerbsException(this + " is no member of the partition " + Partition.formatPkey(partition));
        }
        return partitionKeys().indexOf(key);
    }

    void noticeState() {
        if (wasActive != isActive()) {
            wasActive = !wasActive;
            AsyncEvent.Kind kind = wasActive ? AsyncEvent.Kind.PORT_ACTIVE : AsyncEvent.Kind.PORT_ERROR;
            long nowPs = device.cluster.testbed.nowPs();
            device.cluster.clock.tell(nowPs, () -> device.tell(AsyncEvent.of(nowPs, kind, this)));
        }
    }

    private PKeys pkeys() {
        return subnet.trafficTables().pkeys(port);
    }

    private int read(Field field) {
        return subnet.read(port, PortInfo.ID, port.number()).get(field);
    }
}
