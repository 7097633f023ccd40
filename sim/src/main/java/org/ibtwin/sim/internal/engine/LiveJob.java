package org.ibtwin.sim.internal.engine;

import java.util.List;
import java.util.Optional;
import org.ibtwin.sim.SimulationResult;

/** A workload that has been started on a {@link TrafficEngine}. It is for use between two slices. */
public interface LiveJob {
    /** Tells whether any rank has something left to do or to wait for. */
    boolean isRunning();

    long startPs();

    long postedBytes();

    long deliveredBytes();

    /** Returns the part of the delivered bytes that stayed within hosts. */
    long hostLinkBytes();

    default long fabricBytes() {
        return deliveredBytes() - hostLinkBytes();
    }

    /** Returns all so far, in order of time. */
    List<PathEvent> pathEvents();

    Optional<Stall> longestStall();

    List<ReductionTree> reductionTrees();

    /** Has all that a rank posts from now on aim outside the memory that its keys open, or no longer. */
    void misaddress(int rank, boolean misaddresses);

    /** Ends the job now. Its unfinished messages count as failed, and its programs hear no more. */
    void stop();

    /** Returns the result so far. Its times count from the job's start, but the ports' traffic is that of all jobs. */
    SimulationResult result();
}
