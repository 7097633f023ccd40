package org.ibtwin.manager.internal;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.wire.internal.Struct;
import org.ibtwin.wire.internal.SwitchInfo;
import org.ibtwin.wire.internal.UnicastTable;

/** Reads and writes the linear forwarding tables. */
final class UnicastWriter {
    private final Requests requests;
    private final Installer installer;
    private final Survey survey;

    UnicastWriter(Requests requests, Installer installer, Survey survey) {
        this.requests = requests;
        this.installer = installer;
        this.survey = survey;
    }

    /** Returns what a switch is known to forward, indexed by LID. */
    static byte[] heldTable(Device device) {
        int blocks = blocksUpTo(device.switchInfo().get(SwitchInfo.LINEAR_FDB_TOP));
        Struct table = Struct.zeros(blocks * UnicastTable.ENTRIES).fill(ForwardingTables.NO_ROUTE);
        for (int number = 0; number < blocks; number++) {
            Struct block = device.port(0).agent().held().get(new Block(UnicastTable.ID, number));
            if (block != null) {
                table.slice(number * UnicastTable.ENTRIES, UnicastTable.ENTRIES).put(block);
            }
        }
        return table.toBytes();
    }

    /** Returns the highest LID that all switches have room for. */
    int capacity() {
        return survey.fabric().switches().stream()
                .mapToInt(node -> survey.device(node).switchInfo().get(SwitchInfo.LINEAR_FDB_CAP) - 1)
                .reduce(Lids.MAX_UNICAST, Math::min);
    }

    /** Reads the blocks that are in use but unknown. A switch that has never been configured uses none. */
    void read(int topLid) {
        forEachBlock(topLid, (node, block) -> {
            Device device = survey.device(node);
            int top = device.switchInfo().get(SwitchInfo.LINEAR_FDB_TOP);
            if (top > 0 && block.modifier() < blocksUpTo(top)) {
                installer.learn(device.port(0), block, () -> {});
            }
        });
    }

    void write(ForwardingTables tables) {
        int blocks = blocksUpTo(tables.topLid());
        for (Node node : tables.fabric().switches()) {
            // A switch need not keep what lies above its top LID.
            survey.port(node.port(0))
                    .agent()
                    .held()
                    .keySet()
                    .removeIf(block -> block.attribute() == UnicastTable.ID && block.modifier() >= blocks);
        }
        forEachBlock(tables.topLid(), (node, block) -> {
            byte[] ports = new byte[UnicastTable.ENTRIES];
            for (int entry = 0; entry < ports.length; entry++) {
                ports[entry] = (byte) tables.port(node.switchIndex(), block.modifier() * ports.length + entry);
            }
            installer.write(survey.port(node.port(0)), block, Struct.over(ports));
        });
    }

    /** Goes round the switches for each block, since an agent has room for few SMPs at once. */
    private void forEachBlock(int topLid, BiConsumer<Node, Block> action) {
        List<Block> blocks = IntStream.range(0, blocksUpTo(topLid))
                .mapToObj(number -> new Block(UnicastTable.ID, number))
                .toList();
        requests.forEach(blocks, block -> survey.fabric().switches().forEach(node -> action.accept(node, block)));
    }

    private static int blocksUpTo(int lid) {
        return Block.count(lid + 1, UnicastTable.ENTRIES);
    }
}
