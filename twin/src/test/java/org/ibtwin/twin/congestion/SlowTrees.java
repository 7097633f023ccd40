package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;

import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.workload.Workload;

/** Small trees with one slow link, on which the flow engine is held against the packet engine. */
final class SlowTrees {
    static final SimulationSettings FLOWS = ADAPTIVE.withEngine(SimulationEngine.FLOW);
    static final double PAYLOAD_GBPS = 100 * 4096 / 4122.0;
    static final int WIDTH = 4;

    private SlowTrees() {}

    static void assertFollowsPackets(Routes routes, Workload traffic) {
        assertThat(Bench.run(routes, traffic, FLOWS).completionPs())
                .isCloseTo(Bench.run(routes, traffic, ADAPTIVE).completionPs(), withinPercentage(10));
    }

    static Routes twoLeaves(String firstUplink) {
        return twoLeaves(firstUplink, WIDTH);
    }

    static Routes twoLeaves(String firstUplink, int hosts) {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder left = sketch.addSwitch("left", hosts + WIDTH, hosts);
        NodeBuilder right = sketch.addSwitch("right", hosts + WIDTH, hosts);
        for (int index = 0; index < WIDTH; index++) {
            NodeBuilder spine = sketch.addSwitch("spine" + index, 2, 0);
            sketch.connect(left, spine, index == 0 ? firstUplink : "4xEDR");
            sketch.connect(right, spine);
        }
        return Bench.route(sketch.build());
    }

    /** Each leaf has four uplinks, so many of them to each spine. The first leaf's first has the given rate. */
    static Routes fiveLeaves(int parallelCables, String firstUplink) {
        return fiveLeaves("4xEDR", WIDTH / parallelCables, parallelCables, firstUplink);
    }

    static Routes fiveLeaves(String rate, int spines, int parallelCables, String firstUplink) {
        Sketch sketch = new Sketch(rate);
        List<NodeBuilder> leaves = IntStream.range(0, 5)
                .mapToObj(leaf -> sketch.addSwitch("leaf" + leaf, WIDTH + spines * parallelCables, WIDTH))
                .toList();
        for (int index = 0; index < spines; index++) {
            NodeBuilder spine = sketch.addSwitch("spine" + index, 5 * parallelCables, 0);
            for (int port = 0; port < 5 * parallelCables; port++) {
                sketch.connect(leaves.get(port / parallelCables), spine, index + port == 0 ? firstUplink : rate);
            }
        }
        return Bench.route(sketch.build());
    }

    /** Two pods of two leaves, with four ways up from each leaf and two from each switch above. One link of each level has the given rate. */
    static Fabric threeLevels(String toLastLeaf, String toFirstCore) {
        Sketch sketch = new Sketch("4xEDR");
        List<NodeBuilder> leaves = IntStream.range(0, 4)
                .mapToObj(leaf -> sketch.addSwitch("leaf" + leaf, 2 * WIDTH, WIDTH))
                .toList();
        for (int plane = 0; plane < WIDTH; plane++) {
            List<NodeBuilder> cores =
                    List.of(sketch.addSwitch("core" + plane + "a", 2, 0), sketch.addSwitch("core" + plane + "b", 2, 0));
            for (int pod = 0; pod < 2; pod++) {
                NodeBuilder middle = sketch.addSwitch("middle" + pod + plane, 4, 0);
                sketch.connect(middle, cores.getFirst(), pod == 0 && plane == 0 ? toFirstCore : "4xEDR");
                sketch.connect(middle, cores.getLast());
                sketch.connect(leaves.get(2 * pod), middle);
                sketch.connect(leaves.get(2 * pod + 1), middle, pod == 1 && plane == 0 ? toLastLeaf : "4xEDR");
            }
        }
        return sketch.build();
    }
}
