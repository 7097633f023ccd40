package org.ibtwin.app.internal.page;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.health.internal.history.LinkChange;
import org.ibtwin.health.internal.history.Period;

/** What happened to the links and their error counters between two times of a history. */
public final class Changes {
    private record Change(String kind, String where, String text, Witness witness) {}

    private final Fabric shown;
    private final Places places;
    private final List<Change> changes = new ArrayList<>();

    public Changes(History history, Fabric shown, Instant from, Instant to) {
        this.shown = shown;
        this.places = new Places(shown);
        Fabric later = history.fabricAt(to).orElseThrow();
        LinkChange.between(history.fabricAt(from).orElseThrow(), later).forEach(this::add);
        Period period = history.period(later, from, to);
        later.ports().forEach(port -> addErrors(period, port));
    }

    public void writeJson(Json json) {
        json.objects(
                "changes",
                changes,
                (item, change) -> change.witness.writeJson(
                        item.put("kind", change.kind).put("where", change.where).put("text", change.text)));
    }

    private void add(LinkChange change) {
        Link link = change.after().or(change::before).orElseThrow();
        if (change.before().isEmpty()) {
            add("new-link", link, "came up at " + link.rate());
        } else if (change.after().isEmpty()) {
            add("lost-link", link, "was " + link.rate());
        } else {
            add("changed-rate", link, "went from " + change.before().get().rate() + " to " + link.rate());
        }
    }

    /** Its ports may hold other cables by now, which must not light up. */
    private void add(String kind, Link link, String text) {
        List<Port> ends = today(link.a(), link.b());
        Witness all = Witness.of(shown, ends);
        boolean isThere = ends.size() == 2
                && ends.getFirst().isLinked()
                && ends.getFirst().peer().equals(ends.getLast());
        changes.add(new Change(kind, link.toString(), text, isThere ? all : new Witness(all.nodes(), List.of())));
    }

    private void addErrors(Period period, Port port) {
        String text = Stream.of(PortCounter.values())
                .filter(counter -> CounterScale.of(counter).isOfErrors())
                .flatMap(counter -> period
                        .total(port, counter)
                        .filter(rise -> rise.amount() > 0)
                        .map(rise -> Text.format(
                                "%s +%,d%s", counter.standardName(), rise.amount(), rise.isAtLeast() ? " or more" : ""))
                        .stream())
                .collect(Collectors.joining(", "));
        if (!text.isEmpty()) {
            changes.add(new Change("new-errors", port.toString(), text, Witness.of(shown, today(port))));
        }
    }

    private List<Port> today(Port... ports) {
        return Stream.of(ports)
                .flatMap(port -> places.find(PortRef.of(port)).stream())
                .toList();
    }
}
