package org.ibtwin.sim.internal.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.Deadlock;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.host.HostInterface;

/**
 * Jobs on a {@link Subnet}, advanced in slices. Between two slices the caller may change the subnet, and the traffic
 * obeys from then on. One thread makes all calls, and the subnet's too.
 */
public interface TrafficEngine extends AutoCloseable {
    /** Starts a job now, beside any others. */
    default LiveJob start(JobSetup setup) {
        return start(setup, _ -> {});
    }

    /** As {@link #start(JobSetup)}, with a chance to set ranks up before they post their first messages. */
    LiveJob start(JobSetup setup, Consumer<LiveJob> beforePrograms);

    /** Runs up to a time, or a little further. It stops short once about this many events are done, or a job ends. */
    void advance(long untilPs, int mostEvents);

    /** Runs about this many events, and returns whether all jobs have ended or deadlocked and the wires are quiet. */
    boolean runToEnd(int mostEvents);

    /** Tells of a fault that has just struck, whose effects may be brief. */
    default void noteFault() {}

    long nowPs();

    /** Returns when there is next work to do, or {@link Long#MAX_VALUE} if there is none. */
    long nextEventPs();

    /** Tells whether bytes arrive steadily, as those of a fluid do, and not only when there is work to do. */
    default boolean deliversBetweenEvents() {
        return false;
    }

    /** Tells whether any job is running, or any of its traffic is under way. */
    boolean isJobRunning();

    /** Returns what each cabled port has done, in the fabric's order. */
    List<PortTraffic> portTraffic();

    /** Returns the first credit loop that has closed since a job was last started. */
    Optional<Deadlock> deadlock();

    /** Returns what lies between a cabled port of an adapter and its programs. */
    HostInterface host(Port port);

    LinkDelays linkDelays();

    Subnet subnet();

    @Override
    void close();
}
