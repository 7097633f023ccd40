package org.ibtwin.twin.management;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.manager.internal.ManagerEvent;
import org.ibtwin.sim.internal.Attachment;
import org.ibtwin.sim.internal.MadFaults;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.DirectedRoute;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.NodeInfo;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.UnicastTable;
import org.junit.jupiter.api.Test;

class SweepTest {
    private final Lab lab = Lab.of(Fabrics.fatTree3(8, "4xEDR"));
    private final Lab.Hosted sm = lab.bringUp(Lab.OPTIONS);
    private final List<Integer> lids = lab.lids();
    private final List<String> tables = lab.tables();

    SweepTest() {
        sm.forget();
    }

    @Test
    void anUnchangedSubnetDrawsNoSet() {
        lab.run(60);
        assertThat(sm.sent).isNotEmpty();
        assertThat(sm.events).isEmpty();
        sm.manager.sweep();
        lab.run(1);
        assertThat(sm.events(ManagerEvent.SweepFinished.class)).hasSize(1);
        assertThat(sm.sets()).isEmpty();
    }

    @Test
    void aCutCableIsTrappedAndOnlyTheBlocksThatChangeAreWritten() {
        lab.subnet.cut(lab.switchLinks().getLast());
        lab.run(2);
        lab.assertSettled();
        assertThat(sm.sent).anyMatch(mad -> mad.method() == MadMethod.TRAP_REPRESS);
        assertThat(sm.sets(UnicastTable.ID)).hasSize(changedBlocks()).hasSizeBetween(1, tables.size());
        assertThat(sm.sets(PortInfo.ID)).isEmpty();
    }

    @Test
    void aSwitchThatReturnsIsUsedAsBefore() {
        Node spine = lab.fabric().switches().getFirst();
        lab.subnet.fail(spine);
        lab.run(11);
        lab.assertSettled();
        lab.subnet.restore(spine);
        lab.run(11);
        lab.assertSettled();
        assertThat(lab.lids()).isEqualTo(lids);
        assertThat(lab.tables()).isEqualTo(tables);
    }

    @Test
    void aHostThatReturnsGetsItsLidAndItsRoutesBack() {
        Node host = lab.host(5).node();
        lab.subnet.fail(host);
        lab.run(2);
        assertThat(lab.tables()).isNotEqualTo(tables);
        lab.subnet.restore(host);
        lab.run(2);
        assertThat(lab.lids()).isEqualTo(lids);
        assertThat(lab.tables()).isEqualTo(tables);
    }

    @Test
    void aLightSweepFindsWhatNoTrapTold() {
        lab.plane.setFaults(datagram -> new long[datagram.mad().method() == MadMethod.TRAP ? 0 : 1]);
        lab.subnet.cut(lab.switchLinks().getLast());
        lab.run(11);
        lab.assertSettled();
        assertThat(sm.events(ManagerEvent.TrapReceived.class)).isEmpty();
    }

    @Test
    void theAuditUndoesAnotherToolsSet() {
        Mad set = Mad.request(MadClass.DIRECTED, MadMethod.SET, UnicastTable.ID, 1);
        set.data().fill(3);
        try (Attachment tool = lab.plane.attach(lab.host(70), false, _ -> {})) {
            tool.send(Datagram.along(DirectedRoute.of(1), set));
        }
        assertThat(changedBlocks()).isOne();
        lab.run(100);
        assertThat(lab.tables()).isEqualTo(tables);
        assertThat(sm.sets()).hasSize(1);
    }

    @Test
    void aSilentHostIsReportedOnceAndTakenInWhenItAnswers() {
        lab.plane.setFaults(datagram -> {
            Mad mad = datagram.mad();
            boolean isHis = mad.attribute() == NodeInfo.ID
                    && mad.data().getLong(NodeInfo.PORT_GUID) == lab.host(9).guid();
            return new long[isHis ? 0 : 1];
        });
        sm.manager.sweep();
        lab.run(60);
        assertThat(sm.problems()).containsExactly("silent-node");
        assertThat(sm.events(ManagerEvent.SweepStarted.class)).hasSize(1);
        lab.plane.setFaults(MadFaults.none());
        lab.run(11);
        assertThat(lab.tables()).isEqualTo(tables);
    }

    @Test
    void aSweepGivesUpOnRoutesThatBreakUnderIt() {
        Lab fresh = Lab.of(lab.fabric());
        Lab.Hosted starter = fresh.start(fresh.host(0), Lab.OPTIONS.withWindow(4));
        while (starter.sets(UnicastTable.ID).isEmpty()) {
            fresh.run(0.001);
        }
        fresh.subnet.cut(fresh.host(0).peer().node().port(5).link());
        fresh.run(5);
        fresh.assertSettled();
        assertThat(starter.manager.counts().unanswered()).isLessThan(20);
    }

    @Test
    void aLinkThatFlapsUnderBothDiscoveriesIsSaidToHaveChangedAndComesBack() {
        Port far = lab.host(5).peer().node().port(8);
        sm.onReceipt = mad -> {
            if (answersFrom(mad, sm.port)) {
                lab.subnet.restore(far.link());
            } else if (answersFrom(mad, far)) {
                // One end has been read as up. The other is reached by another link, and will be read as down.
                lab.subnet.cut(far.link());
            }
        };
        sm.manager.sweep();
        lab.run(1);

        assertThat(sm.events(ManagerEvent.Problem.class))
                .extracting(ManagerEvent::text)
                .containsExactly("left out the node behind " + named(far.peer())
                        + ": its link changed during the sweep, or it has the GUID of another");
        sm.onReceipt = _ -> {};
        lab.subnet.restore(far.link());
        lab.run(11);
        lab.assertSettled();
        assertThat(lab.tables()).isEqualTo(tables);
    }

    @Test
    void aLinkThatGoesDownAfterDiscoveryIsNamedAsTheReasonForAnotherSweep() {
        lab.plane.setFaults(datagram -> new long[datagram.mad().method() == MadMethod.TRAP ? 0 : 1]);
        lab.subnet.cut(lab.host(4).link());
        sm.onReceipt = _ -> {
            if (!sm.events(ManagerEvent.Discovered.class).isEmpty()) {
                lab.subnet.cut(lab.host(5).link());
            }
        };
        sm.manager.sweep();
        lab.run(1);

        assertThat(sm.events(ManagerEvent.SweepStarted.class))
                .extracting(ManagerEvent.SweepStarted::reason)
                .hasSize(2)
                .endsWith(named(lab.host(5).peer()) + " changed during the last sweep");
        lab.assertSettled();
    }

    /** Tells whether a MAD is the NodeInfo that a node gave to a request which came in by this port. */
    private static boolean answersFrom(Mad mad, Port port) {
        return mad.attribute() == NodeInfo.ID
                && mad.data().getLong(NodeInfo.NODE_GUID) == port.node().guid()
                && mad.data().get(NodeInfo.LOCAL_PORT) == port.number();
    }

    private static String named(Port port) {
        return "port %d of '%s' (0x%016x)"
                .formatted(port.number(), port.node().description(), port.node().guid());
    }

    private int changedBlocks() {
        List<String> now = lab.tables();
        int digits = 2 * UnicastTable.ENTRIES;
        int changed = 0;
        for (int index = 0; index < now.size(); index++) {
            String table = now.get(index);
            for (int at = 0; at < table.length(); at += digits) {
                changed +=
                        table.regionMatches(at, tables.get(index), at, Math.min(digits, table.length() - at)) ? 0 : 1;
            }
        }
        return changed;
    }
}
