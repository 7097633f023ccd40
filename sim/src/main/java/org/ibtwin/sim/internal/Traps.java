package org.ibtwin.sim.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadClient;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.Trap;

/** The traps that agents have raised and no manager has repressed yet. A port has at most one of each number. */
final class Traps {
    /** The least time between two traps of one number from one port. An estimate. */
    private static final long LEAST_GAP_PS = 1_000_000_000;

    private record Key(int portIndex, int number) {}

    private static final class Slot {
        final LivePort port;
        Mad trap;
        long duePs;
        long notBeforePs;

        Slot(LivePort port, Mad trap) {
            this.port = port;
            this.trap = trap;
        }
    }

    /** A trap to send now. */
    record Due(Port from, Datagram datagram) {}

    private final Map<Key, Slot> slots = new HashMap<>();
    private final TreeSet<Slot> pending = new TreeSet<>((a, b) -> a.duePs != b.duePs
            ? Long.compare(a.duePs, b.duePs)
            : Long.compare(a.trap.transactionId(), b.trap.transactionId()));
    private int lastId;

    void linkStateChanged(LivePort port0) {
        raise(port0, Trap.LINK_STATE_CHANGED, Trap.TYPE_URGENT, notice -> notice.set(Trap.SWITCH_LID, port0.lid));
    }

    void linkIntegrity(LivePort port, int portNumber) {
        raise(
                port,
                Trap.LINK_INTEGRITY,
                Trap.TYPE_URGENT,
                notice -> notice.set(Trap.FAULTY_LID, port.lid).set(Trap.FAULTY_PORT, portNumber));
    }

    void capabilitiesChanged(LivePort port) {
        raise(
                port,
                Trap.CAPABILITIES_CHANGED,
                Trap.TYPE_INFORMATIONAL,
                notice -> notice.set(Trap.CHANGED_LID, port.lid)
                        .set(Trap.NEW_CAPABILITY_MASK, Identities.capabilities(port))
                        .set(Trap.NEW_CAPABILITY_MASK2, Identities.capabilities2(port.port.node())));
    }

    void badKey(LivePort port, Datagram offender) {
        Mad mad = offender.mad();
        raise(
                port,
                Trap.BAD_M_KEY,
                Trap.TYPE_SECURITY,
                notice -> notice.set(Trap.OFFENDER_LID, offender.sourceLid())
                        .set(Trap.OFFENDING_METHOD, mad.method())
                        .set(Trap.OFFENDING_ATTRIBUTE, mad.attribute())
                        .set(Trap.OFFENDING_MODIFIER, mad.modifier())
                        .set(Trap.OFFENDING_M_KEY, mad.mKey()));
    }

    void badTrafficKey(LivePort port, Violation packet) {
        boolean isSwitch = port.port.node().isSwitch();
        int number = packet.kind() == Violation.Kind.P_KEY ? Trap.BAD_P_KEY : Trap.BAD_Q_KEY;
        raise(port, isSwitch ? Trap.BAD_P_KEY_AT_SWITCH : number, Trap.TYPE_SECURITY, notice -> {
            notice.set(Trap.PACKET_SOURCE_LID, packet.sourceLid())
                    .set(Trap.PACKET_DESTINATION_LID, packet.destinationLid());
            if (isSwitch) {
                notice.set(Trap.SWITCH_DATA_VALID, Trap.LIDS_KEY_AND_LEVEL)
                        .set(Trap.SWITCH_PACKET_P_KEY, packet.key())
                        .set(Trap.SWITCH_PACKET_SERVICE_LEVEL, packet.serviceLevel())
                        .set(Trap.REFUSING_SWITCH_LID, port.lid)
                        .set(Trap.REFUSING_PORT, packet.port().number());
            } else {
                notice.set(Trap.PACKET_KEY, Integer.toUnsignedLong(packet.key()))
                        .set(Trap.PACKET_SERVICE_LEVEL, packet.serviceLevel());
            }
        });
    }

    /** A newer event takes the place of an older one, under a new id, so that a late repression does not end it. */
    private void raise(LivePort port, int number, int type, Consumer<Struct> details) {
        if (port.setting(PortInfo.SM_LID) == Lids.NONE) {
            return;
        }
        Mad trap = Mad.request(MadClass.LID_ROUTED, MadMethod.TRAP, Trap.ID, 0)
                .setTransactionId(Integer.toUnsignedLong(++lastId));
        details.accept(trap.data()
                .set(Trap.IS_GENERIC, true)
                .set(Trap.TYPE, type)
                .set(Trap.PRODUCER_TYPE, Identities.nodeType(port.port.node()))
                .set(Trap.NUMBER, number)
                .set(Trap.ISSUER_LID, port.lid));
        Slot slot = slots.computeIfAbsent(new Key(port.port.index(), number), _ -> new Slot(port, trap));
        pending.remove(slot);
        slot.trap = trap;
        slot.duePs = slot.notBeforePs;
        pending.add(slot);
    }

    /** Only the low half of a transaction id is compared, since a manager's driver may write over the rest. */
    void repress(LivePort port, Mad repression) {
        Slot slot = slots.get(new Key(port.port.index(), repression.data().get(Trap.NUMBER)));
        if (slot != null && (int) slot.trap.transactionId() == (int) repression.transactionId()) {
            pending.remove(slot);
        }
    }

    void forget(LivePort port) {
        pending.removeIf(slot -> slot.port.equals(port));
    }

    /** Returns when the next trap is due, which may be in the past. */
    long nextDuePs() {
        return pending.isEmpty() ? MadClient.NEVER : pending.first().duePs;
    }

    /** Takes the trap that is due first. It is due again after its port's subnet time-out. */
    Due take(long nowPs) {
        Slot slot = pending.removeFirst();
        slot.notBeforePs = nowPs + LEAST_GAP_PS;
        slot.duePs = nowPs + Math.max(LEAST_GAP_PS, slot.port.subnetTimeoutPs());
        pending.add(slot);
        return new Due(slot.port.port, Datagram.to(slot.port.setting(PortInfo.SM_LID), slot.trap));
    }
}
