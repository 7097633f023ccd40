package org.ibtwin.twin.internal.scenario;

import java.util.List;
import java.util.Set;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.internal.engine.TrafficEngine;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Samples.Sample;

/** Makes a {@link Replay} of one run. It only reads between the slices that the run has anyway, and so changes nothing. */
public final class Recorder implements Watcher {
    private static final int MOST_THROUGHPUT_STEPS = 240;
    private static final int MOST_FRAMES = 48;

    /** The times so far, by port index. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing changes or compares them.
    private record PortTimes(long[] busyPs, long[] blockedPs) {
        PortTimes(int ports) {
            this(new long[ports], new long[ports]);
        }
    }

    private final int ports;
    private final boolean movesPackets;
    private final Set<Long> faultTimesPs;
    private final Samples<Boolean> deliveries = new Samples<>(MOST_THROUGHPUT_STEPS, true);
    private final Samples<PortTimes> loads;
    private Replay replay = new Replay(List.of(), List.of());

    public Recorder(Scenario scenario) {
        ports = scenario.fabric().fabric().ports().size();
        movesPackets = scenario.settings().engine() == SimulationEngine.PACKET;
        faultTimesPs = Set.copyOf(scenario.faultTimesPs());
        loads = new Samples<>(MOST_FRAMES, new PortTimes(ports));
    }

    /** Is empty until the run has ended. */
    public Replay replay() {
        return replay;
    }

    @Override
    public void onSlice(Testbed testbed) {
        read(testbed.engine(), testbed.nowPs(), testbed.fabricBytes(), testbed.nextEventPs());
    }

    @Override
    public void onEnd(Testbed testbed) {
        end(testbed.engine(), testbed.nowPs(), testbed.fabricBytes());
    }

    void read(TrafficEngine engine, long nowPs, long bytes, long nextEventPs) {
        boolean isAtFault = faultTimesPs.contains(nowPs);
        deliveries.offer(nowPs, bytes, isAtFault, () -> true);
        loads.offer(nowPs, bytes, isAtFault, () -> portTimes(engine));
        if (movesPackets && nextEventPs != Testbed.NEVER) {
            // Nothing arrives until the next event, so a stall shows as no throughput, and not as a little.
            deliveries.offer(nextEventPs, bytes, false, () -> true);
        }
    }

    void end(TrafficEngine engine, long nowPs, long bytes) {
        replay = new Replay(
                deliveries.steps(new Sample<>(nowPs, bytes, false, true), Recorder::throughput),
                loads.steps(new Sample<>(nowPs, bytes, false, portTimes(engine)), Recorder::frame));
    }

    private PortTimes portTimes(TrafficEngine engine) {
        PortTimes times = new PortTimes(ports);
        for (PortTraffic traffic : engine.portTraffic()) {
            times.busyPs[traffic.port().index()] = traffic.busyPs();
            times.blockedPs[traffic.port().index()] = traffic.blockedPs();
        }
        return times;
    }

    private static Throughput throughput(Sample<?> from, Sample<?> to) {
        return new Throughput(from.timePs(), to.timePs(), to.bytes() - from.bytes(), false);
    }

    private static Replay.Frame frame(Sample<PortTimes> from, Sample<PortTimes> to) {
        long lengthPs = to.timePs() - from.timePs();
        return new Replay.Frame(
                from.timePs(),
                to.timePs(),
                percent(from.reading().busyPs, to.reading().busyPs, lengthPs),
                percent(from.reading().blockedPs, to.reading().blockedPs, lengthPs));
    }

    /** A packet counts whole in one frame, so a full link can come to a little over 100. */
    private static byte[] percent(long[] fromPs, long[] toPs, long lengthPs) {
        byte[] shares = new byte[fromPs.length];
        for (int port = 0; port < shares.length; port++) {
            shares[port] = (byte) Math.clamp(Math.round(100.0 * (toPs[port] - fromPs[port]) / lengthPs), 0, 100);
        }
        return shares;
    }
}
