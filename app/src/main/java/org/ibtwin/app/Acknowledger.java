package org.ibtwin.app;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.health.internal.diagnosis.Readings;
import org.ibtwin.health.internal.history.Acknowledgement;
import org.ibtwin.health.internal.history.Baseline;
import org.ibtwin.health.internal.history.History;
import org.ibtwin.twin.internal.CurrentDiagnosis;

/** Acknowledges findings at the places that an administrator names, and withdraws that. */
final class Acknowledger {
    private static final Place ANYWHERE = new Place(0, OptionalInt.empty());

    private final History history;
    private final List<Fabric> fabrics;

    private record Place(long nodeGuid, OptionalInt port) {
        static Place of(Port port) {
            return new Place(port.node().guid(), OptionalInt.of(port.number()));
        }

        static Place of(Acknowledgement known) {
            return new Place(known.nodeGuid(), known.port());
        }
    }

    Acknowledger(History history) {
        this.history = history;
        this.fabrics = fabricsOf(history);
    }

    /** Returns those that a diagnosis speaks of, the newest first: what is gone is a likely thing to acknowledge. */
    static List<Fabric> fabricsOf(History history) {
        List<Fabric> fabrics = new ArrayList<>();
        history.fabricAt(History.END).ifPresent(fabrics::add);
        history.baseline()
                .flatMap(Baseline::fabric)
                .or(() -> history.latest()
                        .flatMap(last -> history.fabricAt(last.time().minus(Readings.USUAL_PERIOD))))
                .ifPresent(fabrics::add);
        return fabrics;
    }

    /** One that covers nothing may be for work that is planned, but is more likely mistyped. */
    void acknowledge(String code, Optional<String> at, Instant until, String note, Console console) {
        List<Place> places = places(at);
        Acknowledgement known =
                new Acknowledgement(code, places.getFirst().nodeGuid, places.getFirst().port, until, note);
        List<Finding> findings = CurrentDiagnosis.of(history).findings();
        List<Acknowledgement> replaced = holding(code, places);
        history.acknowledge(known);
        replaced.stream().filter(old -> !Place.of(old).equals(Place.of(known))).forEach(this::end);
        if (findings.stream().noneMatch(known::covers)) {
            List<String> present = findings.stream()
                    .map(finding -> finding.code() + " at " + finding.where())
                    .toList();
            String hint = present.isEmpty() ? "" : ": " + Listing.of(present, 3);
            console.notices(List.of(
                    Notice.warning("nothing-acknowledged", "this covers no finding of those that there are now" + hint)
                            .withItems(present)));
        }
    }

    void withdraw(String code, Optional<String> at) {
        List<Acknowledgement> holding = holding(code, places(at));
        if (holding.isEmpty()) {
            throw new InputException(code + " is not acknowledged "
                    + at.map(name -> "at " + name).orElse("without --at") + "; 'ibtwin history' lists what is");
        }
        holding.forEach(this::end);
    }

    private void end(Acknowledgement known) {
        history.acknowledge(
                new Acknowledgement(known.code(), known.nodeGuid(), known.port(), Instant.now(), known.note()));
    }

    private List<Acknowledgement> holding(String code, List<Place> places) {
        return history.acknowledgements(Instant.now()).stream()
                .filter(known -> known.code().equals(code) && places.contains(Place.of(known)))
                .toList();
    }

    /** Returns what a name stands for, and then the other end of its cable if it has one. */
    private List<Place> places(Optional<String> at) {
        if (at.isEmpty()) {
            return List.of(ANYWHERE);
        }
        List<InputException> failures = new ArrayList<>();
        List<Place> longest = List.of();
        for (Fabric fabric : fabrics) {
            try {
                List<Place> places = places(NodeLookup.of(fabric), at.get());
                longest = places.size() > longest.size() ? places : longest;
            } catch (InputException unknown) {
                failures.add(unknown);
            }
        }
        if (longest.isEmpty()) {
            throw failures.isEmpty()
                    ? new InputException("--at needs the cabling; import what ibnetdiscover prints first")
                    : failures.getFirst();
        }
        return longest;
    }

    private static List<Place> places(NodeLookup lookup, String name) {
        if (!name.matches(".*:\\d+")) {
            Node node = lookup.node(name);
            return List.of(new Place(node.guid(), OptionalInt.empty()));
        }
        Port port = lookup.port(name);
        return port.isLinked() ? List.of(Place.of(port), Place.of(port.peer())) : List.of(Place.of(port));
    }
}
