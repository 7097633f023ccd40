package org.ibtwin.sim.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.sim.Cabling;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.wire.internal.Opcode;
import org.junit.jupiter.api.Test;

class NetworkTest {
    @Test
    void theBooksDoNotBalanceWithACreditTooMany() {
        Fabric fabric = Fabrics.oneSwitch(2, "4xEDR");
        Network network = new Network(
                new Blueprint(fabric, new LinkPhys(fabric, Cabling.defaults()), 1, SimulationSettings.defaults()),
                null);
        network.requireDrained();

        network.port(fabric.hostPorts().getFirst()).handle(0, Events.CREDIT, Events.credit(0, 1));

        assertThatThrownBy(network::requireDrained).hasMessageContaining("2049 of its 2048 credits");
    }

    @Test
    void aPacketSentBetweenWindowsReachesAnotherShard() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.connect(sketch.addSwitch("near", 2, 1), sketch.addSwitch("far", 2, 1));
        Fabric fabric = sketch.build();
        Blueprint blueprint = new Blueprint(
                fabric,
                new LinkPhys(fabric, Cabling.defaults()),
                1,
                SimulationSettings.defaults().withThreads(2));
        Network network = new Network(blueprint, null);
        LinkPort near = network.port(fabric.switches().getFirst().port(2));
        LinkPort far = network.port(near.port.peer());
        assertThat(far.shard).isNotSameAs(near.shard);

        int packet = near.packets.create(0, new Unwanted(), new Path(null, 1, 2, 0, 0, 0), Opcode.RC_SEND_ONLY, 64, 0);
        near.transmit(0, packet, 0, near.packets.wireBytes(packet));
        try (Crew crew = new Crew(blueprint.shards().toArray(Shard[]::new), 2)) {
            for (long window = crew.nextWindow(); window != Calendar.NEVER; window = crew.nextWindow()) {
                crew.run(window);
            }
        }

        assertThat(far.history().cutOffPackets)
                .as("at a port that nobody has armed")
                .isOne();
        network.requireDrained();
    }

    @Test
    void sequenceNumbersCompareAcrossTheWrap() {
        assertThat(Psn.ahead(2, (5L << 24) - 1)).isEqualTo(3);
        assertThat(Psn.ahead(0xFF_FFFE, (300L << 24) + 1)).isEqualTo(-3);
    }

    private static final class Unwanted extends Cargo {
        @Override
        boolean arrive(long nowPs, int packet, AdapterPort port) {
            return false;
        }

        @Override
        Sighting.Contents contents(Packets packets, int packet) {
            return new Sighting.Contents();
        }
    }
}
