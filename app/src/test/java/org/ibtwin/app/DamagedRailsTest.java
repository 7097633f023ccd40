package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.sim.HostLink;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.internal.job.Standby;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on a pod of four rails, in which one host is not whole. */
class DamagedRailsTest {
    private static final SimulationSettings SETTINGS =
            SimulationSettings.defaults().withEngine(SimulationEngine.FLOW).withHostLink(new HostLink(3600, 1_000_000));
    private static final Job TRAINING = Job.of("training")
            .with("model-size", "100M")
            .with("layers", "4")
            .with("compute-time", "2ms")
            .with("tensor-parallel", "4");

    private static Fabric pod;

    @BeforeAll
    static void design(@TempDir Path folder) {
        Run.ibtwin("design", "--hosts=64", "--rails=4", "--switch=QM9700", "-o", folder.resolve("pod"))
                .succeeded();
        pod = FabricReader.read(folder.resolve("pod/fabric.txt")).fabric();
    }

    @Test
    void withAHostGoneTheRestOfEachRailStillTakesTheUplinksInTurn() {
        Fabric fabric = without("node005");
        Routes routes = Router.route(fabric, RoutingOptions.defaults()).routes();
        List<Port> rail = NodeLookup.of(fabric).hostPorts("node[016-047] mlx5_1");
        int otherLeaf =
                NodeLookup.of(fabric).port("node000 mlx5_0").peer().node().switchIndex();

        assertThat(rail)
                .map(port -> routes.tables().port(otherLeaf, port.lid()))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "4"})
    void aHostThatLacksAnAdapterSitsOutOfATrainingStep(String tensor) {
        Job job = TRAINING.with("tensor-parallel", tensor);

        JobResult damaged = run(job, without("node005 mlx5_1"), "node[000-007]");

        assertThat(damaged.hosts()).isEqualTo(7);
        assertThat(damaged.notices().toString()).contains("leaves out node005 mlx5_0");
        assertThat(damaged.completionPs())
                .isEqualTo(run(job, pod, "node[000-004,006-007]").completionPs());
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1, 28", "1, 1, 4, 16", "8, 1, 1, 3", "1, 2, 1, 12"})
    void itAlsoSitsOutOfAStepOfAGivenSizeThatWouldThenEndWithinAHost(
            String tensor, String pipeline, String expert, String data) {
        Job job = TRAINING.with("tensor-parallel", tensor)
                .with("pipeline-parallel", pipeline)
                .with("expert-parallel", expert)
                .with("hidden-size", "1024")
                .with("data-parallel", data);

        JobResult damaged = run(job, without("node001 mlx5_0"), "node[000-007]");

        assertThat(damaged.notices().toString())
                .contains("leaves out node001 mlx5_1")
                .doesNotContain("set the pace");
        assertThat(damaged.completionPs())
                .isEqualTo(run(job, pod, "node[000,002-007]").completionPs());
    }

    @Test
    void oneThatTheStepDoesNotReachDrawsNoNote() {
        Job job = TRAINING.with("tensor-parallel", "1").with("data-parallel", "10");

        assertThat(run(job, without("node007 mlx5_0"), "node[000-007]").notices())
                .map(Notice::code)
                .contains("hosts-cut")
                .doesNotContain("ports-skipped", "uneven-hosts");
    }

    @ParameterizedTest
    @CsvSource({"5, true", "2, false", "8, false"})
    void aStageThatEndsWithinAHostIsSaidToBeUneven(String data, boolean isUneven) {
        Job job = TRAINING.with("tensor-parallel", "1")
                .with("pipeline-parallel", "4")
                .with("data-parallel", data);

        assertThat(job.plan(pod, pod.hostPorts(), SETTINGS).notices().toString().contains("have from 1 to 4 ranks"))
                .isEqualTo(isUneven);
    }

    @ParameterizedTest
    @CsvSource({"node[000-006], 12", "'node000 mlx5_[0-2],node[001-003]', 6", "node[000-001], 4"})
    void asManyCopiesAsFitFillWholeHosts(String hosts, int copies) {
        Job job = TRAINING.with("tensor-parallel", "1").with("pipeline-parallel", "2");

        JobResult result = run(job, pod, hosts);

        assertThat(result.description()).contains("data " + copies + " ");
        assertThat(result.notices()).map(Notice::code).doesNotContain("hosts-cut");
    }

    @Test
    void theNoteOnIdlePortsSaysThatMoreCopiesWouldFit() {
        Job job = TRAINING.with("tensor-parallel", "1").with("pipeline-parallel", "2");

        assertThat(run(job, pod, "node[000-006]").notices())
                .anyMatch(notice -> notice.toString().contains("set to 12 so that stages fill whole hosts, though 14"));
    }

    @ParameterizedTest
    @CsvSource({"'node[000-003] mlx5_0,node[004-005]', 4, 1", "'node000 mlx5_[0-2],node[001-003]', 9, 3"})
    void aGivenSizeGoesOnTheLargestHostsUnlessSlightlySmallerOnesFitIt(String hosts, String data, int busyHosts) {
        JobResult result = run(TRAINING.with("tensor-parallel", "1").with("data-parallel", data), pod, hosts);

        assertThat(result.hosts()).isEqualTo(busyHosts);
        assertThat(result.notices()).map(Notice::code).doesNotContain("hosts-cut");
    }

    @ParameterizedTest
    @CsvSource({"tensor-parallel, 3", "data-parallel, 24"})
    void aHostWithAnAdapterMoreLeavesOutThatOne(String parameter, String size) {
        Job job =
                TRAINING.with("tensor-parallel", "1").with("hidden-size", "768").with(parameter, size);
        Fabric fabric = without("node[000-002,004-007] mlx5_1");

        JobResult result = run(job, fabric, "node[000-007]");

        assertThat(result.notices().toString()).contains("leaves out node003 mlx5_1:1");
        assertThat(result.completionPs())
                .isEqualTo(run(job, fabric, "node[000-007] mlx5_[0,2-3]").completionPs());
    }

    @Test
    void idleHostsTellWhichAdapterAllBusyOnesHaveMore() {
        Job job =
                TRAINING.with("tensor-parallel", "3").with("hidden-size", "768").with("data-parallel", "2");

        assertThat(run(job, without("node[002-007] mlx5_1"), "node[000-007]").rankPorts())
                .hasSize(6)
                .noneMatch(port -> port.toString().contains("mlx5_1"));
    }

    @Test
    void aPortThatIsOnlyIdleDoesNotMakeHostsUneven() {
        Job job =
                TRAINING.with("tensor-parallel", "3").with("hidden-size", "768").with("data-parallel", "3");

        assertThat(run(job, without("node[000-001] mlx5_1"), "node[000-002]").notices())
                .map(Notice::code)
                .contains("ports-idle")
                .doesNotContain("uneven-hosts");
    }

    @Test
    void aStandInWithAnAdapterMoreLeavesOutThatOne() {
        Fabric fabric = without("node[000-003] mlx5_1");
        NodeLookup lookup = NodeLookup.of(fabric);
        Job job = Job.of("allreduce").with("hosts", "4 of node[000-004]");
        Standby standby = new Standby(job, fabric, lookup.hostPorts("node[000-003]"), SETTINGS);

        assertThat(standby.without(Set.of(lookup.port("node001 mlx5_0"))).ports())
                .containsExactlyElementsOf(lookup.hostPorts("node[000,002-004] mlx5_[0,2-3]"));
    }

    @Test
    void goingRailByRailKeepsTheRootAndTheOrderOfTheHosts() {
        Fabric fabric = without("node[000,002] mlx5_0");
        List<Port> ports = NodeLookup.of(fabric).hostPorts("node[000-003]");
        Routes routes = Router.route(fabric, RoutingOptions.defaults()).routes();
        SimulationSettings noHostLink = SimulationSettings.defaults().withEngine(SimulationEngine.FLOW);

        assertThat(Job.of("broadcast").run(routes, ports, noHostLink, _ -> {}).rankPorts())
                .startsWith(ports.getFirst());
        assertThat(Job.of("allreduce")
                        .run(routes, ports.subList(3, ports.size()), noHostLink, _ -> {})
                        .hostList())
                .isEqualTo("node[001-003]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node[000-002] mlx5_1,node[003-004] mlx5_[1-3] | node[000-008] | node[005-008]
            node000 mlx5_[1-3],node001 mlx5_[1-2]         | node[000-004] | node[001-004]
            """)
    void aNumberOfHostsIsOfThoseWithTheMostPorts(String missing, String pool, String picked) {
        Fabric fabric = without(missing);

        assertThat(Job.of("allreduce").with("hosts", "4 of " + pool).hostPorts(fabric, Set.of()))
                .isEqualTo(NodeLookup.of(fabric).hostPorts(picked));
    }

    @Test
    void aStepOnAllWholeHostsNeedsNoNumberForItsPlacement() {
        assertThat(run(TRAINING.with("placement", "packed"), without("node001 mlx5_1"), "node[000-003]")
                        .notices())
                .map(Notice::code)
                .contains("ports-skipped")
                .doesNotContain("placement-without-count");
    }

    @Test
    void asManyCopiesAsFitAreWholeSetsOfExperts() {
        Job job = TRAINING.with("expert-parallel", "2").with("hidden-size", "1024");

        assertThat(run(job, pod, "node[000-006]").description()).contains("data 6 ");
    }

    @Test
    void itTakesPartIfTheJobNeedsItsPorts() {
        Fabric fabric = without("node[000-001] mlx5_1");

        assertThat(run(TRAINING.with("data-parallel", "4"), fabric, "node[000-004]")
                        .notices()
                        .toString())
                .contains("lie on more than one host");
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 1, true", "4, 2, 1, false", "1, 1, 2, true", "1, 1, 1, false"})
    void withoutAHostLinkAStepSaysIfItsRingsLeaveTheirRails(
            String tensor, String pipeline, String expert, boolean says) {
        Job job = TRAINING.with("tensor-parallel", tensor)
                .with("pipeline-parallel", pipeline)
                .with("expert-parallel", expert)
                .with("hidden-size", "768");

        assertThat(job.plan(pod, pod.hostPorts(), SimulationSettings.defaults())
                        .notices()
                        .toString()
                        .contains("change rail"))
                .isEqualTo(says);
    }

    @Test
    void ringsKeepToTheRailsOfAListThatGoesRailByRail() {
        List<Port> ports = NodeLookup.of(pod).hostPorts("node[000-003] mlx5_0,node[000-003] mlx5_1");
        Job job = TRAINING.with("tensor-parallel", "1").with("pipeline-parallel", "2");

        assertThat(job.plan(pod, ports, SimulationSettings.defaults()).notices())
                .map(Notice::code)
                .contains("ranks-share-hosts")
                .doesNotContain("rings-off-rails");
    }

    private static Fabric without(String hosts) {
        List<Link> links =
                NodeLookup.of(pod).hostPorts(hosts).stream().map(Port::link).toList();
        return pod.without(links);
    }

    private static JobResult run(Job job, Fabric fabric, String hosts) {
        Routes routes = Router.route(fabric, RoutingOptions.defaults()).routes();
        return job.run(routes, NodeLookup.of(fabric).hostPorts(hosts), SETTINGS, _ -> {});
    }
}
