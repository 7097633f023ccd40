package org.ibtwin.routing.trace;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Port;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;

class ShortestPathsTest {
    @Test
    void podsOfAFatTreeAreJoinedOnceThroughEachSpine() {
        List<Port> hosts = Fabrics.fatTree3(6, "4xEDR").hostPorts();

        ShortestPaths paths = ShortestPaths.between(hosts.getFirst(), hosts.getLast());

        assertThat(paths.count()).isEqualTo(9);
        assertThat(paths.list(100)).hasSize(9).doesNotHaveDuplicates().allMatch(path -> path.size() == 6);
        assertThat(paths.list(4)).isEqualTo(paths.list(100).subList(0, 4));
        assertThat(paths.portGroups()).hasSize(1 + 3 + 9 + 3 + 1);
        assertThat(paths.portGroups().get(hosts.getFirst().peer().node())).hasSize(3);
    }

    @Test
    void pathsAcrossATorusAreCountedByABinomial() {
        Fabric torus = Fabrics.torus(0, "4xEDR", 7, 7);

        ShortestPaths paths = ShortestPaths.between(
                torus.switches().getFirst().port(0),
                torus.switches().get(3 * 7 + 2).port(0));

        assertThat(paths.count()).isEqualTo(10);
        assertThat(paths.list(100)).hasSize(10);
    }

    @Test
    void hostsBackToBackReachOnlyEachOther() {
        Sketch sketch = new Sketch("4xEDR");
        sketch.connect(sketch.addHost(), sketch.addHost());
        sketch.addSwitch("switch", 2, 1);
        List<Port> hosts = sketch.build().hostPorts();

        assertThat(ShortestPaths.between(hosts.get(0), hosts.get(1)).list(9)).containsExactly(List.of(hosts.get(0)));
        assertThat(ShortestPaths.between(hosts.get(0), hosts.get(2)).count()).isEqualTo(BigInteger.ZERO);
        assertThat(ShortestPaths.between(hosts.get(2), hosts.get(0)).list(9)).isEmpty();
    }
}
