package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished;
import org.ibtwin.manager.internal.ManagerListener;
import org.jspecify.annotations.Nullable;

/** What has happened on a {@link Testbed}. Of the managers' work it keeps only what changed something. */
final class Journal {
    private static final long NOT_OPEN = Long.MAX_VALUE;
    private static final long NO_SWEEP = -1;
    private static final long LONG_SWEEP_PS = 5_000_000_000L;

    private final List<Event> events = new ArrayList<>();
    private final Set<Notice> notices = new LinkedHashSet<>();
    private final List<Scribe> scribes = new ArrayList<>();
    private long originPs = NOT_OPEN;
    private int changes;

    /** Makes this time of the managers the testbed's time 0. What they did before is not told. */
    void open(long managersPs) {
        originPs = managersPs;
    }

    void add(Event event) {
        events.add(event);
        changes += event.kind().isCause() ? 1 : 0;
    }

    void notice(Notice notice) {
        notices.add(notice);
    }

    List<Event> eventsUpTo(long nowPs) {
        return Stream.concat(events.stream(), scribes.stream().flatMap(scribe -> scribe.overdue(nowPs).stream()))
                .sorted(Comparator.comparingLong(Event::timePs))
                .toList();
    }

    List<Notice> notices() {
        return List.copyOf(notices);
    }

    ManagerListener listenerFor(Port place, Fabric fabric) {
        scribes.add(new Scribe("the manager on " + place, fabric));
        return scribes.getLast();
    }

    private final class Scribe implements ManagerListener {
        private final String who;
        private final List<String> deeds = new ArrayList<>();
        private final Map<String, Integer> lidsByTrap = new HashMap<>();
        private final Fabric fabric;
        private @Nullable Event sweepStart;
        private long sweepSincePs = NO_SWEEP;
        private int changesSeen;

        Scribe(String who, Fabric fabric) {
            this.who = who;
            this.fabric = fabric;
        }

        @Override
        public void on(long nowPs, ManagerEvent event) {
            if (event instanceof ManagerEvent.Problem problem) {
                notice(problem.notice());
            } else if (originPs != NOT_OPEN) {
                write(nowPs - originPs, event);
            }
        }

        Optional<Event> overdue(long nowPs) {
            return sweepSincePs == NO_SWEEP || nowPs - sweepSincePs < LONG_SWEEP_PS
                    ? Optional.empty()
                    : Optional.of(new Event(
                            nowPs,
                            Event.Kind.MANAGER,
                            who + " has not finished the sweep that it began at " + formatPicoseconds(sweepSincePs)));
        }

        private void write(long timePs, ManagerEvent event) {
            switch (event) {
                case ManagerEvent.RoleChanged change ->
                    add(new Event(timePs, Event.Kind.MANAGER, who + " is " + change.text()));
                case ManagerEvent.TrapReceived trap -> lidsByTrap.put(trap.text(), trap.issuerLid());
                case ManagerEvent.SweepStarted start -> start(timePs, start.reason());
                case ManagerEvent.Routed routed when routed.engine().isPresent() -> deeds.add("routed afresh");
                case ManagerEvent.Routed routed
                when routed.repairedEntries() > 0 ->
                    deeds.add("repaired " + Listing.count(routed.repairedEntries(), "table entry", "table entries"));
                case ManagerEvent.PortsActivated ports
                when ports.activated() > 0 -> deeds.add("activated " + Listing.count(ports.activated(), "port"));
                case SweepFinished end -> finish(timePs, end);
                default -> {}
            }
        }

        /** The first sweep after a change is told at once, as the run may end before it does. */
        private void start(long timePs, String reason) {
            Integer lid = lidsByTrap.get(reason);
            String cause = fabric.endPorts().stream()
                    .filter(port -> lid != null && port.lid() == lid)
                    .findFirst()
                    .map(port -> "a trap from " + port.node())
                    .orElse(reason);
            Event start = new Event(timePs, Event.Kind.DETECTION, who + " sweeps: " + cause);
            sweepStart = start;
            sweepSincePs = timePs;
            if (changesSeen < changes) {
                changesSeen = changes;
                sweepStart = null;
                add(start);
            }
            deeds.clear();
        }

        private void finish(long timePs, SweepFinished end) {
            if (end.sets() > 0) {
                Optional.ofNullable(sweepStart).ifPresent(Journal.this::add);
                String work = deeds.isEmpty() ? "changed no route" : String.join(" and ", deeds);
                String rest = end.outcome() == SweepFinished.Outcome.UP ? "" : ", but must sweep again";
                add(new Event(timePs, Event.Kind.REROUTE, who + " has " + work + rest));
            }
            sweepSincePs = NO_SWEEP;
        }
    }
}
