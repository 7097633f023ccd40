package org.ibtwin.health.internal.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.fabric.PortCounter.RCV_CONSTRAINT_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;
import static org.ibtwin.fabric.PortCounter.XMIT_WAIT_TICKS;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.Severity;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.ManagerReading;
import org.ibtwin.fabric.internal.observed.NodeReading;
import org.ibtwin.fabric.internal.observed.NodeRef;
import org.ibtwin.fabric.internal.observed.PathReading;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.routing.trace.Trace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrafficAndNodesTest {
    /** Half of five minutes on 4xEDR. */
    private static final long LONG_WAIT = 468_750_000_000L;

    private final Scene scene = new Scene();

    @Test
    void waitingIsFollowedToThePortThatDoesNotWait() {
        scene.sweep();
        Stream.of("node00000", "leaf000:5", "spine000:4")
                .forEach(port -> scene.count(port, XMIT_WAIT_TICKS, LONG_WAIT));
        scene.count("leaf003:2", XMIT_DATA_WORDS, 9_000_000)
                .count("leaf003:1", XMIT_DATA_WORDS, 1000)
                .sweep();
        assertThat(scene.faults()).containsExactly("warning congestion leaf003:2 <-> node00013 mlx5_0:1");
        assertThat(scene.first().evidence()).contains("50% of the time", "waiting upstream, at", "leaf000:5");
    }

    @Test
    void waitingForAHostIsFoldedUnderItsSlowSlot() {
        NodeReading slot = NodeReading.of(scene.ref("node00012").node())
                .pcie(new Pcie(3, 4))
                .capablePcie(new Pcie(3, 16))
                .build();
        scene.sweep().count("leaf003:1", XMIT_WAIT_TICKS, LONG_WAIT).count("spine000:4", XMIT_WAIT_TICKS, LONG_WAIT);
        assertThat(scene.sweep().faults()).containsExactly("warning congestion leaf003:1 <-> node00012 mlx5_0:1");
        assertThat(scene.see(file -> file.add(slot)).faults()).containsExactly("error slow-pcie node00012 mlx5_0");
        assertThat(scene.first().evidence()).contains("about 29 Gb/s", "waiting upstream, at spine000:4");
    }

    @Test
    void refusedKeysNameTheHostThatSendsThem() {
        scene.sweep().count("leaf000:2", RCV_CONSTRAINT_ERRORS, 40).sweep();
        assertThat(scene.faults()).containsExactly("error partition-violation leaf000:2 <-> node00001 mlx5_0:1");
        assertThat(scene.first().evidence()).contains("node00001 mlx5_0:1 sends in a partition");
    }

    @Test
    void firmwareIsComparedByNumberAndOnlyOnLikeBoards() {
        scene.see(file -> file.add(firmware("node00000", "A", "16.9.1"))
                .add(firmware("node00001", "A", "16.10.1"))
                .add(firmware("node00002", "B", "12.1.1")));
        assertThat(scene.faults()).containsExactly("warning mixed-firmware node00000 mlx5_0");
    }

    @ParameterizedTest
    @CsvSource({
        "MASTER, 3, MASTER, 9, ERROR, 'node00001 mlx5_0 wins, since its priority is the highest'",
        "STANDBY, 0, MASTER, 0, WARNING, 'node00000 mlx5_0 wins, since the priorities are equal and its GUID'",
        "MASTER, 9, STANDBY, 3, INFO, node00000 mlx5_0 wins"
    })
    void theWinningManagerIsNamedWithTheReason(
            ManagerReading.State first,
            int priority,
            ManagerReading.State second,
            int other,
            Severity severity,
            String why) {
        scene.see(file -> file.add(new ManagerReading(scene.ref("node00000"), first, priority))
                .add(new ManagerReading(scene.ref("node00001"), second, other)));
        assertThat(scene.first().severity()).isEqualTo(severity);
        assertThat(scene.first().evidence()).startsWith(why);
    }

    @Test
    void silentHostsAreFoldedUnderTheBadLinkBeforeThem() {
        scene.count("spine000:1", RCV_ERRORS, 900).sweep();
        scene.see(
                file -> file.add(PortReading.of(scene.ref("node00000")).silent().build())
                        .add(PortReading.of(scene.ref("node00001")).silent().build()));
        assertThat(scene.faults()).containsExactly("error bad-cable leaf000:5 <-> spine000:1");
        assertThat(scene.first().evidence()).contains("the silence of node00000");
    }

    @Test
    void failingPairsAreTracedToTheLinkThatTheyShare() {
        scene.see(file -> file.add(failed("node00004", "node00000")).add(failed("node00000", "node00020")));
        assertThat(scene.faults()).containsExactly("error failing-path leaf000:1 <-> node00000 mlx5_0:1");
    }

    @Test
    void withTablesSlowPairsAreTracedToALinkBetweenSwitches() {
        scene.withTables();
        Routes routes = Routes.onOneLane(scene.tables.orElseThrow());
        Link bad = scene.port("leaf000:5").link();
        Snapshot.Builder before = Snapshot.of("before", "perftest");
        Snapshot.Builder after = Snapshot.of("after", "perftest");
        for (Port from : scene.fabric.hostPorts().subList(0, 4)) {
            for (Port to : scene.fabric.hostPorts().subList(4, 32)) {
                boolean crosses = Stream.of(Trace.of(routes, from, to.lid()), Trace.of(routes, to, from.lid()))
                        .anyMatch(trace ->
                                trace.hops().stream().anyMatch(hop -> hop.link().equals(bad)));
                before.add(bandwidth(from, to, 97));
                after.add(bandwidth(from, to, crosses ? 40 : 96));
            }
        }
        scene.snapshots.addAll(List.of(before.build(), after.build()));
        assertThat(scene.faults()).containsExactly("warning slow-path leaf000:5 <-> spine000:1");
        assertThat(scene.first().evidence()).contains("measured 40 Gb/s, where the baseline has 97 Gb/s");
    }

    @Test
    void aJobSeesOnlyWhatLiesOnItsPaths() {
        Stream.of("leaf000:5", "leaf000:3", "leaf005:5").forEach(port -> scene.count(port, SYMBOL_ERRORS, 9000));
        scene.sweep().options = DiagnosisOptions.defaults().withHosts("node[00000,00004]");
        assertThat(scene.faults()).containsExactly("error bad-cable leaf000:5 <-> spine000:1");
        assertThat(scene.diagnosis().offPath()).isEqualTo(2);
    }

    @Test
    void readingsWithNoTimesAreOrderedByTheirCounters() {
        scene.count("leaf000:5", SYMBOL_ERRORS, 10)
                .sweep()
                .count("leaf000:5", SYMBOL_ERRORS, 500)
                .sweep();
        List<Snapshot> undated = IntStream.of(1, 2)
                .mapToObj(index -> Snapshot.of("file" + index, "perfquery")
                        .add(scene.snapshots.get(index).ports().getFirst())
                        .build())
                .toList();
        assertThat(Chronology.order(undated.reversed(), _ -> Scene.START)).isEqualTo(undated);
    }

    @Test
    void dumpsOfDifferentFabricsAreRefused() {
        FabricBuilder other = Fabric.builder();
        other.addNode(NodeKind.SWITCH, 77, "elsewhere", 8);
        assertThatThrownBy(scene.dump(other.build())::diagnosis).hasMessageContaining("one fabric at a time");
    }

    @Test
    void aPortThatWaitsIsNeverNamedAsTheRoot() {
        scene.sweep()
                .count("leaf000:5", XMIT_WAIT_TICKS, 2 * LONG_WAIT)
                .count("spine000:4", XMIT_WAIT_TICKS, LONG_WAIT / 4)
                .count("spine000:4", XMIT_DATA_WORDS, 9_000_000)
                .count("leaf003:2", XMIT_DATA_WORDS, 9_000_000)
                .sweep();
        assertThat(scene.faults()).containsExactly("warning congestion leaf003:2 <-> node00013 mlx5_0:1");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "5000, 1"})
    void discardsAreCongestionOnlyIfTheirDetailsAllowIt(long timeouts, int findings) {
        Counters counters = Counters.builder()
                .add(XMIT_DISCARDS, 5000)
                .add("PortSwHOQLifetimeLimitDiscards", timeouts, false)
                .build();
        scene.see(file -> file.add(
                PortReading.of(scene.ref("leaf000:1")).counters(counters).build()));
        assertThat(scene.faults()).hasSize(findings);
    }

    @Test
    void hostsThatFailToReachOneAddressAreNotBlamedForIt() {
        PortRef address = NodeRef.UNKNOWN.withHost("10.0.0.5").port(PortRef.UNNUMBERED);
        Stream.of("node00000", "node00009", "node00017")
                .forEach(host -> scene.see(file ->
                        file.add(PathReading.failed(List.of(scene.ref(host), address), "NCCL", "retries exceeded"))));
        assertThat(scene.faults()).containsExactly("error failing-path 10.0.0.5");
    }

    @Test
    void withoutTheCablingFailingPairsAreTracedToTheHostThatTheyShare() {
        scene.snapshots.clear();
        scene.see(file -> file.add(failed("node00004", "node00000")).add(failed("node00000", "node00020")));
        assertThat(scene.faults()).containsExactly("error failing-path node00000 mlx5_0");
    }

    @Test
    void withNoBaselinePairsAreHeldAgainstEachOther() {
        List<Port> hosts = scene.fabric.hostPorts();
        IntStream.range(0, 8)
                .forEach(from -> scene.see(file ->
                        file.add(bandwidth(hosts.get(from), hosts.get(from + 1), from == 4 || from == 5 ? 40 : 97))));
        assertThat(scene.faults()).containsExactly("warning slow-path leaf001:2 <-> node00005 mlx5_0:1");
        assertThat(scene.first().evidence()).contains("where most like tests have 97 Gb/s");
    }

    @Test
    void aSlowSlotOfAnEthernetCardIsNoFaultOfTheFabric() {
        NodeRef card =
                NodeRef.UNKNOWN.withHost("node00000").withDevice("03:00.0").onEthernet();
        scene.see(file -> file.add(NodeReading.of(card)
                .pcie(new Pcie(3, 4))
                .capablePcie(new Pcie(3, 8))
                .build()));
        assertThat(scene.faults()).isEmpty();
    }

    private NodeReading firmware(String host, String board, String version) {
        return NodeReading.of(scene.ref(host).node())
                .model("MT4119")
                .board(board)
                .firmware(version)
                .build();
    }

    private PathReading failed(String from, String to) {
        return PathReading.failed(List.of(scene.ref(from), scene.ref(to)), "NCCL", "retries exceeded");
    }

    private static PathReading bandwidth(Port from, Port to, double gbps) {
        return new PathReading(
                List.of(PortRef.of(from), PortRef.of(to)),
                "ib_write_bw",
                65_536,
                OptionalDouble.empty(),
                OptionalDouble.of(gbps),
                "");
    }
}
