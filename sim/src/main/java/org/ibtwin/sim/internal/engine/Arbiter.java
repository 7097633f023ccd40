package org.ibtwin.sim.internal.engine;

import java.util.List;
import org.ibtwin.sim.internal.Arbitration;

/**
 * Picks a port's next lane by its arbitration tables. What a packet takes beyond its entry's weight is taken from that
 * entry's next turn, so the shares follow the weights whatever the sizes of the packets.
 */
final class Arbiter {
    private static final int BLOCKS_PER_LIMIT = 4096 / LinkEnd.BLOCK_BYTES;

    final Arbitration tables;

    private final Table high;
    private final Table low;
    private long highBlocks;

    Arbiter(Arbitration tables) {
        this.tables = tables;
        this.high = new Table(tables.high());
        this.low = new Table(tables.low());
    }

    /** Tells whether a lane has an entry. No other would ever be served. */
    boolean serves(int lane) {
        return ((high.lanes | low.lanes) >>> lane & 1) != 0;
    }

    /** Chooses among a mask of lanes that have a packet and credit for it, and charges the one chosen. */
    int choose(int readyLanes, LinkPort port) {
        boolean highHasHadEnough =
                tables.highLimit() != Arbitration.NO_LIMIT && highBlocks > (long) tables.highLimit() * BLOCKS_PER_LIMIT;
        if ((readyLanes & low.lanes) != 0 && (highHasHadEnough || (readyLanes & high.lanes) == 0)) {
            highBlocks = 0;
            return low.choose(readyLanes, port);
        }
        if ((readyLanes & high.lanes) == 0) {
            return readyLanes != 0 && port instanceof AdapterPort
                    ? Integer.numberOfTrailingZeros(readyLanes) // It drops what it has for a lane with no weight.
                    : LinkPort.NO_LANE;
        }
        int lane = high.choose(readyLanes, port);
        highBlocks += LinkEnd.blocks(port.nextWireBytes(lane));
        return lane;
    }

    private static final class Table {
        private final List<Arbitration.Entry> entries;
        private final int[] blocksLeft;
        private final int lanes;
        private int turn;

        Table(List<Arbitration.Entry> entries) {
            this.entries = entries;
            this.blocksLeft = new int[entries.size()];
            this.lanes = entries.stream().mapToInt(entry -> 1 << entry.lane()).reduce(0, (a, b) -> a | b);
        }

        int choose(int readyLanes, LinkPort port) {
            while (blocksLeft[turn] <= 0 || (readyLanes >>> entries.get(turn).lane() & 1) == 0) {
                turn = (turn + 1) % entries.size();
                blocksLeft[turn] =
                        Math.min(0, blocksLeft[turn]) + entries.get(turn).weight();
            }
            int lane = entries.get(turn).lane();
            blocksLeft[turn] -= LinkEnd.blocks(port.nextWireBytes(lane));
            return lane;
        }
    }
}
