package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.CableLengths;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.engine.LiveNetwork;
import org.ibtwin.sim.internal.engine.Sighting;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.wire.internal.Syndrome;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;

/** More packets pass one that waits for a slow link than a receiver can keep. Now and then its NAK waits there too. */
class EarlyPacketsTest {
    private static final int HOSTS = 8;
    private static final Routes ROUTES = Bench.route(twoLeavesWithOneSlowWay());

    private record Trial(long bytesEach, SimulationResult result, int overtakenNaks) {}

    @Test
    void whatAReceiverHadNoRoomForIsSentAgainWithoutATimeout() {
        List<Trial> trials = IntStream.range(0, Integer.getInteger("seeds", 12))
                .mapToObj(EarlyPacketsTest::run)
                .toList();

        assertThat(trials).as("a NAK is overtaken in some run").anyMatch(trial -> trial.overtakenNaks() > 0);
        assertThat(trials).allSatisfy(trial -> {
            assertThat(trial.result().retransmittedPackets()).isPositive();
            assertThat(trial.result().deliveredBytes()).isEqualTo(HOSTS * trial.bytesEach());
            assertThat(trial.result().completionPs()).isLessThan(ADAPTIVE.ackTimeoutPs());
        });
    }

    private static Trial run(int seed) {
        Fabric fabric = ROUTES.fabric();
        long bytes = new Random(seed).nextLong(1_200_000, 2_000_000);
        Flow[] bothWays = IntStream.range(0, HOSTS)
                .mapToObj(host -> Flow.at(0, host, (host + HOSTS / 2) % HOSTS, bytes))
                .toArray(Flow[]::new);
        var settings = ADAPTIVE.withMtuBytes(256).withCableLengths(new CableLengths(2, 50, seed));
        Answers answers = new Answers();
        try (LiveNetwork network = new LiveNetwork(Subnet.configured(ROUTES), settings)) {
            fabric.hostPorts().forEach(port -> network.tap(port.link(), answers::see));
            network.startJob(fabric.hostPorts(), Bench.flows(fabric, bothWays));
            assertThat(network.runToEnd(Integer.MAX_VALUE)).isTrue();
            return new Trial(bytes, network.result(), answers.overtakenNaks);
        }
    }

    private static Fabric twoLeavesWithOneSlowWay() {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder near = sketch.addSwitch("near", 16, HOSTS / 2);
        NodeBuilder far = sketch.addSwitch("far", 16, HOSTS / 2);
        for (int i = 0; i < 5; i++) {
            NodeBuilder spine = sketch.addSwitch("spine" + i, 2, 0);
            sketch.connect(near, spine, "4xNDR");
            sketch.connect(spine, far, i == 0 ? "1xSDR" : "4xNDR");
        }
        return sketch.build();
    }

    /** Counts the NAKs that reach a sender after an ACK for the packet that they ask for. */
    private static final class Answers {
        private final Map<Integer, Integer> acknowledgedByLid = new HashMap<>();
        private int overtakenNaks;

        void see(Sighting packet) {
            if (packet.opcode() != Opcode.RC_ACKNOWLEDGE
                    || !packet.from().node().isSwitch()) {
                return;
            }
            if (packet.syndrome() == Syndrome.ACK) {
                acknowledgedByLid.merge(packet.destinationLid(), packet.psn(), Math::max);
            } else if (packet.psn() <= acknowledgedByLid.getOrDefault(packet.destinationLid(), -1)) {
                overtakenNaks++;
            }
        }
    }
}
