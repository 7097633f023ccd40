package org.ibtwin.manager.internal;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/** A port of a {@link Device}. An end port, which is port 0 of a switch or any port of another node, has an agent. */
final class DevicePort {
    final Device device;
    final int number;

    /** Where a probe out of this port arrived. */
    @Nullable
    DevicePort seen;

    /** The far end, if the link is fit for use. */
    @Nullable
    DevicePort peer;

    boolean isFdr10;
    private @Nullable Struct info;
    private @Nullable Agent agent;

    /**
     * What answers the SMPs for an end port, and for all other ports of its switch.
     *
     * @param held the table blocks whose contents are known, since they were read or written
     */
    record Agent(long portGuid, DirectedRoute route, Map<Block, Struct> held) {}

    DevicePort(Device device, int number) {
        this.device = device;
        this.number = number;
    }

    DevicePort endPort() {
        return device.isSwitch() ? device.port(0) : this;
    }

    boolean isEndPort() {
        return number == 0 || !device.isSwitch();
    }

    boolean isReached() {
        return endPort().agent != null;
    }

    void reach(Agent agent) {
        endPort().agent = agent;
    }

    Agent agent() {
        return requireNonNull(endPort().agent);
    }

    DirectedRoute route() {
        return agent().route();
    }

    boolean isRead() {
        return info != null;
    }

    Struct info() {
        return requireNonNull(info);
    }

    void setInfo(Struct answer) {
        info = answer.copy();
    }

    /** A port that could not be read counts as Down. */
    PortState state() {
        return info == null ? PortState.DOWN : PortState.of(info.get(PortInfo.STATE));
    }

    boolean can(int capability) {
        return (endPort().info().get(PortInfo.CAPABILITY_MASK) & capability) != 0;
    }

    @Override
    public String toString() {
        return number == 0 ? device.toString() : "port " + number + " of " + device;
    }
}
