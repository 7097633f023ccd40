package org.ibtwin.twin.internal.compare;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.ibtwin.twin.internal.scenario.ActivityResult;
import org.ibtwin.twin.internal.scenario.Load;
import org.ibtwin.workload.StreamResult;

/**
 * How one candidate ran one workload.
 *
 * @param halfRateBytes see {@link HalfRate}
 */
public record Score(Contender contender, ActivityResult result, OptionalLong halfRateBytes) {
    /** Returns the workload's name, with its size if it takes one and one was given. */
    public String label() {
        OptionalLong bytes = result.activity().load() instanceof Load.OfJob load
                        && WorkloadChooser.takesSize(load.job().workload())
                ? load.job().sizeBytes()
                : OptionalLong.empty();
        return result.activity().name() + (bytes.isPresent() ? " " + Quantities.formatBytes(bytes.getAsLong()) : "");
    }

    public SimulationResult run() {
        return result.job().simulation();
    }

    /** Returns none if messages were lost, since a job that gives up early would look fast. */
    public OptionalLong timePs() {
        return result.job().isComplete() ? OptionalLong.of(result.job().completionPs()) : OptionalLong.empty();
    }

    /** Returns the share of one core that sending and receiving take of a rank, on average. */
    public OptionalDouble cpuShare() {
        double busyPs = contender
                .cpu()
                .busyPs(run().messages() - run().hostLinkMessages(), run().deliveredBytes() - run().hostLinkBytes());
        int ranks = result.job().rankPorts().size();
        return timePs().stream()
                .filter(timePs -> timePs > 0)
                .mapToDouble(timePs -> busyPs / ranks / timePs)
                .findFirst();
    }

    /** Of streams, it also counts those that were never sent for want of their inputs. */
    public long lostMessages() {
        return result.streams().isEmpty()
                ? run().failedMessages()
                : result.streams().stream()
                        .mapToLong(StreamResult::lostMessages)
                        .sum();
    }

    public long lateMessages() {
        return result.streams().stream().mapToLong(StreamResult::lateMessages).sum();
    }

    /** Returns that of the slowest stream, if there are streams and anything arrived. */
    public OptionalLong worstLatencyPs() {
        return result.streams().stream()
                .flatMapToLong(stream -> stream.worstLatencyPs().stream())
                .max();
    }
}
