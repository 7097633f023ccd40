package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.internal.scenario.Scripts.DUAL_STAR;
import static org.ibtwin.twin.internal.scenario.Scripts.MS;
import static org.ibtwin.twin.internal.scenario.Scripts.US;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.ScenarioResult;
import org.ibtwin.twin.Scenarios;
import org.ibtwin.workload.StreamResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
    private static final String CHAIN = """
            settings: {ack-timeout: 4, retry-count: 1}
            workloads:
              - name: radar
                duration: 10ms
                failover: %s
                streams:
                  - {name: raw, from: "n[1-4]", to: n5, size: 4KiB, period: 1ms, deadline: 50us}
                  - {name: sum, after: raw, compute: 100us, to: n6, size: 64, deadline: 300us}
            """;

    @TempDir
    Path folder;

    @Test
    void aJobThatMeetsNoFaultRunsJustAsItDoesAlone() {
        Scenario scenario = read(DUAL_STAR + "workloads: [{workload: alltoall, size: 256KiB}]");
        SimulationResult alone = Job.of("alltoall")
                .withSizeBytes(256 << 10)
                .run(scenario.fabric(), scenario.settings())
                .simulation();

        Outcome managed = withFaults(scenario, "switch-down a at 1s").run();

        assertThat(simulation(scenario.run())).isEqualTo(alone);
        assertThat(simulation(managed)).isEqualTo(alone);
        assertThat(managed.notices()).extracting(Notice::code).contains("fault-too-late");
    }

    @Test
    void threadsChangeNothing() {
        Scenario scenario = withFaults(
                read(DUAL_STAR + CHAIN.formatted("weighted 7:3 heartbeat 200us")
                        + "  - {workload: uniform, size: 64KiB, duration: 2ms, start: 1ms, failover: migration}"),
                "switch-down a at 2.01ms for 3ms",
                "rate n6:2 1xQDR at 4ms");

        Outcome one = scenario.withSettings(scenario.settings().withThreads(1)).run();
        Outcome three =
                scenario.withSettings(scenario.settings().withThreads(3)).run();

        assertThat(one.timeline()).hasSizeGreaterThan(6);
        assertThat(three).isEqualTo(one);
    }

    @Test
    void aChainsLatencyIsThatOfItsHopsAndStages() {
        List<StreamResult> streams =
                read(DUAL_STAR + CHAIN.formatted("none")).run().streams();

        StreamResult raw = streams.getFirst();
        StreamResult sum = streams.getLast();
        assertThat(sum.worstLatencyPs())
                .hasValue(raw.worstLatencyPs().orElseThrow()
                        + 100 * US
                        + sum.worstTransitPs().orElseThrow());
        assertThat(sum.marginPs()).hasValue(300 * US - sum.worstLatencyPs().orElseThrow());
        assertThat(List.of(raw.messages(), sum.messages())).containsExactly(40L, 10L);
    }

    @Test
    void aStageThatIsSlowerThanThePeriodFallsBehind() {
        StreamResult sum = read(DUAL_STAR + CHAIN.formatted("none").replace("100us", "1100us"))
                .run()
                .streams()
                .getLast();

        assertThat(sum.jitterPs().orElseThrow()).isCloseTo(9 * 100 * US, withinPercentage(0.1));
        assertThat(sum.lateMessages()).isEqualTo(10);
    }

    @Test
    void aNodeThatWritesAstrayLosesOnlyItsOwnChannelAndWhatDependsOnIt() {
        Outcome outcome = withFaults(read(DUAL_STAR + CHAIN.formatted("none")), "misaddress n3 at 2.5ms for 3ms")
                .run();

        StreamResult raw = outcome.streams().getFirst();
        assertThat(raw.affectedChannels()).isEqualTo(1);
        assertThat(raw.missedDeadlines()).isEqualTo(3);
        assertThat(raw.marginPs()).isEmpty();
        assertThat(outcome.streams().getLast().lostMessages()).isEqualTo(3);
    }

    @Test
    void aFaultFromTheStartStrikesTheFirstMessages() {
        Scenario scenario = read(DUAL_STAR + "workloads: [{workload: shift, hosts: 'n[1-4]:1', size: 64}]");

        assertThat(simulation(withFaults(scenario, "misaddress n2").run()).failedMessages())
                .isEqualTo(1);
    }

    @Test
    void aGroupTakesBothPathsAtOnce() {
        Scenario scenario = read(DUAL_STAR + CHAIN.formatted("migration") + "groups: {board: [a, 'n2:2']}");

        StreamResult raw = withFaults(scenario, "group-down board at 4.5ms")
                .run()
                .streams()
                .getFirst();

        assertThat(raw.worstSource()).isEqualTo(1);
        assertThat(raw.lostMessages()).isEqualTo(5);
    }

    @Test
    void aHostThatIsSwitchedOnAgainGetsItsAddressBackAndSendsOn() {
        Outcome outcome = withFaults(read(DUAL_STAR + CHAIN.formatted("none")), "host-down n1 at 1.5ms for 2.6ms")
                .run();

        assertThat(outcome.streams().getFirst().lostMessages()).isEqualTo(3);
    }

    @Test
    void aLongMessageOnTwoPathsCountsAsItComesInAndOnlyOnce() {
        ActivityResult result = read(DUAL_STAR + """
                        workloads:
                          - {workload: incast, hosts: 'n[1-2]', size: 16MiB, failover: active-standby heartbeat 50us}
                        faults: [switch-down a at 500us]
                        """).run().activities().getFirst();

        assertThat(result.before().orElseThrow().gbps()).isCloseTo(100.0 * 4096 / 4122, withinPercentage(1));
        assertThat(result.job().simulation().deliveredBytes()).isEqualTo(16 << 20);
    }

    @Test
    void aSlowerLinkCarriesAsMuchLess() {
        Scenario scenario = read(DUAL_STAR + "workloads: [{workload: incast, hosts: 'n[1-2]:1', size: 16MiB}]");

        ActivityResult result = withFaults(scenario, "rate n1:1 1xEDR at 500us")
                .run()
                .activities()
                .getFirst();

        assertThat(result.before().orElseThrow().gbps()).isCloseTo(100.0 * 4096 / 4122, withinPercentage(1));
        assertThat(result.after().orElseThrow().gbps()).isCloseTo(25.0 * 4096 / 4122, withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({"switch-down a at 3.01ms, 1", "switch-down a at 3.99ms, 1", "host-down n4 at 3.3ms, 0.747"})
    void streamsKeepTheThroughputOfTheChannelsThatSurvive(String fault, double share) {
        Outcome outcome = withFaults(read(DUAL_STAR + CHAIN.formatted("migration")), fault)
                .run();

        assertThat(outcome.activities().getFirst().throughputKept().orElseThrow())
                .isCloseTo(share, withinPercentage(0.1));
    }

    /** A message takes 80% of its period, so a stall of 2 ms takes 8 ms to work off. */
    @ParameterizedTest
    @CsvSource({"20ms, false, 1", "8ms, true, 1.24"})
    void throughputAfterAStallLeavesOutTheBacklogOrSaysThatItCannot(
            String duration, boolean isCatchingUp, double share) {
        ActivityResult result =
                read(DUAL_STAR + """
                        settings: {ack-timeout: 2ms, retry-count: 0}
                        workloads:
                          - duration: %s
                            failover: migration
                            streams: [{name: s, from: n1, to: n2, size: 1MB, period: 100us}]
                        faults: [switch-down a at 1ms]
                        """.formatted(duration)).run().activities().getFirst();

        assertThat(result.after().orElseThrow().isCatchingUp()).isEqualTo(isCatchingUp);
        assertThat(result.throughputKept().orElseThrow()).isCloseTo(share, withinPercentage(0.5));
    }

    @Test
    void aFaultJustAsTheFirstPeriodEndsHasThatPeriodBeforeIt() {
        Outcome outcome = read(DUAL_STAR + """
                        workloads: [{duration: 3ms, streams: [{name: s, from: n1, to: n2, size: 1kB, period: 1ms}]}]
                        faults: [switch-down b at 1ms]
                        """).run();

        assertThat(outcome.activities().getFirst().before())
                .contains(new ActivityResult.Throughput(0, 1_000_000_000, 1000, false));
    }

    @Test
    void aCheckRunsJobsAloneOnlyForASlowdown() {
        Scenario scenario = read(DUAL_STAR + """
                workloads:
                  - {name: one, workload: permutation, size: 4KiB, hosts: "n[1-3]:1"}
                  - {name: two, workload: permutation, size: 4KiB, hosts: "n[4-6]:1"}
                """);

        assertThat(scenario.check().activities())
                .allMatch(result -> result.alone().isEmpty());
        assertThat(scenario.withExpectations(List.of(Expectation.parse("slowdown < 1.1")))
                        .check()
                        .hasPassed())
                .isTrue();
    }

    @Test
    void weightedPathsShareTheBytesAsTheirWeights() {
        Scenario scenario =
                read(DUAL_STAR + CHAIN.formatted("weighted 7:3").replace("duration: 10ms", "duration: 100ms"));
        NodeLookup lookup = NodeLookup.of(scenario.fabric().fabric());

        List<Long> bytes = simulation(scenario.run()).ports().stream()
                .filter(port -> port.port().node().equals(lookup.node("n1")))
                .map(port -> port.sentBytes())
                .toList();

        assertThat((double) bytes.getFirst() / bytes.getLast()).isCloseTo(7 / 3.0, withinPercentage(1));
    }

    @Test
    void aWorkloadStartsAtItsTimeOnHostsThatOthersHaveNotTaken() {
        Outcome outcome = read(DUAL_STAR + """
                        workloads:
                          - {workload: shift, hosts: 2, size: 64, failover: migration}
                          - {workload: shift, hosts: 2, size: 64, failover: migration, start: 5ms}
                        """).run();

        assertThat(outcome.activities())
                .extracting(result -> result.activity().name() + result.job().rankPorts())
                .containsExactly("shift[n1:1, n2:1]", "shift-2[n3:1, n4:1]");
        assertThat(outcome.endPs()).isBetween(5 * MS, 5 * MS + 5 * US);
    }

    @ParameterizedTest
    @CsvSource({"n1, n2, 0, ''", "n2, n3, 1, limited-members", "n1, n4, 1, not-in-partition"})
    void onlyMembersOfWhomOneIsFullCanTalk(String from, String to, long lost, String note) {
        Outcome outcome = read(DUAL_STAR + """
                        partitions: [{name: red, full: n1, limited: "n[2-3]"}]
                        workloads:
                          - duration: 1ms
                            partition: red
                            streams: [{name: s, from: %s, to: %s, size: 64, period: 1ms}]
                        """.formatted(from, to)).run();

        assertThat(outcome.streams().getFirst().lostMessages()).isEqualTo(lost);
        assertThat(outcome.notices())
                .hasSize((int) lost)
                .allMatch(notice -> notice.code().equals(note));
    }

    @ParameterizedTest
    @CsvSource({"2, 3", "5, 0"})
    void aQueueOverflowsIfAStallOutlastsItsDepth(int depth, long lost) {
        // The stall of 4.2 ms holds up five messages.
        Outcome outcome = read(DUAL_STAR + """
                        settings: {ack-timeout: 10, retry-count: 0}
                        workloads:
                          - duration: 10ms
                            failover: migration
                            queue-depth: %d
                            streams: [{name: s, from: n1, to: n2, size: 64, period: 1ms}]
                        faults: [link-down n1:1 at 0.5ms]
                        """.formatted(depth)).run();

        assertThat(outcome.streams().getFirst().lostMessages()).isEqualTo(lost);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            longest-stall < 1s                                                | false
            missed-deadlines == 6                                             | false
            missed-deadlines == 6, failed-messages <= 3                       | true
            missed-deadlines of raw == 3, failed-messages <= 3                | false
            missed-deadlines of radar > 5, failed-messages of radar == 3      | true
            missed-deadlines < 6, failed-messages <= 3                        | false
            missed-deadlines == 6, failed-messages <= 3, margin >= 0          | false
            """)
    void lossesFailAScenarioUnlessItSaysHowManyItAllows(String expectations, boolean passes) {
        Scenario scenario = read(DUAL_STAR + CHAIN.formatted("none") + "expect: [" + expectations + "]");

        assertThat(withFaults(scenario, "misaddress n3 at 2.5ms for 3ms").run().hasPassed())
                .isEqualTo(passes);
    }

    @ParameterizedTest
    @CsvSource({"none", "active-standby heartbeat 1ms"})
    void aDeadlockEndsTheRun(String failover) {
        Outcome outcome = read("""
                        version: 1
                        fabric:
                          rate: 4xEDR
                          switches: s[1-7]
                          hosts: n[01-14]
                          links:
                            - {from: "n[01-14]", to: "s[1-7]", pairing: spread}
                            - {from: "s[1-7]", to: "s[2-7], s1", pairing: spread}
                        routing: {engine: minhop, lmc: 1}
                        workloads: [{workload: shift, distance: 6, size: 8MB, failover: %s}]
                        """.formatted(failover)).run();

        assertThat(simulation(outcome).deadlock()).isPresent();
        assertThat(outcome.hasPassed()).isFalse();
    }

    @Test
    void theRadarKeepsItsDeadlinesOnOneSwitch() {
        ScenarioResult result = Scenarios.run(Path.of("../examples/radar.yaml"));

        assertThat(result.failures()).isEmpty();
        assertThat(result.streams().get("samples").channels()).isEqualTo(128);
        assertThat(result.workloads().get("radar").simulation().retransmittedPackets())
                .isPositive();
    }

    @Test
    void aProgramLearnsHowMuchEachJobIsSlowed() {
        ScenarioResult result = Scenarios.run(Path.of("../examples/two-jobs.yaml"));

        assertThat(result.slowdowns()).containsOnlyKeys("gradients", "checkpoint");
        assertThat(result.slowdowns().get("gradients")).isGreaterThan(1.5);
    }

    @Test
    void aScenariosSeedAlsoDrawsItsBitErrors() {
        List<Long> resent = Stream.of(1, 2, 1)
                .map(seed ->
                        read("""
                        version: 1
                        fabric: %s
                        settings: {cable: "leaf1:1 ber=1e-6 fec=none"}
                        workloads: [{workload: shift, size: 2MiB}]
                        seed: %d
                        """.formatted(Path.of("../examples/two-level.txt").toAbsolutePath(), seed)))
                .map(scenario -> simulation(scenario.check()).retransmittedPackets())
                .toList();

        assertThat(resent.getFirst()).isEqualTo(resent.getLast()).isNotEqualTo(resent.get(1));
    }

    private Scenario read(String yaml) {
        return Scripts.read(folder, yaml);
    }

    private static Scenario withFaults(Scenario scenario, String... faults) {
        return scenario.withFaults(List.of(faults).stream().map(Fault::parse).toList());
    }

    private static SimulationResult simulation(Outcome outcome) {
        return outcome.activities().getFirst().job().simulation();
    }
}
