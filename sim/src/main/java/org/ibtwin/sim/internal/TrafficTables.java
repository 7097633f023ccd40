package org.ibtwin.sim.internal;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.MulticastTable;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.VlArbitrationTable;
import org.jspecify.annotations.Nullable;

/** Those of a {@link Subnet}'s tables that only traffic obeys. Any thread may read them while none changes the subnet. */
public final class TrafficTables {
    private final Subnet subnet;

    TrafficTables(Subnet subnet) {
        this.subnet = subnet;
    }

    public PKeys pkeys(Port port) {
        LiveNode node = subnet.live(port.node());
        int[] keys = {};
        for (int block = 0; block < TableAgent.PARTITION_CAPACITY / PKeyTable.ENTRIES; block++) {
            Struct kept = node.kept(PKeyTable.ID, PKeyTable.modifier(port.number(), block));
            for (int entry = 0; kept != null && entry < PKeyTable.ENTRIES; entry++) {
                int key = kept.get(PKeyTable.P_KEY.at(entry));
                if (key != PKeys.INVALID) {
                    keys = Arrays.copyOf(keys, block * PKeyTable.ENTRIES + entry + 1);
                    keys[keys.length - 1] = key;
                }
            }
            if (kept == null && block == 0) {
                keys = new int[] {PKeyTable.DEFAULT_KEY};
            }
        }
        return keys.length == 1 && keys[0] == PKeyTable.DEFAULT_KEY ? PKeys.DEFAULT : new PKeys(keys);
    }

    /** Returns the keys that a switch port holds incoming packets to, if it does. */
    public @Nullable PKeys inboundFilter(Port port) {
        return subnet.live(port).setting(PortInfo.PARTITION_ENFORCEMENT_INBOUND) == 0 ? null : pkeys(port);
    }

    public @Nullable PKeys outboundFilter(Port port) {
        return subnet.live(port).setting(PortInfo.PARTITION_ENFORCEMENT_OUTBOUND) == 0 ? null : pkeys(port);
    }

    /** Returns null while no manager has set a table, and the lanes simply take turns. */
    public @Nullable Arbitration arbitration(Port port) {
        LiveNode node = subnet.live(port.node());
        if (node.kept(VlArbitrationTable.ID, VlArbitrationTable.modifier(VlArbitrationTable.LOW_BLOCK, port.number()))
                        == null
                && node.kept(
                                VlArbitrationTable.ID,
                                VlArbitrationTable.modifier(VlArbitrationTable.HIGH_BLOCK, port.number()))
                        == null) {
            return null;
        }
        return new Arbitration(
                entries(port, VlArbitrationTable.HIGH_BLOCK),
                entries(port, VlArbitrationTable.LOW_BLOCK),
                subnet.live(port).setting(PortInfo.VL_HIGH_LIMIT));
    }

    /** Tells whether a switch copies the packets of a multicast LID to one of its ports. */
    public boolean forwardsMulticast(Port port, int lid) {
        int index = lid - MulticastTable.FIRST_LID;
        int modifier = MulticastTable.modifier(
                port.number() / MulticastTable.PORTS_PER_POSITION, index / MulticastTable.ENTRIES);
        Struct block = subnet.live(port.node()).kept(MulticastTable.ID, modifier);
        int mask = block == null ? 0 : block.get(MulticastTable.PORT_MASK.at(index % MulticastTable.ENTRIES));
        return (mask >>> (port.number() % MulticastTable.PORTS_PER_POSITION) & 1) != 0;
    }

    /** Counts a violation at an adapter, and tells the manager of any. A switch's counter is a performance counter. */
    public void report(Violation violation) {
        LivePort live = subnet.endPort(violation.port());
        if (!violation.port().node().isSwitch()) {
            Field count =
                    violation.kind() == Violation.Kind.P_KEY ? PortInfo.P_KEY_VIOLATIONS : PortInfo.Q_KEY_VIOLATIONS;
            live.settings().set(count, Math.min(live.setting(count) + 1L, count.max()));
        }
        subnet.traps().badTrafficKey(live, violation);
    }

    private List<Arbitration.Entry> entries(Port port, int block) {
        Struct table = subnet.read(port, VlArbitrationTable.ID, VlArbitrationTable.modifier(block, port.number()));
        return IntStream.range(0, TableAgent.ARBITRATION_CAPACITY)
                .mapToObj(entry -> new Arbitration.Entry(
                        table.get(VlArbitrationTable.lane(entry)), table.get(VlArbitrationTable.weight(entry))))
                .filter(entry -> entry.weight() > 0)
                .toList();
    }
}
