package org.ibtwin.health.internal.diagnosis;

import static org.ibtwin.health.internal.diagnosis.Confidence.HIGH;
import static org.ibtwin.health.internal.diagnosis.Confidence.MEDIUM;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.Snapshot;

/** Says which subnet manager wins and why, where that is not what one would want. */
final class Managers {
    /** The election's rule: the higher priority, and then the lower GUID. */
    private static final Comparator<Manager> WINNER_FIRST = Comparator.comparingInt((Manager each) -> -each.priority())
            .thenComparing(Manager::guid, Long::compareUnsigned);

    record Manager(Port port, ManagerReading.State state, int priority) {
        long guid() {
            return port.guid() != 0 ? port.guid() : port.node().guid();
        }

        boolean isMaster() {
            return state == ManagerReading.State.MASTER;
        }

        @Override
        public String toString() {
            return port.node().name();
        }
    }

    private Managers() {}

    /** Managers come and go, so those of different times must not be mixed. */
    static List<Manager> latestOf(List<Snapshot> snapshots, Atlas atlas) {
        List<Snapshot> telling = snapshots.stream()
                .filter(snapshot -> !snapshot.managers().isEmpty())
                .toList();
        Map<Port, Manager> managers = new LinkedHashMap<>();
        for (Snapshot snapshot : telling) {
            if (snapshot.time().isEmpty()
                    || snapshot.time().equals(telling.getLast().time())) {
                snapshot.managers()
                        .forEach(seen -> atlas.port(seen.port(), snapshot)
                                .ifPresent(
                                        port -> managers.put(port, new Manager(port, seen.state(), seen.priority()))));
            }
        }
        return List.copyOf(managers.values());
    }

    static void find(Evidence evidence, Suspects suspects) {
        List<Manager> ranked = evidence.managers().stream()
                .filter(manager -> manager.state() != ManagerReading.State.NOT_ACTIVE)
                .sorted(WINNER_FIRST)
                .toList();
        if (ranked.size() < 2) {
            return;
        }
        Manager winner = ranked.getFirst();
        long masters = ranked.stream().filter(Manager::isMaster).count();
        boolean isTie = winner.priority() == ranked.get(1).priority();
        List<Port> ports = ranked.stream().map(Manager::port).toList();
        Verdict verdict = masters > 1
                ? Verdict.error(HIGH)
                : winner.isMaster() && !isTie ? Verdict.info(HIGH) : Verdict.warning(MEDIUM);
        Suspect suspect = new Suspect(Kind.COMPETING_MANAGERS, verdict, Words.some(ranked), ports)
                .because(winner + " wins, since "
                        + (isTie
                                ? "the priorities are equal and its GUID is the lowest, " + Guids.format(winner.guid())
                                : "its priority is the highest"));
        ranked.forEach(manager -> suspect.because(manager + " is "
                + manager.state().name().toLowerCase(Locale.ROOT) + " with priority " + manager.priority()));
        if (masters > 1) {
            suspect.because(
                    "there are " + masters + " masters, which overwrite each other's work if they share a subnet");
        } else if (!winner.isMaster()) {
            suspect.because("it is not the master, so a handover is due or has failed");
        } else if (!isTie) {
            suspect.saying("a subnet manager stands by").advising("Nothing, if you know of them all.");
        }
        suspects.add(suspect);
    }
}
