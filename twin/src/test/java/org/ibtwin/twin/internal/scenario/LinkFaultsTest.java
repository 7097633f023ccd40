package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.sim.LinkErrors;
import org.ibtwin.sim.ModuleReading;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.RunningJob;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobPlan;
import org.ibtwin.wire.internal.PortState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** All links are 10 m of optical 4xEDR without FEC, which have a margin of 3 dB. */
class LinkFaultsTest {
    private static final long MS = 1_000_000_000;
    private static final Fabric TREE = Fabrics.fatTree2(4, "4xEDR");
    private static final Port NEAR = NodeLookup.of(TREE).port("leaf000:3");
    private static final Port FAR = NEAR.peer();
    private static final SimulationSettings SETTINGS =
            SimulationSettings.defaults().withAckTimeoutPs(MS / 10);

    private final Testbed testbed = newTestbed();

    @AfterEach
    void close() {
        testbed.close();
    }

    @Test
    void anIdleLinkCountsErrorsAtBothEndsWhileTheFaultLasts() {
        strike("ber leaf000:3 1e-7 at 1s for 2s");
        testbed.runUntil(9_000 * MS);

        for (Port port : List.of(NEAR, FAR)) {
            assertThat((double) at(port).symbolErrors()).isCloseTo(1e-7 * 100e9 * 2, withinPercentage(3));
            assertThat(at(port).worstRawBer()).isEqualTo(1e-7);
            assertThat(at(port).rawBer()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "margin leaf000:3 1dB, 1, 1",
        "rx-ber leaf000:3 1e-12, 0, 3",
        "heat leaf000:3 80C, 3, -0.4",
        "ageing leaf000:3 5y, 2, 2",
        "dust leaf000:3 1.5dB, 0, 0",
        "bend leaf000:3 15mm, 1.6, 1.6",
        "bend leaf000:3 5cm, 3, 3",
        "interference leaf000:3 2dB, 1, 1",
        "tx-power leaf000:3 1dB, 3, 5",
        "pre-emphasis leaf000:3 4dB, 3, 5",
        "pre-emphasis leaf000:3 10dB, 3, 4"
    })
    void eachCauseMovesTheMarginAtTheEndsThatItReaches(String fault, double nearDb, double farDb) {
        strike(fault);
        testbed.runUntil(MS);

        assertThat(at(NEAR).marginDb()).isCloseTo(nearDb, within(1e-6));
        assertThat(at(FAR).marginDb()).isCloseTo(farDb, within(1e-6));
    }

    @Test
    void aModuleThatWarmsUpGraduallyTellsOfItAndSendsLessLight() {
        strike("heat leaf000:3 85C over 10s", "dust leaf000:3 0.5dB");
        testbed.runUntil(5_050 * MS);
        assertThat(module(NEAR).temperatureCelsius()).isEqualTo(65);
        assertThat(at(FAR).symbolErrors()).isZero();
        testbed.runUntil(11_000 * MS);

        assertThat(module(NEAR).temperatureCelsius()).isEqualTo(85);
        assertThat(module(FAR).temperatureCelsius()).isEqualTo(45);
        assertThat(module(NEAR).sentDbm()).isCloseTo(-2.3, within(1e-9));
        assertThat(module(FAR).receivedDbm()).isCloseTo(-2.3 - 0.5 - 1.03, within(1e-9));
        assertThat(at(FAR).symbolErrors()).isGreaterThan(1000);
        assertThat(at(NEAR).symbolErrors()).isZero();
    }

    @Test
    void aPoorLinkRecoversAndAWorseOneGoesDownAndTrainsToALowerSpeed() {
        strike("ber leaf000:3 1e-5", "ber leaf000:3 1e-3 at 20s");
        testbed.runUntil(20_000 * MS);
        assertThat(at(NEAR).recoveries()).isPositive();
        assertThat(at(NEAR).downs()).isZero();
        testbed.runUntil(22_000 * MS);

        assertThat(at(NEAR).downs()).isOne();
        assertThat(at(NEAR).rate()).hasToString("4xFDR");
        assertThat(testbed.subnet().state(NEAR)).isEqualTo(PortState.ACTIVE);
        assertThat(testbed.timeline())
                .extracting(event -> event.kind().toString())
                .containsSubsequence("link", "reroute", "link", "reroute");
    }

    @Test
    void aLinkThatHoldsAtNoSpeedStaysDownUntilItsFaultEnds() {
        strike("margin leaf000:3 -30dB for 5500ms");
        testbed.runUntil(5_000 * MS);
        assertThat(testbed.subnet().state(NEAR)).isEqualTo(PortState.DOWN);
        testbed.runUntil(7_000 * MS);

        assertThat(testbed.subnet().state(NEAR)).isEqualTo(PortState.ACTIVE);
        assertThat(at(NEAR).rate()).hasToString("4xEDR");
    }

    @Test
    void aFlappingLinkGoesDownOnceInEachPeriodAndEndsUp() {
        strike("flap leaf000:3 200ms for 850ms");
        testbed.runUntil(2_000 * MS);

        assertThat(at(FAR).downs()).isEqualTo(5);
        assertThat(testbed.timeline())
                .filteredOn(event -> event.text().endsWith("loses contact again"))
                .extracting(Event::timePs)
                .containsExactly(200 * MS, 400 * MS, 600 * MS, 800 * MS);
        assertThat(testbed.subnet().state(NEAR)).isEqualTo(PortState.ACTIVE);
    }

    @Test
    void aLinkWithOneLaneLeftCarriesAQuarter() {
        strike("rate node00000 1xEDR");
        testbed.runUntil(MS);
        RunningJob job = start(testbed);
        testbed.runUntil(100 * MS);

        assertThat(job.result().meanHostGbps()).isCloseTo(25, withinPercentage(3));
    }

    @Test
    void readingCountersChangesNoResult() {
        assertThat(runWithErrors(true)).isEqualTo(runWithErrors(false));
    }

    @ParameterizedTest
    @CsvSource({
        "ber leaf000:3 lots, no bit error rate",
        "ber leaf000 1e-7, has no cable",
        "heat leaf000:3 80, no temperature",
        "dust leaf000:3 -1dB, 0 to 100 dB",
        "rate leaf000:3 4xHDR, no more than 4xEDR",
        "flap leaf000:3 1ns, at least 10 us",
        "flap leaf000:3 1s over 1s, cannot come gradually"
    })
    void aFaultThatMakesNoSenseIsRefusedAtOnce(String fault, String why) {
        assertThatThrownBy(() -> strike(fault))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(why);
    }

    private static SimulationResult runWithErrors(boolean reading) {
        try (Testbed own = newTestbed()) {
            strike(own, "ber node00000 1e-6 over 100us");
            RunningJob job = start(own);
            for (long timePs = 0; reading && timePs < MS; timePs += MS / 300) {
                own.runUntil(timePs);
                assertThat(own.network().portTraffic()).isNotEmpty();
            }
            own.runUntil(10 * MS);
            assertThat(job.result().retransmittedPackets()).isPositive();
            return job.result();
        }
    }

    private static RunningJob start(Testbed testbed) {
        JobPlan plan = Job.of("shift")
                .withSizeBytes(4 << 20)
                .plan(TREE, TREE.hostPorts().subList(0, 2), SETTINGS);
        return testbed.network().startJob(plan.rankPorts(), plan.workload());
    }

    private static Testbed newTestbed() {
        return new Testbed(Router.route(TREE, RoutingOptions.defaults()).routes(), 1, SETTINGS, Management.defaults());
    }

    private static void strike(Testbed testbed, String... faults) {
        Targets targets = new Targets(TREE, Management.defaults(), Map.of());
        List.of(faults).forEach(fault -> testbed.schedule(Fault.parse(fault), targets));
    }

    private void strike(String... faults) {
        strike(testbed, faults);
    }

    private LinkErrors at(Port port) {
        return testbed.physicalLayer().errorsAt(port, testbed.nowPs());
    }

    private ModuleReading module(Port port) {
        return at(port).module().orElseThrow();
    }
}
