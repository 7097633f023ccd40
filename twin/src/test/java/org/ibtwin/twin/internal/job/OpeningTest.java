package org.ibtwin.twin.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.twin.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest {
    private final Fabric fabric = Fabrics.oneSwitch(32, "4xNDR");

    @Test
    void anAllToAllOfSmallBlocksStartsWithAMessageToEachOtherRank() {
        assertThat(messages(Job.of("alltoall").withSizeBytes(32 * 64))).isEqualTo(31);
    }

    /** Rank 0 stands for all, so a root that posts many would get a run refused that fits. */
    @ParameterizedTest
    @ValueSource(strings = {"alltoall", "allreduce", "allgather", "reducescatter", "broadcast"})
    void aLargeCollectiveStartsWithFew(String name) {
        assertThat(messages(Job.of(name).withSizeBytes(1L << 30))).isBetween(1L, 10L);
    }

    private long messages(Job job) {
        SimulationSettings settings = SimulationSettings.defaults();
        return Opening.ofOneRank(
                job.plan(fabric, fabric.hostPorts(), settings).workload(), LinkRate.parse("4xNDR"), settings);
    }
}
