package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.ibtwin.sim.Rig.ADAPTER_PS;
import static org.ibtwin.sim.Rig.HOST_PS;
import static org.ibtwin.sim.Rig.LINK_PS;
import static org.ibtwin.sim.Rig.SETTINGS;
import static org.ibtwin.sim.Rig.SWITCH_PS;
import static org.ibtwin.sim.Rig.flow;

import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.workload.Workloads;
import org.ibtwin.workload.internal.ConnectionMatrix;
import org.ibtwin.workload.internal.Flow;
import org.ibtwin.workload.internal.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LatencyTest {
    /** LRH, BTH, RETH, ICRC and VCRC. */
    private static final int WRITE_HEADERS = 8 + 12 + 16 + 4 + 2;

    private static final int ACK_BYTES = 8 + 12 + 4 + 4 + 2;
    private static final long EDR_BYTE_PS = 80;
    private static final long ONE_SWITCH_PS = 2 * HOST_PS + 2 * LINK_PS + SWITCH_PS + ADAPTER_PS;

    @ParameterizedTest
    @CsvSource({
        "1xSDR, 4000",
        "4xDDR, 500",
        "4xQDR, 250",
        "4xFDR10, 200",
        "4xFDR, 146.66667",
        "12xEDR, 26.66667",
        "2xHDR, 80",
        "4xNDR, 20",
        "8xXDR, 5"
    })
    void onePacketTakesTheSumOfItsParts(String rate, double bytePs) {
        SimulationResult result = Rig.run(chain(rate, rate, rate, rate), flow(0, 1, 1000));

        long inFabricPs = 4 * LINK_PS + 3 * SWITCH_PS + Math.round((1000 + WRITE_HEADERS) * bytePs) + ADAPTER_PS;
        assertThat(result.packetLatency().maxPs()).isEqualTo(inFabricPs);
        assertThat(result.completionPs()).isEqualTo(HOST_PS + inFabricPs + HOST_PS);
        assertThat(result.messageLatency().p50Ps()).isEqualTo(result.completionPs());
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 4", "4, 4", "5, 8"})
    void payloadIsPaddedToWholeWords(int bytes, int padded) {
        SimulationResult result = Rig.run(Fabrics.oneSwitch(2, "4xEDR"), flow(0, 1, bytes));

        assertThat(result.completionPs()).isEqualTo(ONE_SWITCH_PS + (padded + WRITE_HEADERS) * EDR_BYTE_PS);
    }

    @ParameterizedTest
    @CsvSource({"4xQDR, 4xNDR", "4xNDR, 4xQDR"})
    void theLastBitCannotOutrunTheSlowerLink(String first, String second) {
        SimulationResult result = Rig.run(chain(first, second), flow(0, 1, 4096));

        assertThat(result.completionPs()).isEqualTo(ONE_SWITCH_PS + (4096 + WRITE_HEADERS) * 250);
    }

    @Test
    void adaptersCabledBackToBackNeedNoSwitch() {
        SimulationResult result = Rig.run(chain("4xEDR"), flow(0, 1, 8));

        assertThat(result.completionPs()).isEqualTo(2 * HOST_PS + LINK_PS + ADAPTER_PS + 50 * EDR_BYTE_PS);
    }

    @Test
    void eachCableAddsFiveNanosecondsForEachOfItsOwnMetres() {
        Fabric fabric = chain("4xEDR", "4xEDR", "4xEDR");
        CableLengths lengths = new CableLengths(2, 50, 7);
        List<Double> metres = fabric.links().stream().map(lengths::metres).toList();

        long variedPs = Rig.run(Rig.shortest(fabric), SETTINGS.withCableLengths(lengths), flow(0, 1, 8))
                .completionPs();

        assertThat(metres).doesNotHaveDuplicates().allMatch(length -> length >= 2 && length <= 50);
        double extraPs =
                metres.stream().mapToDouble(length -> (length - 3) * 5000).sum();
        assertThat((double) variedPs - Rig.run(fabric, flow(0, 1, 8)).completionPs())
                .isCloseTo(extraPs, within(2.0));
    }

    @Test
    void aFlowFortySecondsAheadStartsOnTime() {
        long startPs = 40_000_000_000_123L;

        SimulationResult result = Rig.run(Fabrics.oneSwitch(2, "4xEDR"), flow(1, 0, 8), Flow.at(startPs, 0, 1, 8));

        assertThat(result.completionPs()).isEqualTo(startPs + ONE_SWITCH_PS + 50 * EDR_BYTE_PS);
    }

    @Test
    void aSenderIsDoneAfterARoundTripAndAnotherHostHearsOfItASignalLater() {
        List<Flow> flows = List.of(new Flow(0, 1, 0, 8, 0, -1, 0, -1), new Flow(2, 3, 0, 8, 0, 0, -1, -1));

        SimulationResult result = Rig.run(
                Rig.shortest(Fabrics.oneSwitch(4, "4xEDR")),
                SETTINGS,
                new ConnectionMatrix(4, flows, List.of(Trigger.ONESHOT)));

        long oneWayPs = ONE_SWITCH_PS + 50 * EDR_BYTE_PS;
        long ackPs = 2 * LINK_PS + SWITCH_PS + ADAPTER_PS + ACK_BYTES * EDR_BYTE_PS;
        assertThat(result.completionPs()).isEqualTo(oneWayPs + ackPs + 250_000 + oneWayPs);
    }

    @Test
    void aRingAllReduceTakesItsStepsOneAfterAnother() {
        SimulationResult result =
                Rig.run(Rig.shortest(Fabrics.oneSwitch(8, "4xEDR")), SETTINGS, Workloads.ringAllReduce(8, 8 * 1024));

        assertThat(result.completionPs()).isEqualTo(14 * (ONE_SWITCH_PS + (1024 + WRITE_HEADERS) * EDR_BYTE_PS));
    }

    /** Two hosts, and a switch between each link and the next. */
    private static Fabric chain(String... rates) {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder near = sketch.addHost();
        for (int i = 0; i < rates.length; i++) {
            NodeBuilder far = i == rates.length - 1 ? sketch.addHost() : sketch.addSwitch("sw" + i, 2, 0);
            sketch.connect(near, far, rates[i]);
            near = far;
        }
        return sketch.build();
    }
}
