package org.ibtwin.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Routes;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.Workloads;
import org.ibtwin.workload.internal.ConnectionMatrix;
import org.ibtwin.workload.internal.Flow;
import org.ibtwin.workload.internal.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConservationTest {
    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    /** A run that ends with a credit missing throws, so passing also shows that each came back. */
    @ParameterizedTest
    @MethodSource("seeds")
    void everyByteArrivesOnceAndInOrderOnRandomFabrics(int seed) {
        Random random = new Random(seed);
        Fabric fabric = Fabrics.random(seed);
        int lanes = 1 + random.nextInt(4);
        Routes routes = new Routes(Rig.alongOneTree(fabric).tables(), lanes, (from, lid) -> (from.lid() + lid) % lanes);
        int mtu = 256 << random.nextInt(5);
        SimulationSettings settings = SimulationSettings.defaults()
                .withMtuBytes(mtu)
                .withAckEvery(1 + random.nextInt(8))
                .withBufferBytes(8192 << random.nextInt(3))
                .withCableLengths(new CableLengths(0, 300, seed))
                .withThreads(1 + seed % 3);
        Recording traffic = new Recording(fabric.hostPorts().size(), random);

        SimulationResult result = Rig.run(routes, settings, traffic);

        assertThat(result.failedMessages()).isZero();
        assertThat(result.deliveredBytes())
                .isEqualTo(traffic.flows.stream().mapToLong(Flow::bytes).sum());
        assertThat(result.dataPackets())
                .isEqualTo(traffic.flows.stream()
                        .mapToLong(flow -> Math.max(1, Math.ceilDiv(flow.bytes(), mtu)))
                        .sum());
        traffic.assertEachArrivedOnceAndInOrder();
        for (PortTraffic port : result.ports()) {
            PortTraffic peer = Rig.traffic(result, port.port().peer());
            assertThat(peer.receivedBytes()).isEqualTo(port.sentBytes());
        }
    }

    /** Congestion control reads credits, so none are saved up under it. On a level that nobody uses, it does no more. */
    @ParameterizedTest
    @MethodSource("seeds")
    void savingUpCreditMovesNoPacket(int seed) {
        Random random = new Random(seed);
        Routes routes =
                seed % 2 == 0 ? Rig.alongOneTree(Fabrics.random(seed)) : Rig.shortest(Fabrics.fatTree3(4, "4xNDR"));
        int ranks = routes.fabric().hostPorts().size();
        SimulationSettings settings = SimulationSettings.defaults()
                .withMtuBytes(256 << random.nextInt(5))
                .withAckEvery(1 + random.nextInt(4))
                .withBufferBytes(32 << 10 << random.nextInt(3))
                .withCableLengths(new CableLengths(0, 1 << random.nextInt(8), seed));
        Workload traffic = seed % 3 == 0
                ? Workloads.uniform(ranks, 1 << random.nextInt(12), 0.9, 20_000_000, seed)
                : Workloads.permutation(ranks, 600_000, seed);
        CongestionControl idle = CongestionControl.defaults().withServiceLevels(Set.of(7));

        SimulationResult saving = Rig.run(routes, settings, traffic);
        SimulationResult prompt = Rig.run(routes, settings.withCongestionControl(idle), traffic);

        assertThat(saving.ports()).isEqualTo(prompt.ports());
        assertThat(saving.senders()).isEqualTo(prompt.senders());
        assertThat(saving.packetLatency()).isEqualTo(prompt.packetLatency());
    }

    static List<Workload> workloads() {
        List<Flow> chained = IntStream.range(0, 256)
                .mapToObj(
                        i -> new Flow(i % 128, (i * 5 + 1) % 128, 0, 50_000, 0, i < 128 ? -1 : 0, i < 128 ? 0 : -1, -1))
                .toList();
        return List.of(
                Workloads.permutation(128, 200_000, 3),
                Workloads.incast(128, 50_000),
                Workloads.allToAll(128, 128 * 300),
                Workloads.ringAllReduce(128, 128 * 5_000),
                Workloads.uniform(128, 2_000, 0.9, 10_000_000, 5),
                new ConnectionMatrix(128, chained, List.of(Trigger.MULTISHOT)));
    }

    @ParameterizedTest(name = "workload {index}")
    @MethodSource("workloads")
    void theResultIsTheSameOnAnyNumberOfThreads(Workload workload) {
        Routes routes = Rig.shortest(Fabrics.fatTree3(8, "4xNDR"));
        // Equal cables make the most ties.
        for (CableLengths cables : List.of(CableLengths.of(3), new CableLengths(2, 50, 1))) {
            SimulationSettings settings = Rig.SETTINGS.withCableLengths(cables).withAckEvery(1);
            SimulationResult alone = Rig.run(routes, settings.withThreads(1), workload);

            assertThat(alone.failedMessages()).isZero();
            for (int threads : new int[] {2, 5}) {
                assertThat(Rig.run(routes, settings.withThreads(threads), workload))
                        .isEqualTo(alone);
            }
        }
    }

    @Test
    void whenProgramsThrowOnAllThreadsAtOnceTheCallerGetsTheSameExceptionEachTime() {
        Routes routes = Rig.shortest(Fabrics.fatTree3(16, "4xNDR"));
        Workload throwing = new Workload() {
            @Override
            public int ranks() {
                return 1024;
            }

            @Override
            public RankProgram start(Rank rank) {
                rank.send(rank.index() ^ 1, 20_000, 0);
                return new RankProgram() {
                    @Override
                    public void onReceived(int source, int tag) {
                        throw new ArithmeticException("rank " + rank.index());
                    }
                };
            }
        };

        for (int run = 0; run < 10; run++) {
            assertThatThrownBy(() -> Rig.run(routes, Rig.SETTINGS.withThreads(2), throwing))
                    .isInstanceOf(ArithmeticException.class)
                    .hasMessage("rank 0");
        }
    }

    @Test
    void theResultIsTheSameWhenThreadsTakeOverEachOthersShards() {
        Routes routes = Rig.shortest(Fabrics.fatTree3(16, "4xNDR"));
        Workload workload = Workloads.permutation(1024, 100_000, 1);
        SimulationSettings settings =
                Rig.SETTINGS.withCableLengths(new CableLengths(2, 50, 1)).withAckEvery(1);
        SimulationResult alone = Rig.run(routes, settings.withThreads(1), workload);

        assertThat(alone.deliveredBytes()).isEqualTo(1024 * 100_000);
        for (int threads : new int[] {2, 3, 6}) {
            assertThat(Rig.run(routes, settings.withThreads(threads), workload)).isEqualTo(alone);
        }
    }

    @Test
    void anInterruptEndsALongRun() {
        Routes routes = Rig.shortest(Fabrics.fatTree3(8, "4xNDR"));
        Workload endless = Workloads.permutation(128, 1L << 50, 1);
        Simulation.Listener interrupter = (_, _) -> Thread.currentThread().interrupt();

        assertThatThrownBy(() -> Simulation.run(
                        routes, routes.fabric().hostPorts(), endless, Rig.SETTINGS.withThreads(2), interrupter))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    /** Random messages, tagged with their place in the list, and the tags that each rank has received. */
    private static final class Recording implements Workload {
        final List<Flow> flows = new ArrayList<>();
        final List<List<Integer>> received = new ArrayList<>();

        Recording(int ranks, Random random) {
            for (int i = 0; i < 60; i++) {
                int source = random.nextInt(ranks);
                int destination = (source + 1 + random.nextInt(ranks - 1)) % ranks;
                flows.add(Rig.flow(source, destination, random.nextInt(1 << random.nextInt(18))));
            }
            IntStream.range(0, ranks).forEach(_ -> received.add(new ArrayList<>()));
        }

        @Override
        public int ranks() {
            return received.size();
        }

        @Override
        public RankProgram start(Rank rank) {
            for (int tag = 0; tag < flows.size(); tag++) {
                if (flows.get(tag).source() == rank.index()) {
                    rank.send(flows.get(tag).destination(), flows.get(tag).bytes(), tag);
                }
            }
            return new RankProgram() {
                @Override
                public void onReceived(int source, int tag) {
                    received.get(rank.index()).add(tag);
                }
            };
        }

        void assertEachArrivedOnceAndInOrder() {
            for (Flow pair : flows) {
                List<Integer> posted = IntStream.range(0, flows.size())
                        .filter(tag -> flows.get(tag).source() == pair.source())
                        .filter(tag -> flows.get(tag).destination() == pair.destination())
                        .boxed()
                        .toList();
                assertThat(received.get(pair.destination()))
                        .filteredOn(tag -> flows.get(tag).source() == pair.source())
                        .isEqualTo(posted);
            }
        }
    }
}
