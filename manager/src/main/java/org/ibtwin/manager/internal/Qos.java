package org.ibtwin.manager.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.wire.internal.SlToVlTable;

/**
 * Which lane each service level takes, and how lanes share a link. On a link with fewer lanes than the tables name,
 * lane numbers wrap around.
 *
 * @param endPorts for the ports of adapters and routers
 * @param switchPorts for the cabled ports of switches
 */
public record Qos(Tables endPorts, Tables switchPorts) {
    /** The lane that stands for discarding a service level. */
    public static final int DISCARD = 15;

    /** OpenSM's template: service level n takes lane n, and all lanes have the same weight. */
    public static final Qos DEFAULT = new Qos(Tables.DEFAULT, Tables.DEFAULT);

    /** One entry of an arbitration table: a lane may send this many credits of 64 bytes in its turn. */
    public record Share(int lane, int weight) {
        public Share {
            ManagerOptions.requireRange("a lane in an arbitration table", lane, 0, DISCARD - 1);
            ManagerOptions.requireRange("a weight in an arbitration table", weight, 0, 255);
        }
    }

    /**
     * The tables of one port. A port with less room gets the first entries.
     *
     * @param lanes that of each of the 16 service levels
     * @param highLimit how many times 4 KiB the high table may send before the low one gets a turn; 255 is no limit
     */
    public record Tables(List<Integer> lanes, List<Share> high, List<Share> low, int highLimit) {
        public static final Tables DEFAULT = new Tables(
                List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 7),
                IntStream.range(0, 15)
                        .mapToObj(lane -> new Share(lane, lane == 0 ? 4 : 0))
                        .toList(),
                IntStream.range(0, 15)
                        .mapToObj(lane -> new Share(lane, lane == 0 ? 0 : 4))
                        .toList(),
                0);

        public Tables {
            lanes = List.copyOf(lanes);
            high = List.copyOf(high);
            low = List.copyOf(low);
            if (lanes.size() != SlToVlTable.ENTRIES) {
                throw new InputException("an SL-to-VL table has 16 entries, not " + lanes.size());
            }
            lanes.forEach(lane -> ManagerOptions.requireRange("a lane in an SL-to-VL table", lane, 0, DISCARD));
            ManagerOptions.requireRange("the length of an arbitration table", Math.max(high.size(), low.size()), 0, 64);
            ManagerOptions.requireRange("the limit of the high table", highLimit, 0, 255);
        }
    }
}
