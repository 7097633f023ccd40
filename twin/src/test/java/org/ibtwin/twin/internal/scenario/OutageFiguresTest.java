package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.internal.scenario.Scripts.MS;
import static org.ibtwin.twin.internal.scenario.Scripts.PACKET_PS;
import static org.ibtwin.twin.internal.scenario.Scripts.US;

import java.nio.file.Path;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run reports when a fault strikes in the middle of long messages. */
class OutageFiguresTest {
    private static final String TREE = """
            version: 1
            fabric:
              rate: 4xEDR
              switches: leaf[1-3], spine[1-2]
              hosts: n[1-3]
              links:
                - {from: "n[1-3]", to: "leaf[1-3]", pairing: spread}
                - {from: "leaf[1-3]", to: "spine[1-2]"}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void theThroughputAfterAStallThatEndsInANakLeavesTheStallOut(String engine) {
        ActivityResult job = run(TREE, """
                settings: {engine: %s}
                managers: {routing-time: 3ms}
                workloads: [{workload: incast, size: 96MiB, hosts: "n1,n2"}]
                faults: [link-down leaf2:2 at 200us, link-down leaf2:3 at 200us for 3ms]
                """.formatted(engine)).activities().getFirst();

        assertThat(job.longestStallPs()).isBetween(3 * MS, 8 * MS);
        assertThat(job.throughputKept().orElseThrow()).isCloseTo(1, withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aManagersRepairCostsAdaptiveTrafficThatAvoidsADeadSpineNothing(String engine) {
        Outcome outcome = run(TREE, """
                settings: {engine: %s, adaptive: on}
                workloads: [{workload: shift, size: 16MiB}]
                faults: [switch-down spine1]
                """.formatted(engine));

        assertThat(outcome.lostPackets()).isZero();
        assertThat(outcome.completionPs()).isCloseTo(4096 * PACKET_PS, withinPercentage(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void ranksThatWaitInVainForASumAreStalledAndHaveNoLatency(String engine) {
        Outcome outcome = run(TREE, """
                settings: {engine: %s, ack-timeout: 1ms, retry-count: 2}
                workloads: [{workload: allreduce, algorithm: in-switch, size: 16MiB}]
                faults: [link-down n1:1 at 200us]
                expect: [worst-message-latency < 1s]
                """.formatted(engine));

        assertThat(outcome.activities().getFirst().longestStallPs()).isEqualTo(3 * MS);
        assertThat(outcome.checks()).isNotEmpty().noneMatch(Expectation.Check::holds);
    }

    @Test
    void aSwitchOverSendsAgainAllThatHadLeftAndStallsUntilSomethingNewArrives() {
        ActivityResult job = run(Scripts.TWO_SUBNETS, """
                workloads:
                  - {workload: incast, size: 32MiB, hosts: "n1,n2", failover: active-standby heartbeat 300us}
                faults: [switch-down a at 500us]
                """).activities().getFirst();
        SimulationResult run = job.job().simulation();

        // The beat at 600 us is the first to be lost, and is given up at 900 us. The first 500 us are then done again.
        assertThat(job.longestStallPs()).isBetween(900 * US, 915 * US);
        assertThat(job.throughputKept().orElseThrow()).isCloseTo(1, withinPercentage(3));
        assertThat(run.retransmittedPackets()).isCloseTo(900 * US / PACKET_PS, withinPercentage(1));
        assertThat(run.dataPackets()).isEqualTo((32 << 20) / 4096);
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void theThroughputAfterAnAdaptiveLossRunsFromWhenTheReceiverAsksForIt(String engine) {
        ActivityResult job = run(TREE, """
                settings: {engine: %s, adaptive: on}
                workloads: [{workload: incast, size: 64MiB, hosts: "n1,n2"}]
                faults: [link-down leaf2:2 at 200us]
                """.formatted(engine)).activities().getFirst();

        assertThat(job.after().orElseThrow().fromPs()).isCloseTo(200 * US + 4096 * PACKET_PS, withinPercentage(2));
        assertThat(job.throughputKept().orElseThrow()).isCloseTo(1, withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void packetsThatACutSwallowsCountTowardsTheGapThatDrawsANak(String engine) {
        ActivityResult job = run(TREE, """
                settings: {engine: %s, adaptive: on}
                workloads: [{workload: incast, size: 64MiB, hosts: "n1,n2"}]
                faults: [link-down n1:1 at 200us for 300us]
                """.formatted(engine)).activities().getFirst();

        assertThat(job.longestStallPs()).isCloseTo(4096 * PACKET_PS, withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rate n2:1 1xSDR for 1ms", "link-down leaf2:2, link-up spine1:2 at 1ms"})
    void aJobThatStartsUnderAFaultThatEndsHasNoThroughputBefore(String faults) {
        Outcome outcome = run(TREE, """
                workloads: [{workload: incast, size: 32MiB, hosts: "n1,n2"}]
                faults: [%s]
                expect: [throughput-kept > 90%%]
                """.formatted(faults));
        ActivityResult job = outcome.activities().getFirst();

        assertThat(outcome.notices()).map(Notice::code).contains("no-throughput");
        assertThat(job.before()).isEmpty();
        assertThat(job.after()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void aGapThatIsLongWhenThePathReturnsDrawsItsNakBeforeTheWayBackIsMended(String engine) {
        Outcome outcome = run(TREE, """
                settings: {engine: %s, adaptive: on, ack-timeout: 200ms}
                workloads: [{workload: shift, size: 48MiB}]
                faults: [link-down n2:1 at 500us for 2ms]
                """.formatted(engine));

        assertThat(outcome.completionPs()).isBetween(200 * MS, 210 * MS);
    }

    @Test
    void theLastPacketsOfAJobHaveNoThroughputOfTheirOwn() {
        ActivityResult job = run(TREE, """
                workloads: [{workload: incast, size: 1MiB, hosts: "n1,n2"}]
                faults: [link-down n2:1 at 80us for 10us]
                """).activities().getFirst();

        assertThat(job.longestStallPs()).isGreaterThan(1000 * MS);
        assertThat(job.job().isComplete()).isTrue();
        assertThat(job.after()).isEmpty();
    }

    @Test
    void aRunWithoutFaultsNeedsNoExcuseForHavingNoThroughputs() {
        Outcome outcome = run(TREE, "workloads: [{workload: shift}]\nexpect: [throughput-kept > 90%]");

        assertThat(outcome.notices()).map(Notice::code).contains("fixed-work").doesNotContain("no-throughput");
    }

    @Test
    void aFaultThatIsMendedBeforeAJobStartsLeavesItItsThroughputBefore() {
        ActivityResult job = run(TREE, """
                workloads: [{workload: incast, size: 32MiB, hosts: "n1,n2", start: 2ms}]
                faults: [link-down leaf3:2, link-up leaf3:2 at 300us, link-down leaf3:2 at 3ms, link-up leaf3:2 at 4ms]
                """).activities().getFirst();

        assertThat(job.throughputKept().orElseThrow()).isCloseTo(1, withinPercentage(3));
    }

    @Test
    void streamsThatRecoverAfterTheirLastPeriodHaveNoThroughputAfter() {
        Outcome outcome = run(Scripts.TWO_SUBNETS, """
                settings: {ack-timeout: 2ms, retry-count: 3}
                workloads:
                  - duration: 10ms
                    failover: migration
                    streams: [{name: s, from: n1, to: n2, size: 1MiB, period: 1ms}]
                faults: [switch-down a at 5ms]
                """);

        assertThat(outcome.activities().getFirst().after()).isEmpty();
        assertThat(outcome.notices()).map(Notice::code).contains("short-posting");
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void anAdaptiveStallThatATimeoutEndsLastsNoLonger(String engine) {
        ActivityResult job = run(TREE, """
                settings: {engine: %s, adaptive: on, ack-timeout: 16ms}
                workloads: [{workload: incast, size: 64MiB, hosts: "n1,n2"}]
                faults: [link-down n1:1 at 1ms for 10ms]
                """.formatted(engine)).activities().getFirst();

        assertThat(job.longestStallPs()).isCloseTo(16 * MS, withinPercentage(1));
    }

    @Test
    void strayBitErrorsAreNoOutagesAndSoCountInTheThroughputAfter() {
        // With this seed, no error comes just after the fault or among the last packets.
        Outcome outcome = run(TREE, """
                seed: 3
                settings: {adaptive: on, fec: none}
                workloads: [{workload: incast, size: 256MiB, hosts: "n1,n2"}]
                faults: [ber n2:1 5e-9 at 1ms]
                """);
        ActivityResult job = outcome.activities().getFirst();

        assertThat(job.longestStallPs()).isGreaterThan(MS);
        assertThat(job.after().orElseThrow().fromPs()).isBetween(MS, MS + 20 * US);
        assertThat(outcome.timeline()).map(Event::kind).doesNotContain(Event.Kind.RECOVERY);
    }

    private Outcome run(String fabric, String rest) {
        return Scripts.read(folder, fabric + rest).run();
    }
}
