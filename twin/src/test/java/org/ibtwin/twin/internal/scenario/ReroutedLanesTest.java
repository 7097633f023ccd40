package org.ibtwin.twin.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.internal.scenario.Scripts.MS;

import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricFormat;
import org.ibtwin.routing.AdaptiveGroups;
import org.ibtwin.sim.AdaptiveRouting;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Routes that need several lanes, after a manager has made them afresh. */
class ReroutedLanesTest {
    private static final Fabric TORUS = Fabrics.torus(1, "4xEDR", 5, 5);
    private static final Job JOB = Job.of("alltoall").with("size", "4MiB");
    private static final SimulationSettings SMALL_BUFFERS =
            SimulationSettings.defaults().withBufferBytes(9 << 10);

    @ParameterizedTest
    @CsvSource({"0, false", "7, false", "19, false", "3, true", "11, true"})
    void aJobThatStartsAfterwardsTakesTheNewServiceLevelsAndNeverDeadlocks(int firstLink, boolean isAdaptive) {
        List<Link> trunks = TORUS.links().stream().filter(Link::joinsSwitches).toList();
        Stream<String> faults = Stream.of(firstLink, firstLink + 13, firstLink + 26)
                .map(trunks::get)
                .map(link ->
                        "link-down " + link.a().node().name() + ":" + link.a().number());
        SimulationSettings settings = isAdaptive
                ? SMALL_BUFFERS.withAdaptiveRouting(AdaptiveRouting.among(AdaptiveGroups::of))
                : SMALL_BUFFERS;

        JobResult job = runAfter(faults, settings);

        assertThat(job.isComplete()).isTrue();
        assertThat(job.simulation().discardedPackets()).isZero();
    }

    @Test
    void aManagerThatChangesNoRouteLeavesTheLanesTheirEqualWeights() {
        SimulationSettings flows = SimulationSettings.defaults().withEngine(SimulationEngine.FLOW);

        assertThat(runAfter(Stream.of("manager-down"), flows).completionPs())
                .isCloseTo(runAfter(Stream.of(), flows).completionPs(), withinPercentage(0.01));
    }

    private static JobResult runAfter(Stream<String> faults, SimulationSettings settings) {
        RoutedFabric routed = RoutedFabric.of(
                new FabricFile(TORUS, FabricFormat.IBSIM, List.of(), List.of()),
                RoutedFabricOptions.defaults().withVirtualLanes(4));
        Activity later = new Activity("job", new Load.OfJob(JOB), 100 * MS, Transport.defaults());
        return Scenario.of(routed, List.of(later))
                .withSettings(settings)
                .withFaults(faults.map(Fault::parse).toList())
                .run()
                .activities()
                .getFirst()
                .job();
    }
}
