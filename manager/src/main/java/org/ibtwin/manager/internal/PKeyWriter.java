package org.ibtwin.manager.internal;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.wire.internal.PKeyTable;
import org.ibtwin.wire.internal.Struct;

/** Writes the P_Key tables of end ports, and of the switch ports that check on their behalf. */
final class PKeyWriter {
    private static final int NAME_BITS = Partition.FULL_MEMBER_BIT - 1;

    private final Session session;
    private final Installer installer;
    private final Plan plan;
    private final List<Port> ports;

    PKeyWriter(Session session, Installer installer, Plan plan) {
        this.session = session;
        this.installer = installer;
        this.plan = plan;
        this.ports = Stream.concat(
                        plan.fabric().endPorts().stream(),
                        plan.fabric().ports().stream().filter(plan::guardsPeer))
                .toList();
    }

    /** Most ports already hold what they should, and the others must keep their keys in place. */
    void read() {
        session.requests().forEach(ports, port -> {
            blocks(port).forEach(block -> installer.learn(plan.survey().port(port), block, () -> {}));
        });
    }

    void write() {
        List<Port> cramped = ports.stream()
                .filter(port -> keys(port).size() > plan.pkeyCapacity(port))
                .toList();
        if (!cramped.isEmpty()) {
            session.problem(
                    new Notice("pkey-table-full", "left out the P_Keys that do not fit into " + Listing.of(cramped, 3))
                            .withItems(cramped));
        }
        session.requests().forEach(ports, this::write);
    }

    /**
     * Returns the new table. Queue pairs name their P_Key by its index, so a key that stays keeps its place, unless
     * that is index 0 and the first of the wanted keys is another.
     */
    static int[] arrange(int[] held, List<Integer> wanted) {
        int[] table = new int[held.length];
        if (wanted.isEmpty() || table.length == 0) {
            return table;
        }
        table[0] = wanted.getFirst();
        Map<Integer, Integer> unplaced = new LinkedHashMap<>();
        wanted.stream().skip(1).forEach(key -> unplaced.put(key & NAME_BITS, key));
        for (int index = 1; index < table.length; index++) {
            Integer key = unplaced.remove(held[index] & NAME_BITS);
            table[index] = key == null ? 0 : key;
        }
        Iterator<Integer> keys = unplaced.values().iterator();
        for (int index = 1; index < table.length && keys.hasNext(); index++) {
            if (table[index] == 0) {
                table[index] = keys.next();
            }
        }
        return table;
    }

    private void write(Port port) {
        DevicePort target = plan.survey().port(port);
        List<Block> blocks = blocks(port);
        int[] held = new int[plan.pkeyCapacity(port)];
        for (int first = 0; first < held.length; first += PKeyTable.ENTRIES) {
            Struct block = target.agent().held().get(blocks.get(first / PKeyTable.ENTRIES));
            if (block == null) {
                return; // The Get has failed, which brings another sweep.
            }
            for (int entry = 0; entry < entriesFrom(first, held); entry++) {
                held[first + entry] = block.get(PKeyTable.P_KEY.at(entry));
            }
        }
        int[] table = arrange(held, keys(port));
        for (int first = 0; first < table.length; first += PKeyTable.ENTRIES) {
            Struct block = Struct.zeros(entriesFrom(first, table) * Short.BYTES);
            for (int entry = 0; entry < entriesFrom(first, table); entry++) {
                block.set(PKeyTable.P_KEY.at(entry), table[first + entry]);
            }
            installer.write(target, blocks.get(first / PKeyTable.ENTRIES), block);
        }
    }

    private List<Integer> keys(Port port) {
        return plan.partitions().pkeyTable(plan.survey().port(port).isEndPort() ? port : port.peer());
    }

    private List<Block> blocks(Port port) {
        int number = port.node().isSwitch() ? port.number() : 0;
        return IntStream.range(0, Block.count(plan.pkeyCapacity(port), PKeyTable.ENTRIES))
                .mapToObj(block -> new Block(PKeyTable.ID, PKeyTable.modifier(number, block)))
                .toList();
    }

    private static int entriesFrom(int first, int[] table) {
        return Math.min(PKeyTable.ENTRIES, table.length - first);
    }
}
