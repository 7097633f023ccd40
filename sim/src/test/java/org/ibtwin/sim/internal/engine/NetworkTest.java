package org.ibtwin.sim.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibtwin.fabric.Fabric;
import org.ibtwin.sim.Cabling;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.testkit.Fabrics;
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
    void sequenceNumbersCompareAcrossTheWrap() {
        assertThat(Psn.ahead(2, (5L << 24) - 1)).isEqualTo(3);
        assertThat(Psn.ahead(0xFF_FFFE, (300L << 24) + 1)).isEqualTo(-3);
    }
}
