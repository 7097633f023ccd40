package org.ibtwin.health.internal.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.fabric.PortCounter.EXCESSIVE_BUFFER_OVERRUNS;
import static org.ibtwin.fabric.PortCounter.LINK_DOWNED;
import static org.ibtwin.fabric.PortCounter.RCV_DATA_WORDS;
import static org.ibtwin.fabric.PortCounter.RCV_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_REMOTE_PHYSICAL_ERRORS;
import static org.ibtwin.fabric.PortCounter.RCV_SWITCH_RELAY_ERRORS;
import static org.ibtwin.fabric.PortCounter.SYMBOL_ERRORS;
import static org.ibtwin.fabric.PortCounter.XMIT_DISCARDS;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Severity;
import org.ibtwin.fabric.internal.observed.Cable;
import org.ibtwin.fabric.internal.observed.Counters;
import org.ibtwin.fabric.internal.observed.Gauge;
import org.ibtwin.fabric.internal.observed.PortReading;
import org.ibtwin.fabric.internal.observed.PortRef;
import org.ibtwin.fabric.internal.observed.PortStatus;
import org.ibtwin.fabric.internal.observed.Signal;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CablesTest {
    private static final String UPLINK = "leaf000:5 <-> spine000:1";
    private static final String HOST_LINK = "leaf000:1 <-> node00000 mlx5_0:1";

    private final Scene scene = new Scene();

    @Test
    void bothEndsOfACableAreOneFinding() {
        scene.count("leaf000:5", SYMBOL_ERRORS, 5000)
                .count("spine000:1", RCV_ERRORS, 900)
                .sweep();
        assertThat(scene.faults()).containsExactly("error bad-cable " + UPLINK);
        assertThat(scene.first().evidence()).contains("SymbolErrorCounter 5,000", "PortRcvErrors 900");
    }

    /** In 300 s, 4xEDR carries 3e13 bits, of which the standard lets 30 be wrong. */
    @ParameterizedTest
    @CsvSource({"29, WARNING", "31, ERROR"})
    void aRiseIsHeldAgainstTheRateThatTheStandardAllows(long errors, Severity severity) {
        scene.sweep().count("leaf000:5", SYMBOL_ERRORS, errors).sweep();
        assertThat(scene.first().severity()).isEqualTo(severity);
    }

    @Test
    void errorsThatDoNotRiseAreNoFault() {
        scene.count("leaf000:5", SYMBOL_ERRORS, 50_000)
                .count("leaf000:5", RCV_ERRORS, 7000)
                .sweep()
                .sweep();
        assertThat(scene.faults()).isEmpty();
        assertThat(scene.first().evidence()).contains("highest at leaf000:5, with 50,000");
    }

    @Test
    void aStuckCounterIsNoSignOfHealth() {
        scene.count("leaf000:5", SYMBOL_ERRORS, 65_535).sweep().sweep();
        assertThat(scene.faults()).containsExactly("warning bad-cable " + UPLINK);
        assertThat(scene.first().advice()).contains("perfquery -R -G 0x0200000000100000 5");
    }

    @Test
    void damageDownstreamIsFoldedUnderItsSource() {
        scene.count("spine000:1", RCV_ERRORS, 400)
                .count("leaf003:5", RCV_REMOTE_PHYSICAL_ERRORS, 400)
                .count("node00012", RCV_REMOTE_PHYSICAL_ERRORS, 400)
                .sweep();
        assertThat(scene.faults()).containsExactly("error bad-cable " + UPLINK);
        assertThat(scene.first().evidence()).contains("downstream, at leaf003:5, node00012");
    }

    @Test
    void damageWithNoSourceInSightDoesNotBlameTheVictimsCable() {
        scene.count("node00012", RCV_REMOTE_PHYSICAL_ERRORS, 400).sweep();
        assertThat(scene.faults()).containsExactly("warning upstream-errors upstream of node00012 mlx5_0:1");
    }

    @Test
    void aLinkThatGetsWorseIsFoundBeforeItIsBad() {
        scene.sweep();
        LongStream.of(1, 5, 20)
                .forEach(errors ->
                        scene.count("leaf000:5", SYMBOL_ERRORS, errors).sweep());
        assertThat(scene.faults()).containsExactly("warning worsening-link " + UPLINK);
        assertThat(scene.first().evidence()).contains("from 12 to 60 to 240");
    }

    @Test
    void theTimeOfTheErrorsIsGiven() {
        scene.sweep().sweep().count("leaf000:5", SYMBOL_ERRORS, 9000).sweep().sweep();
        assertThat(scene.first().evidence()).contains("between 2026-01-05 02:05 +00:00 and 2026-01-05 02:10 +00:00");
    }

    @Test
    void aRebootIsNoBadLink() {
        scene.count("node00000", RCV_DATA_WORDS, 1000).sweep();
        scene.clear("node00000").count("leaf000:1", LINK_DOWNED, 4).count("leaf000:1", SYMBOL_ERRORS, 200);
        scene.count("leaf000:1", XMIT_DISCARDS, 70)
                .count("leaf002:1", RCV_SWITCH_RELAY_ERRORS, 900)
                .sweep();
        assertThat(scene.faults()).isEmpty();
        assertThat(scene.first()).extracting(Finding::code, Finding::where).containsExactly("host-reboot", "node00000");
    }

    @Test
    void dropsThatTheAdapterLivedThroughAreFlapping() {
        scene.sweep()
                .count("leaf000:1", LINK_DOWNED, 4)
                .count("node00000", LINK_DOWNED, 4)
                .sweep();
        assertThat(scene.faults()).containsExactly("error flapping-link " + HOST_LINK);
    }

    @Test
    void dropsOnAllLinksOfASwitchAreItsRestart() {
        scene.sweep();
        scene.port("spine000").node().linkedPorts().forEach(port -> scene.count(port.peer(), LINK_DOWNED, 1));
        assertThat(scene.sweep().faults()).containsExactly("warning switch-reboot spine000");
    }

    @Test
    void aLostLinkNamesItsFormerPeer() {
        scene.dump(scene.fabric.without(List.of(scene.port("leaf000:5").link())));
        assertThat(scene.faults()).containsExactly("error missing-link " + UPLINK);
    }

    @Test
    void aLinkThatStaysDownIsNoReboot() {
        scene.sweep().dump(scene.fabric.without(List.of(scene.port("node00000").link())));
        scene.count("leaf000:1", LINK_DOWNED, 1).sweep();
        assertThat(scene.diagnosis().causes()).map(Cause::code).containsExactly("missing-link");
    }

    @Test
    void aLostSwitchAnswersForItsHosts() {
        FabricBuilder rest = Fabric.builder();
        Node lost = scene.port("leaf000").node();
        Map<Node, NodeBuilder> kept = new HashMap<>();
        scene.fabric.nodes().stream()
                .filter(node -> !node.equals(lost)
                        && (node.isSwitch() || !node.port(1).peer().node().equals(lost)))
                .forEach(node ->
                        kept.put(node, rest.addNode(node.kind(), node.guid(), node.description(), node.portCount())));
        scene.fabric.links().stream()
                .filter(link -> kept.containsKey(link.a().node())
                        && kept.containsKey(link.b().node()))
                .forEach(link -> rest.connect(
                        kept.get(link.a().node()),
                        link.a().number(),
                        kept.get(link.b().node()),
                        link.b().number(),
                        link.rate()));
        assertThat(scene.dump(rest.build()).faults()).containsExactly("error missing-node leaf000");
        assertThat(scene.first().evidence()).contains("spine003:1", "the loss of node00000");
    }

    @Test
    void aReadingBelowTheDumpIsADegradedLink() {
        scene.see(file -> file.add(PortReading.of(scene.ref("node00000"))
                .rate(LinkRate.parse("1xEDR"))
                .build()));
        assertThat(scene.faults()).containsExactly("error degraded-link " + HOST_LINK);
    }

    @Test
    void manyBadLinksOnOneSwitchAreOneCause() {
        IntStream.rangeClosed(1, 5).forEach(port -> scene.count("spine002:" + port, SYMBOL_ERRORS, 8000));
        scene.count("leaf000:1", SYMBOL_ERRORS, 8000).sweep();
        assertThat(scene.faults()).containsExactly("error bad-switch spine002", "error bad-cable " + HOST_LINK);
    }

    @Test
    void dimLightJoinsTheErrorsThatItCausesAndTheSerialNumberIsGiven() {
        Gauge light = new Gauge(List.of(-1.0, -1.2, -11.5, -0.9), OptionalDouble.of(-8), OptionalDouble.empty());
        scene.count("leaf000:5", SYMBOL_ERRORS, 5000).sweep().see(file -> file.add(module(Gauge.UNKNOWN, light)));
        assertThat(scene.faults()).containsExactly("error bad-cable " + UPLINK);
        assertThat(scene.first().evidence()).contains("receives -11.5 dBm");
        assertThat(scene.first().advice()).contains("Its serial number is MT123 (Acme X1).");
    }

    @ParameterizedTest
    @CsvSource({"69, 0", "74, 1"})
    void aModuleIsHotAboveTheCommercialRange(double celsius, int findings) {
        scene.see(file -> file.add(module(Gauge.of(List.of(celsius)), Gauge.UNKNOWN)));
        assertThat(scene.faults()).hasSize(findings).allMatch(("warning overheating " + UPLINK)::equals);
    }

    @Test
    void theAdviceSaysWhetherDisablingCutsOffAHost() {
        scene.count("leaf000:5", SYMBOL_ERRORS, 9000)
                .count("node00000", SYMBOL_ERRORS, 5000)
                .sweep();
        List<Finding> findings = scene.diagnosis().findings();
        assertThat(findings.get(0).advice()).contains("cuts off no host").doesNotContain("scontrol");
        assertThat(findings.get(1).advice())
                .contains("cuts off node00000", "`ibportstate -G 0x0200000000100000 1 disable`")
                .contains("`scontrol update NodeName=node00000 State=RESUME`");
    }

    @Test
    void theOnlyCableBetweenTwoSwitchesStrandsTheSmallerSide() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.connect(sketch.addSwitch("big", 8, 5), sketch.addSwitch("small", 8, 2));
        Scene chain =
                new Scene(sketch.build()).count("big:6", SYMBOL_ERRORS, 9000).sweep();
        assertThat(chain.first().advice()).contains("cuts off node00005, node00006", "NodeName='node[00005-00006]'");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void onAnyFabricTheOneCableWhoseErrorsRiseComesFirst(long seed) {
        Random random = new Random(seed);
        Scene any = new Scene(Fabrics.random(seed));

        any.fabric.links().forEach(link -> any.count(link.a(), SYMBOL_ERRORS, random.nextInt(60_000)));
        Link bad = any.fabric.links().get(random.nextInt(any.fabric.links().size()));
        any.sweep().count(bad.b(), RCV_ERRORS, 500).sweep();
        assertThat(any.first().ports())
                .extracting(Port::index)
                .containsExactlyInAnyOrder(bad.a().index(), bad.b().index());
        assertThat(any.diagnosis().causes()).map(Cause::code).containsOnlyOnce("bad-cable");
    }

    @Test
    void aModuleInTheDarkHasNoPeerAndIsNotDim() {
        Gauge dark = new Gauge(List.of(-40.0, -40.0, -40.0, -40.0), OptionalDouble.of(-6), OptionalDouble.empty());
        scene.snapshots.clear();
        assertThat(scene.see(file -> file.add(module(Gauge.UNKNOWN, dark))).faults())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"false, ERROR", "true, WARNING"})
    void whatFecLeavesIsAnErrorUnlessTheLinkSendsItAgain(boolean retransmits, Severity severity) {
        OptionalDouble none = OptionalDouble.empty();
        scene.see(file -> file.add(PortReading.of(scene.ref("node00000"))
                .signal(Signal.measured(none, OptionalDouble.of(3e-12), none, none))
                .signal(Signal.coded(Optional.empty(), Optional.of(retransmits)))
                .build()));
        assertThat(scene.first().severity()).isEqualTo(severity);
    }

    @ParameterizedTest
    @CsvSource({"-60, 0", "60, 1"})
    void anErrorRateFromBeforeAChosenBaselineNoLongerCounts(int minutesAfterBaseline, int findings) {
        OptionalDouble none = OptionalDouble.empty();
        Snapshot well = Snapshot.of("dump", "ibnetdiscover")
                .time(Scene.START)
                .fabric(scene.fabric)
                .build();
        Snapshot measured = Snapshot.of("file", "mlxlink")
                .time(Scene.START.plus(Duration.ofMinutes(minutesAfterBaseline)))
                .add(PortReading.of(scene.ref("node00000"))
                        .signal(Signal.measured(none, OptionalDouble.of(1e-8), none, none))
                        .build())
                .build();
        Evidence evidence = Readings.of(List.of(measured), List.of(well)).evidence(Optional.empty(), ZoneOffset.UTC);
        assertThat(Diagnosis.of(evidence, DiagnosisOptions.defaults()).findings())
                .hasSize(findings);
    }

    @Test
    void aCleanDayDoesNotHideACableThatHasJustGoneBad() {
        for (int sweep = 0; sweep < 24 * 12; sweep++) {
            scene.count("node00000", SYMBOL_ERRORS, 0).sweep();
        }
        scene.count("node00000", SYMBOL_ERRORS, 60).sweep();
        // 60 errors in 300 s at 100 Gb/s.
        assertThat(scene.first().severity()).isEqualTo(Severity.ERROR);
        assertThat(scene.first().evidence()).contains("+60 in 5 min, a bit error rate of 2e-12");
    }

    @Test
    void oldOverrunsOnABusyLinkDoNotBlameItsCable() {
        scene.count("node00000", EXCESSIVE_BUFFER_OVERRUNS, 15)
                .count("node00000", RCV_ERRORS, 14)
                .count("node00000", RCV_DATA_WORDS, 1L << 50)
                .sweep();
        assertThat(scene.faults()).isEmpty();
        assertThat(scene.first().evidence()).contains("ExcessiveBufferOverrunErrors is highest at node00000");
    }

    @Test
    void theDetailsOfReceiveErrorsStandInForTheCounter() {
        Counters details =
                Counters.builder().add("PortLocalPhysicalErrors", 7000, false).build();
        scene.see(file -> file.add(
                PortReading.of(scene.ref("leaf000:5")).counters(details).build()));
        assertThat(scene.faults()).containsExactly("error bad-cable " + UPLINK);
        assertThat(scene.first().evidence()).contains("damaged packets");
    }

    @Test
    void aCabledPortThatTurnedToEthernetIsALostLink() {
        scene.see(file ->
                file.add(PortReading.of(scene.ref("node00000")).ethernet().build()));
        assertThat(scene.faults()).containsExactly("error missing-link " + HOST_LINK);
        assertThat(scene.first().advice()).contains("mlxconfig");
    }

    @Test
    void aFabricWithNoManagerIsOneCause() {
        scene.fabric
                .links()
                .forEach(link -> scene.see(file -> file.add(PortReading.of(PortRef.of(link.a()))
                        .status(PortStatus.INITIALIZING)
                        .build())));
        assertThat(scene.faults()).singleElement().asString().startsWith("error inactive-link");
    }

    private PortReading module(Gauge celsius, Gauge rxDbm) {
        return PortReading.of(scene.ref("leaf000:5"))
                .cable(new Cable(
                        "Acme", "X1", "MT123", Optional.empty(), OptionalDouble.empty(), celsius, rxDbm, Gauge.UNKNOWN))
                .build();
    }
}
