package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.twin.internal.scenario.Scale.BYTES;
import static org.ibtwin.twin.internal.scenario.Scale.COUNT;
import static org.ibtwin.twin.internal.scenario.Scale.GBPS;
import static org.ibtwin.twin.internal.scenario.Scale.PICOSECONDS;
import static org.ibtwin.twin.internal.scenario.Scale.SHARE;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.twin.Measure;
import org.ibtwin.workload.StreamResult;

/**
 * A figure of which something can be expected.
 *
 * @param join makes one figure of those of several workloads or streams: their sum, or the worse
 */
public record Metric(String name, Scale scale, DoubleBinaryOperator join, Source source) {
    static final Metric FAILED_MESSAGES =
            ofRuns("failed-messages", COUNT, Double::sum, SimulationResult::failedMessages);

    static final Metric MISSED_DEADLINES = ofStreams(
            "missed-deadlines", COUNT, Double::sum, stream -> OptionalDouble.of((double) stream.missedDeadlines()));

    static final Metric MARGIN = ofStreams("margin", PICOSECONDS, Math::min, stream -> any(stream.marginPs()));
    static final Metric SLOWDOWN = ofWorkloads("slowdown", Scale.FACTOR, Math::max, ActivityResult::slowdown);
    static final Metric THROUGHPUT_KEPT =
            ofWorkloads("throughput-kept", SHARE, Math::min, ActivityResult::throughputKept);

    public static final List<Metric> ALL = List.of(
            MISSED_DEADLINES,
            ofStreams("affected-channels", COUNT, Double::sum, stream -> OptionalDouble.of(stream.affectedChannels())),
            ofStreams("worst-latency", PICOSECONDS, Math::max, stream -> any(stream.worstLatencyPs())),
            ofStreams("jitter", PICOSECONDS, Math::max, stream -> any(stream.jitterPs())),
            MARGIN,
            FAILED_MESSAGES,
            ofRuns("delivered", BYTES, Double::sum, SimulationResult::deliveredBytes),
            ofRuns("reordered-packets", COUNT, Double::sum, SimulationResult::reorderedPackets),
            ofRuns("congestion-notifications", COUNT, Double::sum, SimulationResult::congestionNotifications),
            ofRuns("resent-packets", COUNT, Double::sum, SimulationResult::retransmittedPackets),
            ofWorkloads("worst-message-latency", PICOSECONDS, Math::max, Metric::worstMessagePs),
            ofWorkloads("completion-time", PICOSECONDS, Math::max, Metric::completionPs),
            SLOWDOWN,
            ofWorkloads("bus-bandwidth", GBPS, Math::min, result -> result.job().busGbps()),
            ofWorkloads(
                    "host-bandwidth",
                    GBPS,
                    Math::min,
                    result -> OptionalDouble.of(result.job().simulation().meanHostGbps())),
            ofWorkloads(
                    "longest-stall",
                    PICOSECONDS,
                    Math::max,
                    result -> OptionalDouble.of((double) result.longestStallPs())),
            THROUGHPUT_KEPT,
            ofMeasure("exposed-communication", PICOSECONDS, Math::max),
            ofMeasure("block-throughput", GBPS, Math::min),
            ofMeasure("response-time-p99", PICOSECONDS, Math::max),
            new Metric("lost-packets", COUNT, Double::sum, new OfFabric(SimulationResult::discardedPackets)));

    /** What has the figure. It is empty where a run did not yield it. */
    public sealed interface Source {}

    record OfStream(Function<StreamResult, OptionalDouble> figure) implements Source {}

    record OfWorkload(Function<ActivityResult, OptionalDouble> figure) implements Source {}

    /** Ports do not count by workload. */
    record OfFabric(Function<SimulationResult, Long> figure) implements Source {}

    @Override
    public String toString() {
        return name;
    }

    private static Metric ofStreams(
            String name, Scale scale, DoubleBinaryOperator join, Function<StreamResult, OptionalDouble> figure) {
        return new Metric(name, scale, join, new OfStream(figure));
    }

    private static Metric ofWorkloads(
            String name, Scale scale, DoubleBinaryOperator join, Function<ActivityResult, OptionalDouble> figure) {
        return new Metric(name, scale, join, new OfWorkload(figure));
    }

    private static Metric ofRuns(
            String name, Scale scale, DoubleBinaryOperator join, Function<SimulationResult, Long> figure) {
        return ofWorkloads(
                name,
                scale,
                join,
                result -> OptionalDouble.of(figure.apply(result.job().simulation())));
    }

    /** There is none if no message arrived. */
    private static OptionalDouble worstMessagePs(ActivityResult result) {
        long worstPs = result.job().simulation().messageLatency().maxPs();
        return worstPs == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) worstPs);
    }

    /** Stands for the {@link Measure} with the same words. */
    private static Metric ofMeasure(String name, Scale scale, DoubleBinaryOperator join) {
        return ofWorkloads(
                name,
                scale,
                join,
                result -> result.job().measures().stream()
                        .filter(measure -> measure.name().equals(name.replace('-', ' ')))
                        .mapToDouble(measure ->
                                measure.unit() == Measure.Unit.NS ? Math.rint(1e3 * measure.value()) : measure.value())
                        .findFirst());
    }

    private static OptionalDouble completionPs(ActivityResult result) {
        return result.job().isComplete()
                ? OptionalDouble.of((double) result.job().completionPs())
                : OptionalDouble.empty();
    }

    private static OptionalDouble any(OptionalLong value) {
        return value.stream().asDoubleStream().findFirst();
    }
}
