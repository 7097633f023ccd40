package org.ibtwin.health.internal.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.health.internal.history.Meter.Sample;

/** Reads what happened between two times. It reads the ends of spans alone, so its cost follows what changed. */
final class PeriodReader {
    private static final String ANY = "TRUE";

    /** Rows take several times the memory of their samples, so only this many are held at once. */
    private static final int SPANS_PER_BATCH = 8000;

    private final Database database;
    private final PlaceBook places;
    private final Instant since;
    private final Instant until;
    private final List<Window> windows;

    PeriodReader(Database database, PlaceBook places, Instant since, Instant until) {
        this.database = database;
        this.places = places;
        this.since = since;
        this.until = until;
        this.windows = Window.covering(database, since, until);
    }

    Period period(Fabric fabric, Predicate<Port> isWanted) {
        PeriodDraft draft = draft(fabric);
        String isWantedPlace = condition(draft, isWanted);
        for (Window window : windows) {
            List<Row> batch = new ArrayList<>();
            window.forEach(database, SpanTable.ERROR, isWantedPlace, span -> {
                batch.add(span);
                if (batch.size() == SPANS_PER_BATCH) {
                    addEnds(window, batch, draft);
                    batch.clear();
                }
            });
            addEnds(window, batch, draft);
            addSilence(window, draft);
            window.forEach(
                    database,
                    SpanTable.SIGNAL,
                    isWantedPlace,
                    span -> LongStream.of(window.firstOf(span), window.lastOf(span))
                            .forEach(snapshot ->
                                    draft.addSignal(place(span), window.time(snapshot), ModuleRows.signal(span))));
        }
        return draft.build(since, until, isWanted);
    }

    List<Interval> series(Fabric fabric, Port port) {
        PeriodDraft draft = draft(fabric);
        String isPort = condition(draft, port::equals);
        for (Window window : windows) {
            window.forEach(database, SpanTable.ERROR, isPort, span -> addEachSample(window, span, draft));
            addSilence(window, draft);
        }
        return draft.build(since, until, port::equals).intervals(port);
    }

    List<LinkEvent> linkEvents() {
        List<LinkEvent> events = new ArrayList<>();
        for (Window window : windows) {
            window.forEach(database, SpanTable.LINK, ANY, span -> {
                if (window.firstOf(span) > window.first()) {
                    events.add(event(span, window.time(window.firstOf(span)), true));
                }
                Long next = window.snapshots().higherKey(window.lastOf(span));
                if (next != null) {
                    events.add(event(span, window.time(next), false));
                }
            });
        }
        events.sort(Comparator.comparing(LinkEvent::time).thenComparing(LinkEvent::isUp));
        return events;
    }

    private PeriodDraft draft(Fabric fabric) {
        PeriodDraft draft = new PeriodDraft(fabric);
        for (Window window : windows) {
            window.snapshots()
                    .values()
                    .forEach(each -> draft.addSnapshot(window.tool(), each.time(), each.zeroElsewhere()));
        }
        return draft;
    }

    private void addEnds(Window window, List<Row> spans, PeriodDraft draft) {
        Map<Long, Row> traffic = traffic(spans.stream()
                .flatMapToLong(span ->
                        LongStream.of(trafficId(span, window.firstOf(span)), trafficId(span, window.lastOf(span)))));
        for (Row span : spans) {
            draft.addStretch(
                    window.tool(),
                    place(span),
                    sample(window, span, window.firstOf(span), traffic),
                    sample(window, span, window.lastOf(span), traffic));
        }
    }

    /** A port that was listed as silent is not among those that were zero. */
    private void addSilence(Window window, PeriodDraft draft) {
        window.forEach(
                database,
                SpanTable.PORT,
                "is_silent",
                span -> draft.addStretch(
                        window.tool(),
                        place(span),
                        new Sample(window.time(window.firstOf(span)), Counters.NONE),
                        new Sample(window.time(window.lastOf(span)), Counters.NONE)));
    }

    private void addEachSample(Window window, Row span, PeriodDraft draft) {
        List<Long> snapshots =
                window.snapshots().subMap(window.firstOf(span), true, window.lastOf(span), true).values().stream()
                        .filter(each -> !each.isThinned()
                                || List.of(window.firstOf(span), window.lastOf(span))
                                        .contains(each.id()))
                        .map(Window.Heading::id)
                        .toList();
        Map<Long, Row> traffic = traffic(snapshots.stream().mapToLong(snapshot -> trafficId(span, snapshot)));
        Sample before = null;
        for (long snapshot : snapshots) {
            Sample sample = sample(window, span, snapshot, traffic);
            draft.addStretch(window.tool(), place(span), before == null ? sample : before, sample);
            before = sample;
        }
    }

    private String condition(PeriodDraft draft, Predicate<Port> isWanted) {
        return places.all().entrySet().stream()
                .filter(place -> draft.find(place.getValue()).filter(isWanted).isPresent())
                .map(place -> place.getKey().toString())
                .collect(Collectors.joining(",", "place IN (", ")"));
    }

    /** Reads the rows in the order of the file. */
    private Map<Long, Row> traffic(LongStream ids) {
        Map<Long, Row> rows = new HashMap<>();
        database.forEach(
                row -> rows.put(row.number("id"), row),
                "SELECT traffic.* FROM json_each(?) CROSS JOIN traffic ON traffic.id = value",
                Arrays.toString(ids.sorted().toArray()));
        return rows;
    }

    private static long trafficId(Row span, long snapshot) {
        return snapshot * Schema.PLACES + span.number("place");
    }

    private static Sample sample(Window window, Row span, long snapshot, Map<Long, Row> traffic) {
        Row counted = traffic.get(trafficId(span, snapshot));
        return new Sample(window.time(snapshot), CounterRows.read(span, counted).build());
    }

    private static LinkEvent event(Row span, Instant time, boolean isUp) {
        return new LinkEvent(
                time,
                isUp,
                NodeRef.UNKNOWN.withGuid(span.guid("a_guid")).port(span.integer("a_port")),
                NodeRef.UNKNOWN.withGuid(span.guid("b_guid")).port(span.integer("b_port")),
                span.rate("rate").orElseThrow());
    }

    private PortRef place(Row span) {
        return places.ref(span.number("place"));
    }
}
