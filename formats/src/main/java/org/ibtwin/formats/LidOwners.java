package org.ibtwin.formats;

import java.util.Arrays;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/** The end port behind each LID of a fabric. Where several claim one, the first has it. */
final class LidOwners {
    private final @Nullable Port[] byLid = new Port[Lids.MAX_UNICAST + 1];

    LidOwners(Fabric fabric) {
        for (Port port : fabric.endPorts().reversed()) {
            if (Lids.isValid(port.lid(), port.lmc())) {
                Arrays.fill(byLid, port.lid(), port.lid() + port.lidCount(), port);
            }
        }
    }

    @Nullable
    Port of(int lid) {
        return byLid[lid];
    }
}
