package org.ibtwin.app.internal.page;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.health.internal.history.Baseline;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.health.internal.history.Increase;
import org.ibtwin.health.internal.history.Interval;

/** What both ends of a link have counted over time, and at the baseline. */
public record LinkPast(History history, Fabric fabric, Link link) {
    public void writeJson(Json json) {
        Optional<Baseline> baseline = history.baseline();
        json.objects("ends", List.of(link.a(), link.b()), (end, port) -> {
            List<Interval> all = history.series(fabric, port, History.BEGINNING, History.END);
            List<Interval> whenWell = baseline.map(was -> history.series(
                            fabric, port, was.ratesSince(), was.entry().time()))
                    .orElse(List.of());
            List<PortCounter> known = Stream.of(PortCounter.values())
                    .filter(counter -> increases(all, counter).findAny().isPresent())
                    .toList();
            end.put("node", port.node().index())
                    .put("port", port.number())
                    .put("name", port.toString())
                    .objects("series", known, (series, counter) -> writeSeries(series, counter, all, whenWell));
        });
    }

    private static void writeSeries(Json json, PortCounter counter, List<Interval> all, List<Interval> whenWell) {
        CounterScale scale = CounterScale.of(counter);
        json.put("counter", counter.standardName()).put("kind", scale.kind()).put("unit", scale.unit());
        increases(whenWell, counter)
                .filter(increase -> Double.isFinite(scale.rate(increase)))
                .reduce(Increase::plus)
                .ifPresent(sum -> json.put("baseline", scale.rate(sum)));
        json.strings("from", all.stream().map(Interval::since).toList())
                .strings("to", all.stream().map(Interval::until).toList())
                .numbers(
                        "value",
                        all.stream()
                                .mapToDouble(step ->
                                        step.of(counter).map(scale::rate).orElse(Double.NaN))
                                .toArray());
    }

    private static Stream<Increase> increases(List<Interval> intervals, PortCounter counter) {
        return intervals.stream().flatMap(interval -> interval.of(counter).stream());
    }
}
