package org.ibtwin.twin.management;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.Places;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.manager.internal.Collector;
import org.ibtwin.manager.internal.CollectorOptions;
import org.ibtwin.manager.internal.MKey;
import org.ibtwin.sim.internal.MadFaults;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.wire.internal.Datagram;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadClass;
import org.ibtwin.wire.internal.MadMethod;
import org.ibtwin.wire.internal.UnicastTable;
import org.junit.jupiter.api.Test;

class CollectorTest {
    private static final CollectorOptions USUAL = new CollectorOptions(2000, 0);

    private final Lab lab = Lab.of(Fabrics.fatTree2(4, "4xEDR"));
    private final List<Mad> requests = new ArrayList<>();
    private final List<Long> timesPs = new ArrayList<>();

    @Test
    void itReadsCablingTablesManagersAndCountersWithGetsAlone() {
        lab.bringUp(Lab.OPTIONS.withPriority(7));
        lab.subnet.setTrafficCounters((port, counter) -> switch (counter) {
            case XMIT_DATA_WORDS -> (1L << 40) + port.index();
            case SYMBOL_ERRORS -> port.equals(lab.host(2)) ? 1_000_000 : port.index();
            default -> 0;
        });

        Collector collector = collect(lab.host(0), USUAL, _ -> false);

        Snapshot snapshot = collector.snapshot().orElseThrow();
        assertThat(collector.notices()).isEmpty();
        assertThat(requests).map(Mad::method).containsOnly(MadMethod.GET);
        assertThat(snapshot.fabric().orElseThrow().links())
                .hasSameSizeAs(lab.fabric().links());
        assertThat(snapshot.managers())
                .singleElement()
                .matches(manager -> manager.priority() == 7 && manager.state() == ManagerReading.State.MASTER);
        assertThat(snapshot.ports()).hasSize(2 * lab.fabric().links().size());
        Places places = new Places(lab.fabric());
        for (PortReading reading : snapshot.ports()) {
            Port port = places.find(reading.port()).orElseThrow();
            boolean isStuck = port.equals(lab.host(2));
            assertThat(reading.counters().get(PortCounter.XMIT_DATA_WORDS)).hasValue((1L << 40) + port.index());
            assertThat(reading.counters().get(PortCounter.SYMBOL_ERRORS)).hasValue(isStuck ? 0xFFFF : port.index());
            assertThat(reading.counters().isSaturated(PortCounter.SYMBOL_ERRORS))
                    .isEqualTo(isStuck);
        }
        ForwardingTables tables = snapshot.tables().orElseThrow();
        for (Node node : tables.fabric().switches()) {
            byte[] held = lab.subnet.unicastTable(places.find(NodeRef.of(node)).orElseThrow());
            assertThat(held).startsWith(tables.table(node.switchIndex()));
        }
    }

    @Test
    void itKeepsToItsRateWithRepeatsToo() {
        lab.bringUp(Lab.OPTIONS.withSweepInterval(Duration.ZERO));
        Random random = new Random(1);

        Collector collector = collect(lab.host(1), new CollectorOptions(50, 0), _ -> random.nextInt(20) == 0);

        assertThat(collector.counts().retries()).isPositive();
        for (int i = 51; i < timesPs.size(); i++) {
            assertThat(timesPs.get(i) - timesPs.get(i - 51)).isGreaterThan(Lab.picoseconds(1));
        }
    }

    @Test
    void aSilentAgentIsUnknownAndTheRestIsKept() {
        lab.bringUp(Lab.OPTIONS);
        Node silent = lab.fabric().switches().getLast();
        int lid = lab.subnet.lid(silent.port(0));

        Collector collector = collect(
                lab.host(1),
                USUAL,
                datagram ->
                        datagram.mad().managementClass() == MadClass.PERFORMANCE && datagram.destinationLid() == lid);

        assertThat(collector.notices()).map(Notice::code).containsExactly("silent-port");
        assertThat(collector.counts().unanswered()).isEqualTo(1);
        assertThat(collector.snapshot().orElseThrow().ports()).allSatisfy(reading -> {
            boolean isThere = reading.port().node().guid() == silent.guid();
            assertThat(reading.isSilent()).isEqualTo(isThere);
            assertThat(reading.counters().isEmpty()).isEqualTo(isThere);
        });
    }

    @Test
    void tablesThatCannotBeReadDoNotPassForMissingRoutes() {
        lab.bringUp(Lab.OPTIONS);

        Collector collector =
                collect(lab.host(1), USUAL, datagram -> datagram.mad().attribute() == UnicastTable.ID);

        assertThat(collector.notices()).map(Notice::code).containsExactly("unreadable-tables");
        assertThat(collector.snapshot().orElseThrow().tables()).isEmpty();
    }

    @Test
    void withoutAManagerItStillReadsTheCabling() {
        Collector collector = collect(lab.host(1), USUAL, _ -> false);

        assertThat(collector.notices()).map(Notice::code).containsExactly("no-lid");
        assertThat(collector.snapshot().orElseThrow().ports())
                .isNotEmpty()
                .allMatch(reading ->
                        reading.counters().isEmpty() && reading.status().equals(Optional.of(PortStatus.INITIALIZING)));
    }

    @Test
    void aProtectedSubnetAnswersOnlyToItsKey() {
        lab.bringUp(Lab.OPTIONS.withMKey(new MKey(42, 2, 0)));

        assertThat(collect(lab.host(1), USUAL, _ -> false).snapshot()).isEmpty();
        assertThat(collect(lab.host(2), new CollectorOptions(2000, 42), _ -> false)
                        .snapshot()
                        .orElseThrow()
                        .ports())
                .noneMatch(reading -> reading.counters().isEmpty());
    }

    private Collector collect(Port port, CollectorOptions options, Predicate<Datagram> isLost) {
        lab.plane.setFaults(datagram -> {
            if (!datagram.mad().isResponse()) {
                requests.add(datagram.mad().copy());
                timesPs.add(lab.plane.nowPs());
            }
            return isLost.test(datagram) ? new long[0] : MadFaults.none().delaysPs(datagram);
        });
        Collector collector = new Collector(options, "test", Instant.EPOCH);
        lab.plane.host(port, false, collector);
        lab.run(30);
        assertThat(collector.isFinished()).isTrue();
        return collector;
    }
}
