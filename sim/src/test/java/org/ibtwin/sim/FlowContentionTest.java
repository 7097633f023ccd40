package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.sim.Rig.flow;

import java.util.List;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Routes;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.workload.Workloads;
import org.junit.jupiter.api.Test;

class FlowContentionTest {
    private static final SimulationSettings FLOWS = Rig.SETTINGS.withEngine(SimulationEngine.FLOW);
    private static final long GB = 1_000_000_000;

    private final Routes oneSwitch = Rig.shortest(Fabrics.oneSwitch(6, "4xEDR"));

    @Test
    void eachOfFourSendersToOneHostWaitsForThreeQuartersOfTheRun() {
        SimulationResult run =
                Rig.run(oneSwitch, FLOWS, flow(1, 0, GB), flow(2, 0, GB), flow(3, 0, GB), flow(4, 0, GB));

        assertThat(ownNotes(run)).singleElement().asString().contains("for 75% of the run");
    }

    @Test
    void aWaitCountsOnlyWhileItLasts() {
        SimulationResult run = Rig.run(oneSwitch, FLOWS, flow(1, 0, GB), flow(2, 0, 3 * GB));

        assertThat(ownNotes(run)).singleElement().asString().contains("for 25% of the run");
    }

    @Test
    void flowsThatShareOnlyTheirSendersLinkDoNotWaitForTheFabric() {
        assertThat(ownNotes(Rig.run(oneSwitch, FLOWS, flow(0, 1, GB), flow(0, 2, 2 * GB), flow(0, 3, GB))))
                .isEmpty();
    }

    @Test
    void neitherDoesARingOfSmallBlocks() {
        assertThat(ownNotes(Rig.run(oneSwitch, FLOWS, Workloads.ringAllReduce(6, 60_000))))
                .isEmpty();
    }

    @Test
    void neitherDoesAHostThatIsSlowerThanItsLink() {
        SimulationSettings slow = FLOWS.withHostProfile(HostProfile.empty().with(HostFigure.DMA_RATE, 25));

        SimulationResult run = Rig.run(oneSwitch, slow, flow(0, 1, GB));

        assertThat(run.meanHostGbps()).isLessThan(26);
        assertThat(ownNotes(run)).isEmpty();
    }

    /** Returns all notes but the one that each run of this engine has. */
    private static List<String> ownNotes(SimulationResult run) {
        return run.notices().stream()
                .filter(notice -> !notice.code().equals("flow-engine"))
                .map(Notice::message)
                .toList();
    }
}
