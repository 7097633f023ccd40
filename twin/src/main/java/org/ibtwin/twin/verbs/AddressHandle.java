package org.ibtwin.twin.verbs;

import org.ibtwin.sim.internal.engine.Address;

/** A way from a local port to a LID: the path of a connection, or the address of a datagram. Immutable. */
public final class AddressHandle {
    private final DevicePort port;
    private final int destinationLid;
    private final int serviceLevel;

    AddressHandle(DevicePort port, int destinationLid, int serviceLevel) {
        this.port = port;
        this.destinationLid = destinationLid;
        this.serviceLevel = Ranges.require("a service level", serviceLevel, 0, 15);
    }

    /** Takes another service level than the one that the routes ask for. */
    public AddressHandle withServiceLevel(int level) {
        return new AddressHandle(port, destinationLid, level);
    }

    public DevicePort port() {
        return port;
    }

    public int destinationLid() {
        return destinationLid;
    }

    public int serviceLevel() {
        return serviceLevel;
    }

    Address toEngine(int pkeyIndex) {
        return new Address(port.port(), destinationLid, serviceLevel, pkeyIndex);
    }
}
