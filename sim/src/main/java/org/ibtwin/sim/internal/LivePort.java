package org.ibtwin.sim.internal;

import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.phy.Line;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.MadClient;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/** What can change about one port. Whatever few runs touch is made on first use. */
final class LivePort {
    /** Lifetimes and time-outs are this, times a power of two. */
    private static final long TIME_UNIT_PS = 4_096_000;

    private static final int LONGEST_LIFETIME = 19;
    private static final long DEFAULT_GID_PREFIX = 0xFE80L << 48;
    private static final int MTU_4096 = 5;

    final Port port;
    PortState state;
    int lid;
    int lmc;

    // What it had before it last lost its power.
    int formerLid;
    int formerLmc;

    boolean disabled;
    boolean hasManager;
    long timesDowned;

    /** Null while it is the one that the fabric was loaded with. */
    @Nullable
    LinkRate rate;

    @Nullable
    Line line;

    /** When the M_Key's protection ends, unless its owner is heard from first. */
    long leaseEndPs = MadClient.NEVER;

    private @Nullable Struct settings;
    private long @Nullable [] totalsAtReset;

    LivePort(Port port) {
        this.port = port;
        this.state = stateAtPowerOn();
    }

    /** A switch's port 0 has no link to wait for, and only an enhanced one waits for a manager. */
    PortState stateAtPowerOn() {
        if (port.number() != 0) {
            return PortState.DOWN;
        }
        return isBasePort0() ? PortState.ACTIVE : PortState.INIT;
    }

    void forgetSettings() {
        if (lid != Lids.NONE) {
            formerLid = lid;
            formerLmc = lmc;
        }
        lid = Lids.NONE;
        lmc = 0;
        disabled = false;
        leaseEndPs = MadClient.NEVER;
        settings = null;
    }

    boolean isEndPort() {
        return port.number() == 0 || !port.node().isSwitch();
    }

    boolean isBasePort0() {
        return port.number() == 0 && !port.node().hasEnhancedPort0();
    }

    boolean owns(int someLid) {
        return lid != Lids.NONE && someLid >> lmc == lid >> lmc;
    }

    /** Returns the fields of PortInfo that are merely kept. Zero lanes, widths or speeds stand for all there are. */
    Struct settings() {
        if (settings == null) {
            settings = Struct.zeros(PortInfo.BYTES)
                    .set(PortInfo.LINK_DOWN_DEFAULT_STATE, PortInfo.PHYSICAL_POLLING)
                    .set(PortInfo.NEIGHBOR_MTU, MTU_4096)
                    .set(PortInfo.MTU_CAP, MTU_4096)
                    .set(PortInfo.GID_PREFIX, isEndPort() ? DEFAULT_GID_PREFIX : 0)
                    .set(PortInfo.SUBNET_TIMEOUT, isEndPort() ? 18 : 0)
                    .set(PortInfo.HEAD_OF_QUEUE_LIFETIME, usualLifetime());
        }
        return settings;
    }

    /** Reads a setting whose default is zero. */
    int setting(Field field) {
        return settings == null ? 0 : settings.get(field);
    }

    long headOfQueueLifetimePs() {
        int exponent = settings == null ? usualLifetime() : settings.get(PortInfo.HEAD_OF_QUEUE_LIFETIME);
        return isEndPort() || exponent > LONGEST_LIFETIME ? Long.MAX_VALUE : TIME_UNIT_PS << exponent;
    }

    /** Returns the lifetime that OpenSM would set. */
    private int usualLifetime() {
        if (isEndPort()) {
            return 0;
        }
        return port.isLinked() && !port.link().joinsSwitches() ? 16 : 18;
    }

    long subnetTimeoutPs() {
        return TIME_UNIT_PS << settings().get(PortInfo.SUBNET_TIMEOUT);
    }

    long[] totalsAtReset() {
        if (totalsAtReset == null) {
            totalsAtReset = new long[PerformanceAgent.REGISTER_COUNT];
        }
        return totalsAtReset;
    }
}
