package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.twin.internal.scenario.Scripts.MS;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.manager.internal.ManagerEvent.SweepFinished;
import org.ibtwin.manager.internal.ManagerListener;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;

class JournalTest {
    @Test
    void aSweepThatHasLongBeenUnderWayEndsTheTimeline() {
        Fabric fabric = Fabrics.fatTree2(4, "4xEDR");
        Journal journal = new Journal();
        ManagerListener manager = journal.listenerFor(fabric.endPorts().getFirst(), fabric);
        journal.open(0);
        journal.add(new Event(MS, Event.Kind.FAULT, "link-down"));
        manager.on(MS, new ManagerEvent.SweepStarted("a trap"));

        assertThat(journal.eventsUpTo(2 * MS)).hasSize(2);
        assertThat(journal.eventsUpTo(50 * MS).getLast().text())
                .endsWith("has not finished the sweep that it began at 1 ms");

        manager.on(60 * MS, new SweepFinished(SweepFinished.Outcome.UP, 10, 0));

        assertThat(journal.eventsUpTo(70 * MS)).hasSize(2);
    }
}
