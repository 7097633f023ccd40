package org.ibtwin.fabric;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * A fabric in which every end port has valid LIDs of its own.
 *
 * @param fabric has the node and port indexes of the one that it was made from
 * @param assigned the ports of {@code fabric} whose LID was missing, invalid or taken, and is new
 */
public record LidAssignment(Fabric fabric, List<Port> assigned) {
    public LidAssignment {
        assigned = List.copyOf(assigned);
    }

    /** Keeps each valid LID, for its first owner, and gives the other ports the lowest free ones. */
    public static LidAssignment complete(Fabric fabric) {
        return assign(fabric, Port::lmc);
    }

    /** As {@link #complete(Fabric)}, with 2^lmc LIDs for each port but those of switches, which get one. */
    public static LidAssignment complete(Fabric fabric, int lmc) {
        if (lmc < 0 || lmc > Lids.MAX_LMC) {
            throw new InputException("the LMC is 0 to " + Lids.MAX_LMC + ", not " + lmc);
        }
        return assign(fabric, port -> port.node().isSwitch() ? 0 : lmc);
    }

    private static LidAssignment assign(Fabric fabric, ToIntFunction<Port> lmcOf) {
        BitSet taken = new BitSet();
        List<Port> needy = new ArrayList<>();
        List<Port> endPorts = fabric.endPorts();
        for (Port port : endPorts) {
            int lmc = lmcOf.applyAsInt(port);
            if (!Lids.isValid(port.lid(), lmc) || !claim(taken, port.lid(), 1 << lmc)) {
                needy.add(port);
            }
        }
        if (needy.isEmpty() && endPorts.stream().allMatch(port -> port.lmc() == lmcOf.applyAsInt(port))) {
            return new LidAssignment(fabric, List.of());
        }

        int[] lids = new int[fabric.ports().size()];
        int[] lmcs = new int[lids.length];
        for (Port port : fabric.ports()) {
            lids[port.index()] = port.lid();
            lmcs[port.index()] = port.lmc();
        }
        endPorts.forEach(port -> lmcs[port.index()] = lmcOf.applyAsInt(port));
        // Large blocks go first, since single LIDs would break up the aligned gaps that they need.
        needy.sort((a, b) -> Integer.compare(lmcs[b.index()], lmcs[a.index()]));
        int[] nextByLmc = new int[Lids.MAX_LMC + 1];
        for (Port port : needy) {
            int lmc = lmcOf.applyAsInt(port);
            nextByLmc[lmc] = claimNext(taken, nextByLmc[lmc], 1 << lmc, port);
            lids[port.index()] = nextByLmc[lmc];
        }
        Fabric addressed = fabric.withAddresses(lids, lmcs);
        return new LidAssignment(
                addressed,
                needy.stream().map(port -> addressed.ports().get(port.index())).toList());
    }

    private static int claimNext(BitSet taken, int after, int count, Port port) {
        for (int lid = after + count; lid <= Lids.MAX_UNICAST; lid += count) {
            if (claim(taken, lid, count)) {
                return lid;
            }
        }
        throw new InputException("no LID is left for " + port + ": a subnet has " + Lids.MAX_UNICAST
                + "; lower the LMC, or split the fabric");
    }

    private static boolean claim(BitSet taken, int lid, int count) {
        int nextTaken = taken.nextSetBit(lid);
        boolean free = nextTaken < 0 || nextTaken >= lid + count;
        if (free) {
            taken.set(lid, lid + count);
        }
        return free;
    }
}
