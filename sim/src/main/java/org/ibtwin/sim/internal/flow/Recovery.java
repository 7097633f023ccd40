package org.ibtwin.sim.internal.flow;

import org.ibtwin.sim.internal.engine.PathEvent;
import org.ibtwin.sim.internal.engine.Stall;

/** The ACK timer and the retries of a connection that hears nothing, and the job's record of that. */
final class Recovery {
    private final FlowJob job;
    private final Timeline timeline;
    private final int sourceRank;
    private final int destinationRank;
    private final long sincePs;
    private final Timeline.Timer timer;
    private int timeouts;

    // The last NAK that set out on a cut way: the place in the stream that it names, and when it meets the cut
    private double nakBytes = -1;
    private long nakLostPs;

    /** Starts to wait now. */
    Recovery(FlowRank sender, FlowRank receiver, Runnable onTimeout) {
        job = sender.job;
        timeline = job.network.timeline;
        sourceRank = sender.index();
        destinationRank = receiver.index();
        sincePs = timeline.nowPs();
        timer = Timeline.Timer.of(onTimeout);
        timeline.set(timer, sincePs + job.settings.ackTimeoutPs());
    }

    long sincePs() {
        return sincePs;
    }

    /** Counts a timeout, and returns whether a retry is left. */
    boolean retry() {
        long nowPs = timeline.nowPs();
        if (timeouts++ == 0) {
            note(nowPs, PathEvent.Kind.TIMED_OUT);
        }
        if (timeouts > job.settings.retryCount()) {
            note(nowPs, PathEvent.Kind.FAILED);
            job.tally.countStall(stallUntil(nowPs));
            return false;
        }
        timeline.set(timer, nowPs + job.settings.ackTimeoutPs());
        return true;
    }

    /** Notes a NAK that is lost unless its way is mended within a delay. A receiver sends only one for each gap. */
    void loseNak(double gapBytes, long delayPs) {
        if (gapBytes != nakBytes) {
            nakBytes = gapBytes;
            nakLostPs = timeline.nowPs() + delayPs;
        }
    }

    boolean hasLostNak(double gapBytes) {
        return gapBytes == nakBytes && timeline.nowPs() > nakLostPs;
    }

    /** Ends with an ACK. If only ACKs were lost and no timeout came, nothing has stalled. */
    void succeed(long ackPs, boolean lostData) {
        cancel();
        if (lostData || timeouts > 0) {
            job.resume(stallUntil(ackPs), timeouts > 0);
        }
    }

    void cancel() {
        timeline.cancel(timer);
    }

    private Stall stallUntil(long endPs) {
        return new Stall(sourceRank, destinationRank, sincePs, endPs);
    }

    private void note(long timePs, PathEvent.Kind kind) {
        job.tally.note(new PathEvent(timePs, kind, sourceRank, destinationRank));
    }
}
