package org.ibtwin.twin.congestion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.twin.congestion.Bench.ADAPTIVE;
import static org.ibtwin.twin.congestion.Bench.US;
import static org.ibtwin.twin.congestion.SlowTrees.FLOWS;
import static org.ibtwin.twin.congestion.SlowTrees.PAYLOAD_GBPS;
import static org.ibtwin.twin.congestion.SlowTrees.WIDTH;
import static org.ibtwin.twin.congestion.SlowTrees.twoLeaves;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.testkit.Sketch;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.internal.Flow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The last switch's turns among its inputs under adaptive routing. */
class TurnsTest {
    /** The receiver's switch has five inputs to serve, and the far senders share the four from the spines. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void spraysTakeATurnOnEachOfTheirInputsAndANeighbourOfTheirReceiverOnlyOne(int farSenders) {
        Routes routes = twoLeaves("4xEDR");
        Flow[] flows = IntStream.concat(IntStream.range(0, farSenders), IntStream.of(WIDTH + 1))
                .mapToObj(host -> Flow.at(0, host, WIDTH, 40_000_000))
                .toArray(Flow[]::new);

        assertThat(Stream.of(ADAPTIVE, FLOWS)).allSatisfy(settings -> {
            SimulationResult run = Bench.run(routes, Bench.flows(routes.fabric(), flows), settings);
            assertThat(run.senders().getFirst().gbps())
                    .isCloseTo(PAYLOAD_GBPS * 4 / 5 / farSenders, withinPercentage(3));
            assertThat((double) run.completionPs())
                    .isCloseTo(flows.length * 40e6 * 8e3 / PAYLOAD_GBPS, withinPercentage(1));
        });
    }

    @Test
    void aNeighbourWithABacklogOfShortMessagesGetsOneTurnToo() {
        Routes routes = twoLeaves("4xEDR");
        Stream<Flow> backlog =
                Stream.generate(() -> Flow.at(0, WIDTH + 1, WIDTH, 100_000)).limit(100);
        Workload traffic = Bench.flows(
                routes.fabric(),
                Stream.concat(Stream.of(Flow.at(0, 0, WIDTH, 20_000_000)), backlog)
                        .toArray(Flow[]::new));

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat(Bench.run(routes, traffic, settings)
                                .senders()
                                .getFirst()
                                .gbps())
                        .isCloseTo(PAYLOAD_GBPS * 4 / 5, withinPercentage(3)));
    }

    /** A short spray takes its turns too, but what the neighbour then holds back fits into its buffer. */
    @Test
    void shortSpraysDoNotHoldUpWhatANeighbourSendsToOthers() {
        Routes routes = twoLeaves("4xEDR");
        Stream<Flow> bursts = IntStream.range(0, 100).mapToObj(burst -> Flow.at(burst * 20L * US, 0, WIDTH, 60_000));
        Stream<Flow> neighbours =
                IntStream.range(0, 300).mapToObj(message -> Flow.at(0, WIDTH + 1, WIDTH + 2 * (message % 2), 100_000));
        Workload traffic =
                Bench.flows(routes.fabric(), Stream.concat(bursts, neighbours).toArray(Flow[]::new));

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat(
                                (double) Bench.run(routes, traffic, settings).completionPs())
                        .isCloseTo(30e6 * 8e3 / PAYLOAD_GBPS, withinPercentage(3)));
    }

    @Test
    void aNeighbourOnASlowerLinkStillGetsItsTurns() {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder left = sketch.addSwitch("left", 1 + WIDTH, 1);
        NodeBuilder right = sketch.addSwitch("right", 2 + WIDTH, 1);
        sketch.connect(right, sketch.addAdapter("slow mlx5_0"), "1xEDR");
        for (int index = 0; index < WIDTH; index++) {
            NodeBuilder spine = sketch.addSwitch("spine" + index, 2, 0);
            sketch.connect(left, spine);
            sketch.connect(right, spine);
        }
        Routes routes = Bench.route(sketch.build());
        Workload traffic = Bench.flows(routes.fabric(), Flow.at(0, 0, 1, 40_000_000), Flow.at(0, 2, 1, 5_000_000));

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat(Bench.run(routes, traffic, settings)
                                .senders()
                                .getLast()
                                .gbps())
                        .isCloseTo(PAYLOAD_GBPS / 5, withinPercentage(3)));
    }

    /** The far sender has half of its link for the receiver until its short message ends, and only then runs ahead. */
    @Test
    void aNeighbourKeepsItsHalfUntilTheSprayHasRateToSpare() {
        Routes routes = twoLeaves("4xEDR");
        Workload traffic = Bench.flows(
                routes.fabric(),
                Flow.at(0, 0, WIDTH, 50_000_000),
                Flow.at(0, 0, WIDTH + 2, 10_000_000),
                Flow.at(10 * US, WIDTH + 1, WIDTH, 50_000_000));
        double megabytesOfTime = 10 / 0.5 + 40 / 0.8;

        assertThat(Stream.of(ADAPTIVE, FLOWS))
                .allSatisfy(settings -> assertThat(Bench.run(routes, traffic, settings)
                                .senders()
                                .getFirst()
                                .gbps())
                        .isCloseTo(PAYLOAD_GBPS * 60 / megabytesOfTime, withinPercentage(3)));
    }
}
