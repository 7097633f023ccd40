package org.ibtwin.sim.internal;

import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadClient;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SmInfo;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/** The door of every node: tells whom a MAD is for, checks M_Keys and versions, and calls the agent of its class. */
final class Agents {
    private static final long SECOND_PS = 1_000_000_000_000L;
    private static final int PROTECTION_HIDES_KEY = 1;

    enum Addressee {
        AGENT,
        /** The client that sent the request that this answers. */
        REQUESTER,
        /** The client with the IsSM role. */
        MANAGER
    }

    private final Subnet subnet;
    private final SubnetAgent subnetAgent;

    Agents(Subnet subnet) {
        this.subnet = subnet;
        this.subnetAgent = new SubnetAgent(subnet);
    }

    static Addressee addressee(Mad mad) {
        if (mad.isResponse()) {
            return isRepression(mad) ? Addressee.AGENT : Addressee.REQUESTER;
        }
        boolean forManager = mad.isSmp()
                ? mad.method() == MadMethod.TRAP || mad.attribute() == SmInfo.ID
                : mad.managementClass() == MadClass.ADMINISTRATION;
        return forManager ? Addressee.MANAGER : Addressee.AGENT;
    }

    private static boolean isRepression(Mad mad) {
        return mad.isSmp() && mad.method() == MadMethod.TRAP_REPRESS;
    }

    /** Checks the M_Key. When a port's lease runs out its key can be read, so that a new manager can take over. */
    boolean admits(long nowPs, Port arrival, Datagram datagram) {
        Mad mad = datagram.mad();
        boolean isGet = mad.method() == MadMethod.GET;
        if (!mad.isSmp() || !(isGet || mad.method() == MadMethod.SET || isRepression(mad))) {
            return true;
        }
        LivePort port = subnet.endPort(arrival);
        if (nowPs >= port.leaseEndPs) {
            port.settings().set(PortInfo.M_KEY_PROTECTION, 0);
            port.leaseEndPs = MadClient.NEVER;
        }
        if (hasKey(port, mad)) {
            port.leaseEndPs = MadClient.NEVER;
            return true;
        }
        if (isGet && port.setting(PortInfo.M_KEY_PROTECTION) <= PROTECTION_HIDES_KEY) {
            return true;
        }
        noteViolation(nowPs, port, datagram);
        return false;
    }

    private static boolean hasKey(LivePort port, Mad mad) {
        long key = port.settings().getLong(PortInfo.M_KEY);
        return key == 0 || key == mad.mKey();
    }

    private void noteViolation(long nowPs, LivePort port, Datagram datagram) {
        Field violations = PortInfo.M_KEY_VIOLATIONS;
        port.settings().set(violations, Math.min(port.setting(violations) + 1L, violations.max()));
        int leaseSeconds = port.setting(PortInfo.M_KEY_LEASE_SECONDS);
        if (leaseSeconds != 0) {
            port.leaseEndPs = Math.min(port.leaseEndPs, nowPs + leaseSeconds * SECOND_PS);
        }
        subnet.traps().badKey(port, datagram);
    }

    /** Serves an admitted MAD. Returns the response, or null if its method has none. */
    @Nullable
    Mad serve(Port arrival, Mad request) {
        if (isRepression(request)) {
            subnet.traps().repress(subnet.endPort(arrival), request);
            return null;
        }
        if (request.method() == MadMethod.SEND || request.method() == MadMethod.TRAP) {
            return null;
        }
        Mad response = request.response(headerStatus(request));
        if (response.status() != MadStatus.OK) {
            return response;
        }
        Struct answer = response.data().fill(0);
        return response.setStatus(
                request.isSmp()
                        ? serveSmp(arrival, request, answer)
                        : PerformanceAgent.serve(subnet, arrival, request, answer));
    }

    private static int headerStatus(Mad mad) {
        if (!mad.isSmp() && mad.managementClass() != MadClass.PERFORMANCE) {
            return MadStatus.UNSUPPORTED_ATTRIBUTE; // As Linux answers for a class that nobody serves.
        }
        if (mad.baseVersion() != Mad.BASE_VERSION || mad.classVersion() != MadClass.version(mad.managementClass())) {
            return MadStatus.BAD_VERSION;
        }
        boolean known = mad.method() == MadMethod.GET || mad.method() == MadMethod.SET;
        return known ? MadStatus.OK : MadStatus.UNSUPPORTED_METHOD;
    }

    private int serveSmp(Port arrival, Mad request, Struct answer) {
        LivePort port = subnet.endPort(arrival);
        boolean hidesKey = request.attribute() == PortInfo.ID
                && port.setting(PortInfo.M_KEY_PROTECTION) != 0
                && !hasKey(port, request);
        Struct update = request.method() == MadMethod.SET ? request.data() : null;
        int status = subnetAgent.serve(request.attribute(), new Smp(arrival, request.modifier(), update, answer));
        if (hidesKey) {
            answer.set(PortInfo.M_KEY, 0);
        }
        return status;
    }
}
