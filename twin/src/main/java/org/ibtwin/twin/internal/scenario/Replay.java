package org.ibtwin.twin.internal.scenario;

import java.util.List;
import org.ibtwin.fabric.Port;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;

/** How a run went over time. Each list covers it without gaps, in steps that are shorter where more happens. */
public record Replay(List<Throughput> throughput, List<Frame> frames) {
    public Replay {
        throughput = List.copyOf(throughput);
        frames = List.copyOf(frames);
    }

    /** What each port did in some time. Any copy of the fabric will do, since ports keep their indexes. */
    public static final class Frame {
        private final long fromPs;
        private final long toPs;
        private final byte[] busyPercent;
        private final byte[] blockedPercent;

        Frame(long fromPs, long toPs, byte[] busyPercent, byte[] blockedPercent) {
            this.fromPs = fromPs;
            this.toPs = toPs;
            this.busyPercent = busyPercent;
            this.blockedPercent = blockedPercent;
        }

        public long fromPs() {
            return fromPs;
        }

        public long toPs() {
            return toPs;
        }

        public int busyPercent(Port port) {
            return busyPercent[port.index()];
        }

        /** Returns for how much of the time the port had packets to send and no credit. */
        public int blockedPercent(Port port) {
            return blockedPercent[port.index()];
        }
    }
}
