package org.ibtwin.sim.internal.flow;

import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.AdaptiveRouting;
import org.ibtwin.sim.SimulationSettings;

/** What the flow engine tells users about the things that it leaves out. */
public final class Unmodelled {
    /** What is left out of every run. */
    public static final Notice QUEUES = new Notice(
            "flow-engine",
            "the flow engine has no packets or credits, so it shows no packet latency, waiting for credit, spreading"
                    + " of congestion, turns of lanes or deadlock; where short messages contend, times can be far off");

    public static final Notice ADAPTIVE = new Notice(
            "flow-engine-adaptive",
            "under adaptive routing, the flow engine can be a third off where links are slow or overloaded, off by"
                    + " a factor of two there with short messages, unusual buffers or a very slow link, and wrong about"
                    + " whether a fault costs a timeout; behind a very slow link, times also vary with --seed;"
                    + " an all-to-all with blocks under 1 MiB can be a quarter off on any fabric;"
                    + " check those with the packet engine");

    static final Notice RACES = new Notice(
            "flow-engine-race",
            "whether a cut costs a timeout can hang on a few microseconds, and the flow engine sometimes gets it wrong;"
                    + " check with the packet engine");

    private static final String CONTENTION = "flow-engine-contention";

    /** Below this, times are seldom 10% off; see "Which runs to trust" in docs/flow-engine.md. */
    private static final double LEAST_WAIT_SHARE = 0.1;

    private Unmodelled() {}

    /** Warns if the sender that the fabric held back most waited for much of the run. */
    static Optional<Notice> spreading(Port sender, double waitShare) {
        if (waitShare < LEAST_WAIT_SHARE) {
            return Optional.empty();
        }
        String text = sender + " waited for the fabric for " + Math.round(100 * waitShare)
                + "% of the run; full buffers would hold up other flows too, so times, also of other jobs, can be less than half"
                + " of the real ones, or a fifth too long; check with the packet engine";
        return Optional.of(new Notice(CONTENTION, text).withItems(List.of(sender)));
    }

    /** Warns if the waits of all senders are long enough to matter, should they follow one another. */
    static Optional<Notice> collisions(double summedWaitShare) {
        String text =
                "flows collide now and then; where ranks pass such delays on, as in an all-to-all, the time can be a"
                        + " fifth too long; check with the packet engine";
        return summedWaitShare < LEAST_WAIT_SHARE ? Optional.empty() : Optional.of(new Notice(CONTENTION, text));
    }

    public static InputException refusal(String what) {
        return new InputException("the flow engine does not model " + what + "; use the packet engine");
    }

    static void refuseIn(SimulationSettings settings) {
        if (settings.congestionControl().isPresent()) {
            throw refusal("congestion control");
        }
        if (settings.usesMpi()) {
            throw refusal("MPI's protocols");
        }
        if (settings.linkLayer().isPresent()) {
            throw refusal("links other than InfiniBand's");
        }
        settings.adaptiveRouting().ifPresent(Unmodelled::refuseIn);
    }

    private static void refuseIn(AdaptiveRouting rules) {
        if (rules.ageingPs() > 0 || rules.thresholdBytes() > 0) {
            throw refusal("the threshold and the flowlets of adaptive routing");
        }
        if (!rules.placesOutOfOrder()) {
            throw refusal("adapters that refuse packets out of order");
        }
    }
}
