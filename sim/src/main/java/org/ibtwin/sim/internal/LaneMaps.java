package org.ibtwin.sim.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The SL-to-VL maps of one node. A map is 16 lanes of 4 bits, that of service level 0 highest, as on the wire. */
final class LaneMaps {
    private static final long DEFAULT = 0x0123_4567_89AB_CDEFL;

    private final int portsWithZero;
    private long @Nullable [] maps;
    private int changedMaps;

    LaneMaps(int portCount) {
        this.portsWithZero = portCount + 1;
    }

    boolean isDefault() {
        return changedMaps == 0;
    }

    int lane(int inputPort, int outputPort, int serviceLevel) {
        return (int) (map(inputPort, outputPort) >>> (60 - 4 * serviceLevel)) & 0xF;
    }

    long map(int inputPort, int outputPort) {
        return maps == null ? DEFAULT : maps[inputPort * portsWithZero + outputPort];
    }

    void setMap(int inputPort, int outputPort, long map) {
        long old = map(inputPort, outputPort);
        if (map == old) {
            return;
        }
        if (maps == null) {
            maps = new long[portsWithZero * portsWithZero];
            Arrays.fill(maps, DEFAULT);
        }
        maps[inputPort * portsWithZero + outputPort] = map;
        changedMaps += (old == DEFAULT ? 1 : 0) - (map == DEFAULT ? 1 : 0);
    }
}
