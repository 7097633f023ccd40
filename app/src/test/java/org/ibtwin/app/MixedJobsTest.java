package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Random jobs that get in each other's way, with random features on, and no fault. */
class MixedJobsTest {
    private static final double ACK_TIMEOUT_NS = 1e9;

    private static final List<String> JOBS = List.of(
            "allreduce, algorithm: in-switch, size: 2MiB",
            "allreduce, algorithm: in-switch, size: 300kB",
            "training, algorithm: in-switch, model-size: 1M, compute-time: 10us",
            "allreduce, algorithm: ring, size: 500kB",
            "allreduce, algorithm: tree, size: 500kB",
            "allreduce, algorithm: halving-doubling, size: 500kB",
            "broadcast, size: 500kB",
            "alltoall, size: 1MiB",
            "permutation, size: 1MB",
            "incast, size: 300kB",
            "storage, size: 64KiB, requests: 8",
            "barrier");

    private static final List<String> FEATURES = List.of(
            "--adaptive",
            "--congestion-control",
            "--mpi",
            "--jitter=3us",
            "--mtu=1024",
            "--buffer=16KiB",
            "--ack-every=1",
            "--cable-length=1m..50m",
            "--pcie=3.0x8",
            "--vlarb-low=0:16,1:192",
            "--threads=3");

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void allIsDeliveredWithoutALossOrATimeout(int seed) throws IOException {
        Random random = new Random(seed);
        String jobs = IntStream.range(0, 3).mapToObj(job -> job(job, random)).collect(Collectors.joining());
        Path fabric = Run.ROOT.resolve(seed % 2 == 0 ? "examples/two-level.txt" : "examples/three-level.txt");
        Path scenario = Files.writeString(
                folder.resolve("mix.yaml"),
                "version: 1\nseed: %d\nfabric: '%s'\nworkloads:\n%s".formatted(seed, fabric, jobs));
        List<String> features =
                FEATURES.stream().filter(_ -> random.nextInt(4) == 0).toList();

        JsonNode result = simulate(scenario, features);

        assertThat(result.required("failed_messages").asLong())
                .as("%s%s", jobs, features)
                .isZero();
        assertThat(result.required("lost_packets").asLong())
                .as("%s%s", jobs, features)
                .isZero();
        assertThat(result.required("completion_ns").asDouble())
                .as("%s%s", jobs, features)
                .isLessThan(ACK_TIMEOUT_NS);
        assertThat(result.required("delivered_bytes"))
                .isEqualTo(simulate(scenario, List.of("--engine=flow")).required("delivered_bytes"));
    }

    /** Here a second NAK is overtaken too, while packets are on their way again. */
    @Test
    void noNakIsLostOnASlowWayBack() throws IOException {
        Path scenario = Files.writeString(folder.resolve("slow.yaml"), """
                version: 1
                seed: 59
                fabric:
                  rate: 4xNDR
                  switches: near, far, spine[1-3]
                  hosts: a[1-8], b[1-8]
                  links:
                    - {from: "a[1-8]", to: near}
                    - {from: "b[1-8]", to: far}
                    - {from: near, to: "spine[1-3]"}
                    - {from: far, to: spine1, rate: 4xSDR}
                    - {from: far, to: "spine[2-3]"}
                settings: {adaptive: on, mtu: 256, cable-length: 2m..50m}
                workloads:
                  - {workload: shift, size: 1295456}
                """);

        assertThat(simulate(scenario, List.of()).required("completion_ns").asDouble())
                .isLessThan(ACK_TIMEOUT_NS);
    }

    private static String job(int number, Random random) {
        return "  - {name: job%d, workload: %s, hosts: %d, placement: random, service-level: %d}\n"
                .formatted(number, JOBS.get(random.nextInt(JOBS.size())), random.nextInt(4, 11), random.nextInt(3) / 2);
    }

    private static JsonNode simulate(Path scenario, List<String> options) {
        return ibtwin(Stream.concat(Stream.of("simulate", scenario, "--json"), options.stream())
                        .toArray())
                .json();
    }
}
