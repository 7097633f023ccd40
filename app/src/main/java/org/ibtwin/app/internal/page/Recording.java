package org.ibtwin.app.internal.page;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.Latencies;
import org.ibtwin.twin.internal.scenario.ActivityResult.Throughput;
import org.ibtwin.twin.internal.scenario.Outcome;
import org.ibtwin.twin.internal.scenario.Recorder;
import org.ibtwin.twin.internal.scenario.Replay;
import org.ibtwin.twin.internal.scenario.Scenario;
import org.ibtwin.twin.internal.scenario.Targets;

/** One run of a scenario, with what the page draws of it. */
public record Recording(Scenario scenario, Outcome outcome, Replay replay) {
    public static Recording of(Scenario scenario, DoubleConsumer progress) {
        Recorder recorder = new Recorder(scenario);
        Outcome outcome = scenario.run(progress, List.of(recorder));
        return new Recording(scenario, outcome, recorder.replay());
    }

    public void writeCharts(Json json) {
        List<Throughput> steps = replay.throughput();
        json.object(
                "throughput",
                columns -> columns.numbers("from_ns", column(steps, step -> step.fromPs() / 1e3))
                        .numbers("to_ns", column(steps, step -> step.toPs() / 1e3))
                        .numbers("gbps", column(steps, Throughput::gbps)));
        json.objects("latency_distributions", distributions(), (item, each) -> each.writeJson(item));
    }

    public void writeFaults(Json json, Fabric shown) {
        Targets targets = scenario.targets();
        json.objects("faults", scenario.faults(), (item, fault) -> {
            item.put("text", fault.toString()).put("at_ns", fault.atPs() / 1e3);
            fault.forPs().ifPresent(forPs -> item.put("for_ns", forPs / 1e3));
            Witness.of(shown, targets.portsOf(fault)).writeJson(item);
        });
    }

    public void writeFrames(Json json, String key, Fabric shown) {
        json.objects(
                key,
                replay.frames(),
                (item, frame) -> item.put("from_ns", frame.fromPs() / 1e3)
                        .put("to_ns", frame.toPs() / 1e3)
                        .numbers("utilisation_percent", ofBusierEnd(shown, frame::busyPercent))
                        .numbers("blocking_percent", ofBusierEnd(shown, frame::blockedPercent)));
    }

    private List<Distribution> distributions() {
        return outcome.activities().stream()
                .flatMap(result -> Stream.of(
                        new Distribution(
                                result.activity().name(),
                                "message",
                                result.job().simulation().messageLatency()),
                        new Distribution(
                                result.activity().name(),
                                "packet",
                                result.job().simulation().packetLatency())))
                .filter(each -> !each.latencies.percentilesPs().isEmpty())
                .toList();
    }

    private static double[] ofBusierEnd(Fabric fabric, ToIntFunction<Port> percent) {
        return column(fabric.links(), link -> Math.max(percent.applyAsInt(link.a()), percent.applyAsInt(link.b())));
    }

    private static <T> double[] column(List<T> rows, ToDoubleFunction<T> value) {
        return rows.stream().mapToDouble(value).toArray();
    }

    private record Distribution(String workload, String of, Latencies latencies) {
        void writeJson(Json json) {
            SortedMap<Double, Long> psByPercentile = new TreeMap<>(Map.of(99.9, latencies.p999Ps()));
            for (int percent = 0; percent < latencies.percentilesPs().size(); percent++) {
                psByPercentile.put((double) percent, latencies.percentilesPs().get(percent));
            }
            json.put("workload", workload)
                    .put("of", of)
                    .numbers("percentile", column(List.copyOf(psByPercentile.keySet()), percent -> percent))
                    .numbers("latency_ns", column(List.copyOf(psByPercentile.values()), ps -> ps / 1e3));
        }
    }
}
