package org.ibtwin.routing.trace;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.tables.EndPorts;

/**
 * The way of one packet through the tables.
 *
 * @param hops the links crossed, those of hosts included. In a loop, the last one leads back to an earlier switch.
 */
public record Trace(Port source, int lid, List<Hop> hops, Outcome outcome) {
    public Trace {
        hops = List.copyOf(hops);
    }

    /** Follows a packet from an end port to a LID. Any port of a switch stands for the switch itself. */
    public static Trace of(Routes routes, Port source, int lid) {
        if (lid <= Lids.NONE || lid > Lids.MAX_UNICAST) {
            throw new InputException("LID " + lid + " is no unicast address; those are 1 to " + Lids.MAX_UNICAST);
        }
        Port start = source.node().isSwitch() ? source.node().port(0) : source;
        List<Hop> hops = new ArrayList<>();
        Outcome outcome = owns(start, lid) ? Outcome.DELIVERED : walk(routes, start, lid, hops);
        return new Trace(start, lid, hops, outcome);
    }

    /** Returns the node at which the way ends. */
    public Node lastNode() {
        return hops.isEmpty() ? source.node() : hops.getLast().in().node();
    }

    private static Outcome walk(Routes routes, Port start, int lid, List<Hop> hops) {
        Port at = start;
        int lane = routes.serviceLevels().of(start, lid);
        if (!start.node().isSwitch()) {
            if (!start.isLinked()) {
                return Outcome.DEAD_PORT;
            }
            hops.add(new Hop(start, lane));
            at = start.peer();
        }
        BitSet crossed = new BitSet();
        while (at.node().isSwitch()) {
            Node node = at.node();
            if (crossed.get(node.switchIndex())) {
                return Outcome.LOOP;
            }
            crossed.set(node.switchIndex());
            int entry = routes.tables().port(node.switchIndex(), lid);
            if (entry == 0) {
                break;
            }
            if (!node.hasPort(entry)) {
                return entry == ForwardingTables.NO_ROUTE ? Outcome.NO_ENTRY : Outcome.NO_SUCH_PORT;
            }
            Port out = node.port(entry);
            if (!out.isLinked()) {
                return Outcome.DEAD_PORT;
            }
            hops.add(new Hop(out, lane));
            at = out.peer();
        }
        return owns(at, lid) ? Outcome.DELIVERED : Outcome.MISDELIVERED;
    }

    private static boolean owns(Port port, int lid) {
        return EndPorts.hasValidLid(port) && lid >= port.lid() && lid < port.lid() + port.lidCount();
    }
}
