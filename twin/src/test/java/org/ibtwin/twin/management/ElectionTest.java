package org.ibtwin.twin.management;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ibtwin.manager.internal.Role;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SmInfo;
import org.ibtwin.wire.internal.UnicastTable;
import org.junit.jupiter.api.Test;

class ElectionTest {
    private final Lab lab = Lab.of(Fabrics.fatTree3(4, "4xEDR"));

    @Test
    void theHigherPriorityWinsAndThenTheLowerGuid() {
        Lab.Hosted low = lab.start(lab.host(0), Lab.OPTIONS);
        Lab.Hosted second = lab.start(lab.host(9), Lab.OPTIONS.withPriority(5));
        Lab.Hosted first = lab.start(lab.host(5), Lab.OPTIONS.withPriority(5));
        lab.run(60);
        assertThat(lab.assertSettled()).isSameAs(first);
        assertThat(List.of(low, second))
                .allMatch(other ->
                        other.manager.role() == Role.STANDBY && other.sets().isEmpty());
    }

    @Test
    void aMasterHandsOverToABetterOneWhichAcknowledges() {
        Lab.Hosted old = lab.bringUp(Lab.OPTIONS);
        Lab.Hosted heir = lab.start(lab.host(9), Lab.OPTIONS.withPriority(1));
        lab.run(2);
        assertThat(lab.assertSettled()).isSameAs(heir);
        assertThat(old.sets(SmInfo.ID)).extracting(Mad::modifier).containsExactly(SmInfo.HANDOVER);
        assertThat(heir.sets(SmInfo.ID)).extracting(Mad::modifier).containsExactly(SmInfo.ACKNOWLEDGE);
        assertThat(old.manager.snapshot()).isEmpty();
    }

    @Test
    void aManagerThatStartsInTheMidstOfTheFirstSweepIsFoundWithoutATrap() {
        lab.plane.setFaults(datagram -> new long[datagram.mad().method() == MadMethod.TRAP ? 0 : 1]);
        Lab.Hosted first = lab.start(lab.host(0), Lab.OPTIONS);
        while (first.manager.role() != Role.MASTER) {
            lab.run(0.0001);
        }
        Lab.Hosted late = lab.start(lab.host(9), Lab.OPTIONS.withPriority(1));
        lab.run(2);
        assertThat(lab.assertSettled()).isSameAs(late);
    }

    @Test
    void aTakeoverChangesNoLidAndNoEntryEvenOfRepairedTables() {
        Lab.Hosted master = lab.bringUp(Lab.OPTIONS.withPriority(1));
        Lab.Hosted standby = lab.start(lab.host(9), Lab.OPTIONS);
        lab.subnet.cut(lab.switchLinks().getLast());
        lab.run(20);
        List<Integer> lids = lab.lids();
        List<String> tables = lab.tables();
        master.kill();
        lab.run(29);
        assertThat(standby.manager.role()).isEqualTo(Role.STANDBY);
        lab.run(15);
        assertThat(lab.assertSettled()).isSameAs(standby);
        assertThat(lab.lids()).isEqualTo(lids);
        assertThat(lab.tables()).isEqualTo(tables);
        assertThat(standby.sets()).hasSameSizeAs(lids).allMatch(set -> set.attribute() == PortInfo.ID);
        assertThat(standby.sets().stream().filter(set -> set.data().isSet(PortInfo.CLIENT_REREGISTER)))
                .hasSameSizeAs(lab.fabric().hostPorts());
    }

    @Test
    void twoMastersBecomeOneWhenTheirSubnetsJoin() {
        Lab halves = Lab.of(Fabrics.torus(2, "4xEDR", 2));
        halves.switchLinks().forEach(halves.subnet::cut);
        Lab.Hosted loser = halves.start(halves.host(0), Lab.OPTIONS);
        Lab.Hosted winner = halves.start(halves.host(3), Lab.OPTIONS.withPriority(1));
        halves.run(5);
        assertThat(List.of(loser, winner)).allMatch(each -> each.manager.role() == Role.MASTER);
        assertThat(halves.lids()).containsExactly(1, 2, 3, 1, 2, 3);
        halves.switchLinks().forEach(halves.subnet::restore);
        halves.run(5);
        assertThat(halves.assertSettled()).isSameAs(winner);
        assertThat(halves.lids()).containsExactly(4, 5, 6, 1, 2, 3);
    }

    @Test
    void aDryRunTellsWhetherItWouldTakeOverAndDisturbsNobody() {
        Lab.Hosted master = lab.bringUp(Lab.OPTIONS);
        master.forget();
        Lab.Hosted lower = lab.start(lab.host(8), Lab.OPTIONS.withDryRun(true));
        Lab.Hosted higher = lab.start(lab.host(9), Lab.OPTIONS.withDryRun(true).withPriority(1));
        lab.run(30);
        assertThat(lower.problems()).containsExactly("would-stand-by");
        assertThat(higher.problems()).containsExactly("would-take-over");
        assertThat(master.events).isEmpty();
    }

    @Test
    void aSingleRunIsNotHandedTheSubnetWhateverItsPriority() {
        Lab.Hosted master = lab.bringUp(Lab.OPTIONS);
        Lab.Hosted single = lab.start(lab.host(9), Lab.OPTIONS.withPriority(15).withSingleRun(true));

        lab.run(30);

        assertThat(lab.assertSettled()).isSameAs(master);
        assertThat(master.sets(SmInfo.ID)).isEmpty();
        assertThat(single.sets()).isEmpty();
    }

    @Test
    void aSingleRunYieldsToALesserManagerThatStartsWithIt() {
        Lab.Hosted single = lab.start(lab.host(0), Lab.OPTIONS.withPriority(15).withSingleRun(true));
        Lab.Hosted lasting = lab.start(lab.host(9), Lab.OPTIONS);

        lab.run(5);

        assertThat(lab.assertSettled()).isSameAs(lasting);
        assertThat(single.sets()).isEmpty();
    }

    @Test
    void aNewMasterSaysThatItsEngineHasNotRun() {
        lab.bringUp(Lab.OPTIONS).kill();

        assertThat(lab.bringUp(Lab.OPTIONS.withEngine(RoutingEngine.FTREE)).problems())
                .containsExactly("routes-kept");
    }

    @Test
    void aNewMasterThatIsToldToRerouteRunsItsEngine() {
        lab.bringUp(Lab.OPTIONS).kill();

        Lab.Hosted next =
                lab.bringUp(Lab.OPTIONS.withEngine(RoutingEngine.MINHOP).withReroute(true));

        assertThat(next.problems()).doesNotContain("routes-kept");
        assertThat(next.sets(UnicastTable.ID)).isNotEmpty();
    }

    @Test
    void aManagerWithAnotherKeyIsNeitherFoughtNorHandedTheSubnet() {
        Lab.Hosted master = lab.bringUp(Lab.OPTIONS);
        Lab.Hosted stranger =
                lab.start(lab.host(9), Lab.OPTIONS.withPriority(15).withSmKey(99));
        lab.run(60);
        assertThat(lab.assertSettled()).isSameAs(master);
        assertThat(master.problems()).containsExactly("foreign-sm-key");
        assertThat(stranger.sets()).isEmpty();
    }
}
