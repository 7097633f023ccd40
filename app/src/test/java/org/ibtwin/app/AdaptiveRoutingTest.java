package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.CongestionRuns.simulate;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AdaptiveRoutingTest {
    @Test
    void aBareAdaptiveLeavesTheFabricItsPlaceAndOffOutranksItsFigures() {
        JsonNode on = ibtwin("simulate", "--adaptive", EXAMPLE, "--workload=permutation", "--size=200kB", "--json")
                .json();
        JsonNode off = simulate("permutation", "--adaptive-threshold=1", "--adaptive", "off")
                .json();

        assertThat(on.get("reordered_packets").asLong()).isPositive();
        assertThat(off).isEqualTo(simulate("permutation").json());
    }

    @ParameterizedTest
    @CsvSource({
        "--adaptive, 1xFDR at 0us",
        "--adaptive, 1xSDR at 0us for 300us",
        "--adaptive-ageing=50us, 1xSDR at 0us",
        "--engine=flow, 1xSDR at 0us"
    })
    void aVerySlowLinkAmongAdaptiveWaysIsNamedSinceTheTimeIsChance(String option, String slowdown) {
        Run slowed = simulate("alltoall", option, "--adaptive-levels=0", "--fault=rate leaf1:9 " + slowdown);

        assertThat(slowed.json().required("notices").findValuesAsString("code")).contains("time-by-chance");
        assertThat(slowed.err()).contains("1 very slow link (leaf1:9 <-> spine1:1)");
    }

    @ParameterizedTest
    @CsvSource({
        "off, 1xSDR, 9, 9", // Static routes
        "on, 1xHDR, 9, 9", // Only four times slower
        "on, 1xSDR, 1, 1", // A host's link
        "on, 1xSDR, 9, 16" // All links up from a leaf
    })
    void noTimeIsCalledChanceUnlessPacketsChooseBetweenFarSlowerAndFasterLinks(
            String adaptive, String rate, int firstPort, int lastPort) {
        Stream<String> faults = IntStream.rangeClosed(firstPort, lastPort)
                .mapToObj(port -> "--fault=rate leaf1:" + port + " " + rate + " at 0us");
        String[] options =
                Stream.concat(Stream.of("--adaptive=" + adaptive), faults).toArray(String[]::new);

        assertThat(simulate("alltoall", options).json().required("notices").findValuesAsString("code"))
                .doesNotContain("time-by-chance");
    }

    @Test
    void acksThatTakeNoTimeAmongFlowsMakeNoLinkLookVerySlow() {
        Run run = ibtwin(
                "simulate",
                EXAMPLE,
                "--workload=storage",
                "--size=4MiB",
                "--adaptive",
                "--engine=flow",
                "--fault=rate leaf1:9 1xHDR at 0us");

        assertThat(run.succeeded().err()).doesNotContain("sent traffic over");
    }

    /** What comes from another pod has four turns at the slow link, and what comes from its own has one. */
    @Test
    void bothEnginesDivideASlowLinkAlikeBetweenNearAndFarSenders() {
        Function<String, Double> completionNs = engine -> ibtwin(
                        "simulate",
                        EXAMPLE.resolveSibling("three-level.txt"),
                        "--workload=allgather",
                        "--hosts=17",
                        "--placement=random",
                        "--size=8MiB",
                        "--adaptive",
                        "--engine",
                        engine,
                        "--json")
                .json()
                .required("completion_ns")
                .asDouble();

        assertThat(completionNs.apply("flow")).isCloseTo(completionNs.apply("packet"), withinPercentage(5));
    }

    @Test
    void packetsThatComeOutOfOrderAndOnTwoPathsCountOnce() {
        Run run = Run.ibtwin(
                "simulate",
                EXAMPLE,
                "--lmc=1",
                "--workload=permutation",
                "--size=1048577",
                "--adaptive",
                "--failover=active-standby heartbeat 20us",
                "--fault=switch-down spine1 at 10us",
                "--json");

        assertThat(run.json().findValue("delivered_bytes").asLong()).isEqualTo(32 * 1_048_577L);
    }

    @Test
    void anOldGroupStillServesAHostWhoseLidTheNewGroupsLack() {
        Run run = Run.ibtwin(
                "simulate",
                EXAMPLE,
                "--workload=uniform",
                "--size=64KiB",
                "--duration=2ms",
                "--adaptive",
                "--managers=node01",
                "--ack-timeout=8",
                "--retry-count=3",
                "--fault=link-down leaf1:9 at 20us",
                "--fault=host-down node32 at 1.2ms",
                "--fault=switch-down spine2 at 1.2ms");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("ran out of retries");
    }
}
