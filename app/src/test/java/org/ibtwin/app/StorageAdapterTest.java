package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.HostLink;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.internal.job.Standby;
import org.ibtwin.twin.internal.scenario.yaml.ScenarioReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Two pods of two rails. The first port of some hosts is a slow one for storage, which no rank should get. */
class StorageAdapterTest {
    private static final String ALLREDUCE = "workload: allreduce, size: 32MiB";
    private static final String FLOWS = "engine: flow, host-link: '450GB/s,1us'";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"a1", "a2", "b1"})
    void theRailsOfTwoPodsAreMatchedWithoutIt(String host) throws IOException {
        double tidyNs = completionNs(simulate(scenario("admin", FLOWS, ALLREDUCE + ", hosts: 'a[1-4],b[1-4]'")));

        assertThat(completionNs(simulate(scenario(host, FLOWS, ALLREDUCE + ", hosts: 'a[1-4],b[1-4]'"))))
                .isCloseTo(tidyNs, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a3", "a2,a3"})
    void aStandInLeavesItOut(String hosts) throws IOException {
        assertThat(portsAfterLosingA1(fabric(hosts))).endsWith("a3:2", "a3:3");
    }

    @Test
    void aHostThatHasItInPlaceOfARailIsNoStandIn() throws IOException {
        Fabric whole = fabric("a3");
        Fabric fabric = whole.without(List.of(NodeLookup.of(whole).port("a3:3").link()));

        assertThat(portsAfterLosingA1(fabric)).endsWith("a4:1", "a4:2");
    }

    @Test
    void failoverPairsOnlyThePortsThatAJobNames() throws IOException {
        String job = "workload: shift, size: 1MiB, failover: active-standby, hosts: 'a1,a2:[2-3]'";

        JsonNode result = simulate(scenario("a2", "ack-timeout: 8", job), "--fault=link-down ra0:1 at 5us");

        assertThat(result.findValue("ranks").asInt()).isEqualTo(2);
        assertThat(result.findValue("failed_messages").asInt()).isZero();
    }

    private static List<String> portsAfterLosingA1(Fabric fabric) {
        NodeLookup lookup = NodeLookup.of(fabric);
        SimulationSettings settings = SimulationSettings.defaults().withHostLink(new HostLink(3600, 1_000_000));
        Job job = Job.of("allreduce").with("hosts", "2 of a[1-4]");
        return new Standby(job, fabric, lookup.hostPorts("a[1-2]"), settings)
                .without(Set.of(lookup.port("a1:1"))).ports().stream()
                        .map(Port::toString)
                        .toList();
    }

    private Fabric fabric(String withStorage) throws IOException {
        return ScenarioReader.read(scenario(withStorage, FLOWS, ALLREDUCE), _ -> {})
                .scenario()
                .fabric()
                .fabric();
    }

    private Path scenario(String withStorage, String settings, String workload) throws IOException {
        return Files.writeString(folder.resolve("pods.yaml"), """
                version: 1
                fabric:
                  rate: 4xHDR
                  switches: ra[0-1], rb[0-1], storage, spine
                  hosts: a[1-4], b[1-4], admin
                  links:
                    - {from: "%s", to: storage, rate: 4xEDR}
                    - {from: "a[1-4]", to: "ra[0-1]"}
                    - {from: "b[1-4]", to: "rb[0-1]"}
                    - {from: admin, to: spine}
                    - {from: "ra[0-1], rb[0-1], storage", to: spine, cables: 4}
                settings: {%s}
                workloads: [{%s}]
                """.formatted(withStorage, settings, workload));
    }

    private static JsonNode simulate(Object... words) {
        return Run.ibtwin(Stream.concat(Stream.of("simulate", "--json"), Stream.of(words))
                        .toArray())
                .json();
    }

    private static double completionNs(JsonNode run) {
        return run.findValue("completion_ns").asDouble();
    }
}
