package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class FlowEngineTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "--workload=allreduce;--size=8MiB;--hosts=12",
                "--workload=allreduce;--size=8MiB;--hosts=16;--algorithm=halving-doubling",
                "--workload=allreduce;--size=4MiB;--hosts=12;--algorithm=in-switch",
                "--workload=allreduce;--size=8MiB;--hosts=12;--algorithm=tree",
                "--workload=broadcast;--size=8MiB;--hosts=12",
                "--workload=alltoall;--size=4MiB;--hosts=16",
                "--workload=alltoall;--size=32MiB;--adaptive=on",
                "--workload=alltoall;--size=32MiB;--placement=random",
                "--workload=alltoall;--size=32MiB;--fault=rate node05 2xHDR",
                "--workload=alltoall;--size=32MiB;--fault=rate leaf1:9 1xHDR",
                "--workload=allreduce;--size=16MiB;--algorithm=halving-doubling;--fault=rate node05 2xHDR",
                "--workload=shift;--size=2MiB",
                "--workload=permutation;--size=2MiB;--adaptive=on",
                "--workload=shift;--size=2MiB;--hosts=16;--ack-timeout=8;--fault=switch-down spine1 at 20us",
                "--workload=permutation;--size=2MiB;--adaptive=on;--fault=switch-down spine1 at 20us",
                "--workload=permutation;--size=2MiB;--adaptive=on;--fault=link-down leaf1:9 at 20us",
                "--workload=shift;--size=2MiB;--hosts=2;--fault=rate leaf1:1 1xHDR at 20us",
                "--workload=shift;--size=2MiB;--hosts=2;--fault=pcie node01 3.0x4 at 20us"
            })
    void itIsWithinATenthOfThePacketEngine(String options) {
        JsonNode packets = simulate(options).succeeded().json();
        JsonNode flows = simulate(options + ";--engine=flow").succeeded().json();

        assertThat(flows.findValue("engine").asString()).isEqualTo("flow");
        assertThat(flows.findValue("delivered_bytes")).isEqualTo(packets.findValue("delivered_bytes"));
        assertThat(flows.findValue("completion_ns").asDouble())
                .isCloseTo(packets.findValue("completion_ns").asDouble(), withinPercentage(10));
    }

    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void packetsThatDieOnACableCountAsLost(String engine) {
        String options =
                "--workload=permutation;--size=2MiB;--adaptive=on;--fault=switch-down spine1 at 20us;--engine=";

        assertThat(simulate(options + engine)
                        .succeeded()
                        .json()
                        .required("lost_packets")
                        .asLong())
                .isPositive();
    }

    /** The senders have finished by 80 us, but some of their packets still wait for the slow link. */
    @ParameterizedTest
    @ValueSource(strings = {"packet", "flow"})
    void whatWaitsForALinkThatDiesIsSentAgainAfterTheTimeout(String engine) {
        String options = "--workload=shift;--size=1MiB;--hosts=16;--adaptive=on;--fault=rate leaf1:9 1xSDR at 0us;"
                + "--fault=link-down leaf1:9 at 80us;--ack-timeout=10ms;--engine=";

        JsonNode result = simulate(options + engine).succeeded().json();

        assertThat(result.required("completion_ns").asDouble()).isBetween(10e6, 20e6);
        assertThat(result.required("delivered_bytes").asLong()).isEqualTo(16 << 20);
    }

    @Test
    void itWarnsOfAdaptiveRoutingOnlyWhereThatIsOn() {
        assertThat(simulate("--workload=shift;--engine=flow;--adaptive=on")
                        .succeeded()
                        .err())
                .contains("costs a timeout");
        assertThat(simulate("--workload=shift;--engine=flow").succeeded().err()).doesNotContain("costs a timeout");
    }

    @Test
    void itSaysWhatItLeavesOutAndShowsNoneOfThat() {
        Run run = ibtwin("simulate", EXAMPLE, "--workload=incast", "--engine=flow")
                .succeeded();

        assertThat(run.err()).contains("the flow engine has no packets or credits");
        assertThat(run.out()).contains("Message").doesNotContain("Packet", "Without credit");
    }

    @ParameterizedTest
    @CsvSource({
        "--ber=1e-6;--fec=none, bit errors",
        "--fault=ber leaf1:9 1e-3 at 10us, bit errors",
        "--coalesce-count=4, interrupts",
        "--adaptive-ageing=5us, flowlets",
        "--lmc=1;--failover=migration, failover"
    })
    void whatItDoesNotModelIsRefused(String options, String what) {
        assertThat(simulate("--workload=shift;--engine=flow;" + options).refusal())
                .contains(what, "use the packet engine");
    }

    @Test
    void aRoutingEngineInItsPlaceGetsAHint() {
        assertThat(simulate("--workload=shift;--engine=minhop").refusal()).contains("routing");
    }

    private static Run simulate(String options) {
        return ibtwin(Stream.concat(Stream.of("simulate", EXAMPLE, "--json"), Stream.of(options.split(";")))
                .toArray());
    }
}
