package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.internal.scenario.Scripts.MS;
import static org.ibtwin.twin.internal.scenario.Scripts.PACKET_PS;
import static org.ibtwin.twin.internal.scenario.Scripts.US;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stall after a cut, against what the timers add up to. A small message leaves each millisecond. */
class StallTest {
    /** More than a small message and its ACK take across three switches. */
    private static final long ROUND_TRIP_PS = 4 * US;

    /** The short way between the two leaves is their own link. */
    private static final String TRIANGLE = """
            version: 1
            fabric:
              rate: 4xEDR
              switches: left, right, top
              hosts: n1, n2
              links:
                - {from: "n1, n2", to: "left, right", pairing: spread}
                - {from: "left, right, top", to: "left, right, top"}
            """;

    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(0, 6);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aMigrationComesWhenEveryTryHasTimedOut(long seed) {
        Random random = new Random(seed * 7919);
        int exponent = 4 + random.nextInt(8);
        int retries = random.nextInt(8);
        String settings = "settings: {ack-timeout: %d, retry-count: %d}\n".formatted(exponent, retries);

        Outcome outcome = run(Scripts.DUAL_STAR + settings, "migration", "link-down n2:1 at 2.5ms");

        assertStall(outcome, (retries + 1) * timeoutPs(exponent));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aHeartbeatSwitchesOverWhenTheLastBeatThatMayBeMissedIsOverdue(long seed) {
        Random random = new Random(seed * 7919);
        long beatUs = 1_100 + 100L * random.nextInt(90);
        int misses = 1 + random.nextInt(4);
        long cutUs = 2_550 + 1_000L * random.nextInt(10);
        String failover = "active-standby heartbeat %dus misses %d".formatted(beatUs, misses);

        Outcome outcome = run(Scripts.TWO_SUBNETS, failover, "switch-down a at " + cutUs + "us");

        long firstLostMessageUs = Math.ceilDiv(cutUs, 1_000) * 1_000;
        long givenUpUs = (Math.ceilDiv(cutUs, beatUs) + misses) * beatUs;
        assertStall(outcome, (givenUpUs - firstLostMessageUs) * US);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void reroutingHelpsAtTheFirstRetryAfterTheManagerIsDone(long retriesInVain) {
        // The manager's MADs take under a millisecond here, which is well within half a timeout.
        long routingPs = retriesInVain * timeoutPs(10) + timeoutPs(10) / 2;
        String more = "settings: {ack-timeout: 10}\nmanagers: {routing-time: %dps}\n".formatted(routingPs);

        Outcome outcome = run(TRIANGLE + more, "none", "link-down left:2 at 2.5ms", "period: 1s, offset: 3ms");

        assertStall(outcome, (retriesInVain + 1) * timeoutPs(10));
    }

    @Test
    void aLaterMessageOnTheMendedRouteDrawsANakAndSoBeatsTheTimeout() {
        Outcome outcome = run(TRIANGLE + "managers: {routing-time: 4.6ms}\n", "none", "link-down left:2 at 2.5ms");

        // The routes are mended between 7 and 8 ms, and the first message was lost at 3 ms.
        assertStall(outcome, 5 * MS);
    }

    /** The NAK also covers the last packets from before the cut, which no ACK had. */
    @ParameterizedTest
    @CsvSource({"packet, 100us", "packet, 102us", "flow, 100us"})
    void aLongMessageStallsUntilItsRouteIsMended(String engine, String cut) {
        Outcome outcome =
                Scripts.read(folder, TRIANGLE + """
                        settings: {engine: %s}
                        managers: {routing-time: 4ms}
                        workloads: [{workload: incast, size: 128MiB, hosts: "n2,n1"}]
                        faults: [link-down left:2 at %s]
                        """.formatted(engine, cut)).run();

        assertThat(outcome.activities().getFirst().longestStallPs()).isBetween(4 * MS, 5 * MS);
    }

    /** The manager mends this message's way before the way back. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void ifItsOneNakIsLostItWaitsForTheTimeout(String engine) {
        Outcome outcome = Scripts.read(folder, TRIANGLE + """
                        settings: {engine: %s, ack-timeout: 14}
                        managers: {routing-time: 4ms}
                        workloads: [{workload: incast, size: 128MiB, hosts: "n1,n2"}]
                        faults: [link-down left:2 at 100us]
                        """.formatted(engine)).run();

        assertThat(outcome.activities().getFirst().longestStallPs()).isCloseTo(timeoutPs(14), withinPercentage(0.1));
    }

    /** A port that is armed takes packets in, and cannot answer until it is active too. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aReceiverWhoseLinkComesBackLosesItsNakToo(String engine) {
        Outcome outcome = Scripts.read(folder, TRIANGLE + """
                        settings: {engine: %s, ack-timeout: 14}
                        workloads: [{workload: incast, size: 64MiB, hosts: "n1,n2"}]
                        faults: [link-down n1:1 at 100us for 20us]
                        """.formatted(engine)).run();

        assertThat(outcome.activities().getFirst().longestStallPs()).isCloseTo(timeoutPs(14), withinPercentage(0.1));
        assertThat(outcome.notices().toString().contains("can hang on a few microseconds"))
                .isEqualTo(engine.equals("flow"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void underAdaptiveRoutingALostPacketIsMissedOnlyAfter4096Others(String engine) {
        Outcome outcome = loseOneOfTwoCables("engine: " + engine, "64MiB");

        assertThat(outcome.activities().getFirst().longestStallPs()).isCloseTo(4096 * PACKET_PS, withinPercentage(2));
    }

    @ParameterizedTest
    @CsvSource({"packet, 8MiB, 2000", "flow, 8MiB, 2000", "packet, 64MiB, 300", "flow, 64MiB, 300"})
    void atATimeoutOnlyWhatTheReceiverHasNotKeptIsSentAgain(String engine, String size, long timeoutUs) {
        Outcome outcome = loseOneOfTwoCables("engine: %s, ack-timeout: %dus".formatted(engine, timeoutUs), size);

        SimulationResult run = outcome.activities().getFirst().job().simulation();
        assertThat(outcome.activities().getFirst().longestStallPs()).isCloseTo(timeoutUs * US, withinPercentage(3));
        assertThat(run.retransmittedPackets()).isBetween(1L, 40L);
        assertThat(run.deliveredBytes()).isEqualTo(Quantities.parseBytes(size));
    }

    /** A kilometre holds 5 us of data, and each cable carries half of the flow. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aCableThatDiesLosesWhatIsOnIt(String engine) {
        Outcome outcome =
                loseOneOfTwoCables("engine: " + engine + ", cable: left:2 length=1km; left:3 length=1km", "1MiB");

        assertThat(outcome.lostPackets()).isCloseTo(5 * US / PACKET_PS / 2, within(2L));
    }

    @Test
    void aManagerThatIsSlowerThanAllRetriesLosesMessages() {
        String more = "settings: {ack-timeout: 8, retry-count: 2}\nmanagers: {routing-time: 5ms}\n";

        Outcome outcome = run(TRIANGLE + more, "none", "link-down left:2 at 2.5ms");

        // The connection of the message at 3 ms dies after 3.15 ms, and takes those at 4, 5 and 6 ms with it.
        assertThat(outcome.streams().getFirst().lostMessages()).isEqualTo(4);
        assertThat(outcome.activities().getFirst().longestStallPs())
                .isBetween(3 * timeoutPs(8), 3 * timeoutPs(8) + ROUND_TRIP_PS);
        assertThat(outcome.hasPassed()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("fatTrees")
    void withDefaultSettingsAPermutationThatLosesASpineDeliversEveryByte(Fabric tree) {
        RoutedFabric routed = RoutedFabric.of(
                new FabricFile(tree, FabricFormat.IBSIM, List.of(), List.of()), RoutedFabricOptions.defaults());
        Job job = Job.of("permutation");
        long undisturbedPs = job.run(routed, SimulationSettings.defaults()).completionPs();

        Outcome outcome = Scenario.of(
                        routed, List.of(new Activity("job", new Load.OfJob(job), 0, Transport.defaults())))
                .withFaults(List.of(Fault.parse("switch-down spine001").at(undisturbedPs / 4)))
                .run();

        assertThat(outcome.lostPackets()).isPositive();
        assertThat(outcome.activities().getFirst().job().simulation().deliveredBytes())
                .isEqualTo((long) tree.hosts().size() << 20);
        assertThat(outcome.hasPassed()).isTrue();
    }

    static List<Fabric> fatTrees() {
        return List.of(Fabrics.fatTree2(8, "4xEDR"), Fabrics.fatTree3(4, "4xNDR"));
    }

    private static long timeoutPs(int exponent) {
        return Math.round(4.096e6 * Math.pow(2, exponent));
    }

    /** The first message that was lost is the latest, and by just as much. */
    private static void assertStall(Outcome outcome, long expectedPs) {
        assertThat(outcome.activities().getFirst().longestStallPs()).isBetween(expectedPs, expectedPs + ROUND_TRIP_PS);
        assertThat(outcome.streams().getFirst().worstLatencyPs().orElseThrow())
                .isBetween(expectedPs, expectedPs + ROUND_TRIP_PS);
        assertThat(outcome.streams().getFirst().lostMessages()).isZero();
    }

    private Outcome loseOneOfTwoCables(String settings, String size) {
        return Scripts.read(folder, """
                        version: 1
                        fabric:
                          rate: 4xEDR
                          switches: left, right
                          hosts: n1, n2
                          links:
                            - {from: "n1, n2", to: "left, right", pairing: spread}
                            - {from: left, to: right, cables: 2}
                        settings: {%s, adaptive: on, cable-length: 100m}
                        workloads: [{workload: incast, size: %s}]
                        faults: [link-down left:2 at 50us]
                        """.formatted(settings, size)).run();
    }

    private Outcome run(String head, String failover, String fault) {
        return run(head, failover, fault, "period: 1ms");
    }

    private Outcome run(String head, String failover, String fault, String timing) {
        return Scripts.read(folder, head + """
                        workloads:
                          - duration: %dps
                            failover: %s
                            streams: [{name: s, from: n1, to: n2, size: 64, %s}]
                        faults: [%s]
                        """.formatted(20 * MS, failover, timing, fault))
                .run();
    }
}
