package org.ibtwin.routing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;

/** Tables for tests, made without any engine of the product. */
public final class SampleTables {
    private SampleTables() {}

    /** Routes each LID along a random tree of shortest paths, with no care for balance or credit loops. */
    public static ForwardingTables shortest(Fabric fabric, long seed) {
        Random random = new Random(seed);
        ForwardingTables.Builder tables = ForwardingTables.builder(fabric);
        for (Port port : fabric.endPorts()) {
            for (int lid = port.lid(); lid < port.lid() + port.lidCount(); lid++) {
                Queue<Port> exits = new ArrayDeque<>(List.of(port.node().isSwitch() ? port : port.peer()));
                BitSet seen = new BitSet();
                while (!exits.isEmpty()) {
                    Port exit = exits.remove();
                    Node node = exit.node();
                    if (node.isSwitch() && !seen.get(node.index())) {
                        seen.set(node.index());
                        tables.set(node.switchIndex(), lid, exit.number());
                        List<Port> ports = new ArrayList<>(node.linkedPorts());
                        Collections.shuffle(ports, random);
                        ports.forEach(next -> exits.add(next.peer()));
                    }
                }
            }
        }
        return tables.build();
    }

    /** Starts from the same entries, in a fabric that has the same switches. */
    public static ForwardingTables.Builder copy(ForwardingTables tables, Fabric fabric) {
        ForwardingTables.Builder copy = ForwardingTables.builder(fabric);
        fabric.switches().forEach(node -> copy.setTable(node.switchIndex(), tables.table(node.switchIndex())));
        return copy;
    }

    /** Overwrites entries at random, with every kind of wrong value. */
    public static ForwardingTables spoiled(ForwardingTables tables, int entries, long seed) {
        Random random = new Random(seed);
        List<Node> switches = tables.fabric().switches();
        ForwardingTables.Builder copy = copy(tables, tables.fabric());
        for (int i = 0; i < entries; i++) {
            Node node = switches.get(random.nextInt(switches.size()));
            List<Integer> values = new ArrayList<>(List.of(0, node.portCount(), 200, ForwardingTables.NO_ROUTE));
            node.linkedPorts().forEach(port -> values.add(port.number()));
            copy.set(node.switchIndex(), 1 + random.nextInt(copy.topLid()), values.get(random.nextInt(values.size())));
        }
        return copy.build();
    }
}
