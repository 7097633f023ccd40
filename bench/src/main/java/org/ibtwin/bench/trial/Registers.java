package org.ibtwin.bench.trial;

import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.RCV_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_PACKETS;
import static org.ibtwin.fabric.PortCounter.RCV_REMOTE_PHYSICAL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.XMIT_PACKETS;
import static org.ibtwin.fabric.PortCounter.XMIT_WAIT_TICKS;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.twin.internal.scenario.Testbed;

/** The counters of all ports as the hardware would hold them: what years left in them, and what the twin adds. */
final class Registers {
    /** A short sample of packets stands for minutes of traffic in these. */
    private static final Set<PortCounter> OF_TRAFFIC = Set.of(
            XMIT_DATA_WORDS,
            RCV_DATA_WORDS,
            XMIT_PACKETS,
            RCV_PACKETS,
            XMIT_WAIT_TICKS,
            RCV_ERRORS,
            RCV_REMOTE_PHYSICAL_ERRORS);

    private final Map<PortCounter, long[]> values = new EnumMap<>(PortCounter.class);
    private final Map<PortCounter, long[]> taken = new EnumMap<>(PortCounter.class);

    Registers(Fabric fabric) {
        for (PortCounter counter : PortCounter.values()) {
            values.put(counter, new long[fabric.ports().size()]);
            taken.put(counter, new long[fabric.ports().size()]);
        }
    }

    /** From EDR on, devices keep PortXmitWait in 64 bits, as all do the data. */
    static boolean hasWideWait(Port port) {
        return port.isLinked() && port.link().rate().speed().compareTo(LinkSpeed.EDR) >= 0;
    }

    long get(Port port, PortCounter counter) {
        long value = of(values, counter)[port.index()];
        boolean isWide = Counters.limit(counter) > 0xFFFF && (counter != XMIT_WAIT_TICKS || hasWideWait(port));
        return isWide ? value : Math.min(value, Counters.limit(counter));
    }

    void add(Port port, PortCounter counter, double amount) {
        of(values, counter)[port.index()] += (long) amount;
    }

    void clear(Port port) {
        values.values().forEach(byPort -> byPort[port.index()] = 0);
    }

    /** Adds what the twin has counted since the last call, with its traffic multiplied. */
    void follow(Testbed testbed, double trafficFactor) {
        for (PortTraffic traffic : testbed.engine().portTraffic()) {
            Port port = traffic.port();
            for (PortCounter counter : PortCounter.values()) {
                long total = counter == LINK_DOWNED ? testbed.subnet().timesDowned(port) : traffic.counter(counter);
                long[] before = of(taken, counter);
                add(port, counter, (total - before[port.index()]) * (OF_TRAFFIC.contains(counter) ? trafficFactor : 1));
                before[port.index()] = total;
            }
        }
    }

    private static long[] of(Map<PortCounter, long[]> table, PortCounter counter) {
        return Objects.requireNonNull(table.get(counter));
    }
}
