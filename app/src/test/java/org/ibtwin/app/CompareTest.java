package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ROOT;
import static org.ibtwin.app.Run.command;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CompareTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "SDR, 8, 4096, 26",
        "1GbE, 1, 1448, 90",
        "10GbE-pause, 10, 1448, 90",
        "RoCE, 100, 4096, 82",
        "Myrinet, 2, 4096, 48",
        "RapidIO, 10, 256, 20"
    })
    void aLargeMessageGetsTheRateLessTheHeaders(String name, double gbps, double payloadBytes, int overheadBytes) {
        JsonNode row = firstRow("--hosts 2 --workload incast --size 8MB " + name);

        assertThat(row.get("mean_host_gbps").asDouble())
                .isCloseTo(gbps * payloadBytes / (payloadBytes + overheadBytes), withinPercentage(1));
    }

    @Test
    void allBoardsShareABus() {
        JsonNode row = firstRow("VME --hosts 8 --workload shift --size 1MB");

        double busNs = 8e6 * (2048 + 128) / 2048 / 0.08;
        assertThat(row.get("completion_ns").asDouble()).isCloseTo(busNs, withinPercentage(1));
    }

    @Test
    void aKernelPaysForEachByteAtBothEndsAndRdmaOnlyForEachMessage() {
        JsonNode rows = compare("1GbE SDR --hosts 2 --workload shift --size 1MB --json")
                .json()
                .get("rows");

        assertThat(busyNs(rows.get(0))).isCloseTo(2 * (5_000 + 2 * 1e6), withinPercentage(0.01));
        assertThat(busyNs(rows.get(1))).isCloseTo(2 * 100, withinPercentage(0.01));
    }

    @Test
    void theHalfRateSizeIsLatencyTimesBandwidth() {
        JsonNode row = firstRow("EDR --hosts 2 --workload incast --size 4 --host-latency 5us");

        double bytesPerNs = 12.5 * 4096 / (4096 + 26);
        assertThat(row.get("half_rate_bytes").asDouble())
                .isCloseTo(row.get("completion_ns").asDouble() * bytesPerNs, withinPercentage(1));
    }

    @Test
    void theJumpOfAnInterruptTimerIsNotTakenForTheLimitOfBandwidth() {
        String job = "NDR --hosts 16 --workload alltoall --size 64KiB --coalesce-count 8 --coalesce-time 20us";

        // Blocks of 64 KiB get 44% of the rate of the largest, and those of 256 KiB 65%.
        assertThat(firstRow(job).required("half_rate_bytes").asLong()).isBetween(64L << 10, 256L << 10);
    }

    @Test
    void aMessageOfTheHalfRateSizeGetsHalfTheRateThoughSmallOnesAreInline() {
        long bytes = firstRow("NDR --hosts 2 --workload incast")
                .get("half_rate_bytes")
                .asLong();

        assertThat(firstRow("NDR --hosts 2 --workload incast --size " + bytes)
                        .get("mean_host_gbps")
                        .asDouble())
                .isCloseTo(400 * 4096.0 / (4096 + 26) / 2, withinPercentage(2));
    }

    @Test
    void aFullQueueDropsUnlessItPauses() {
        Run run = compare("1GbE 1GbE-pause --hosts 16 --workload incast --size 200kB --json");

        assertThat(run.json().at("/rows/0/retransmitted_packets").asLong()).isPositive();
        assertThat(run.json().at("/rows/1/retransmitted_packets").asLong()).isZero();
        assertThat(run.err()).contains("1GbE: packets were dropped");
    }

    @Test
    void whatIsNotKnownIsNoZeroAndWhatIsCoarseSaysSo() {
        String line = "QDR 10GbE --hosts 2 --workload barrier";
        JsonNode ethernet = compare(line + " --json").json().at("/candidates/1");

        assertThat(ethernet.get("cost").isNull()).isTrue();
        assertThat(ethernet.get("power_watts").isNull()).isTrue();
        assertThat(ethernet.get("coarse").asBoolean()).isTrue();
        assertThat(compare(line).succeeded().out()).containsPattern("10GbE \\(coarse\\).*unknown +unknown");
    }

    @Test
    void aDesignKeepsItsCostPowerAndCables() {
        JsonNode design = design(8);

        JsonNode result = compare("--workload incast --size 8 --hosts 2 --json", folder.resolve("design.json"))
                .json();

        assertThat(result.at("/candidates/0/cost")).isEqualTo(design.get("cost"));
        assertThat(result.at("/candidates/0/power_watts")).isEqualTo(design.get("power_watts"));
        assertThat(result.at("/rows/0/assumptions").findValuesAsString("setting"))
                .doesNotContain("cable-length");
    }

    @Test
    void pricesCountOnlyWhenNoneIsMissing() throws IOException {
        design(8);
        Path parts = Files.writeString(
                folder.resolve("parts.csv"), "item;unit_price EUR\r\nSB7800;9000\r\nEDR adapter;500\r\n");

        Run partly = compare("--workload barrier --json", folder);
        Files.writeString(parts, Files.readString(parts) + "EDR passive-copper cable;50,5\r\n");
        Run fully = compare("--workload barrier --json", folder);

        assertThat(partly.json().at("/candidates/0/cost").isNull()).isTrue();
        assertThat(partly.err()).contains("without a price for EDR passive-copper cable");
        assertThat(fully.json().at("/candidates/0/cost").asDouble()).isEqualTo(9000 + 8 * 550.5);
    }

    @Test
    void candidatesOfDifferentSizesMustRunTheSameJob() {
        design(8);

        assertThat(compare("--workload barrier", folder, EXAMPLE).refusal())
                .contains("8 ranks", "32 ranks", "give --hosts 8");
        assertThat(compare("--workload barrier --hosts 8 --json", folder, EXAMPLE)
                        .json()
                        .findValuesAsString("ranks"))
                .containsExactly("8", "8");
    }

    @Test
    void eachCandidateOfTheProductGetsTheTimeThatSimulateGives() {
        String job = "--workload permutation --size 64KiB --json";
        JsonNode rows = compare("QDR,RapidIO --routing minhop,auto " + job, EXAMPLE)
                .json()
                .get("rows");

        assertThat(rows.findValuesAsString("candidate"))
                .containsExactly("QDR minhop", "QDR auto", "RapidIO minhop", "RapidIO auto");
        for (JsonNode row : rows) {
            String choice = row.get("candidate").asString().replace(" ", " --routing ");
            assertThat(command("simulate", job + " --interconnect " + choice, EXAMPLE)
                            .json()
                            .get("completion_ns"))
                    .isEqualTo(row.get("completion_ns"));
        }
    }

    @Test
    void aFaultStallsForTheTimeoutsWhateverTheLinks() {
        JsonNode rows = compare("QDR RapidIO --json", ROOT.resolve("examples/rules/19-failed-link.yaml"))
                .json()
                .get("rows");

        assertThat(rows)
                .hasSize(2)
                .allSatisfy(row -> assertThat(row.get("longest_stall_ns").asDouble())
                        .isCloseTo(3 * 4096.0 * (1 << 14), withinPercentage(1)));
    }

    @Test
    void aJobThatLosesMessagesHasNoTimeAndFailsAnExpectation() {
        Run run = compare(
                "QDR --hosts 4 --workload shift --json",
                "--fault",
                "host-down node000",
                "--expect",
                "completion-time <= 1s");

        assertThat(run.json().at("/rows/0/lost_messages").asLong()).isEqualTo(2);
        assertThat(run.json().at("/rows/0/completion_ns").isNull()).isTrue();
        assertThat(run.status()).isEqualTo(1);
    }

    @Test
    void simulateShowsNothingOfInfiniBandUnderACoarseProfile() {
        Run run = command("simulate", "--workload shift --size 4KiB --interconnect 10GbE --fec rs-528", EXAMPLE);

        assertThat(run.succeeded().out()).contains("a coarse profile").doesNotContainPattern("DR|ConnectX|--fec|--mtu");
        assertThat(run.err()).contains("'fec' describes InfiniBand");
    }

    @Test
    void noRateIsSaidToBeAssumedOnceAnInterconnectGivesIt() throws IOException {
        String dump = Files.readString(ROOT.resolve("examples/two-level.txt")).replace("4xHDR", "");
        Path file = Files.writeString(folder.resolve("rateless.txt"), dump);

        assertThat(command("simulate", "--workload shift --size 4KiB", file).err())
                .contains("assumed 4xSDR");
        assertThat(command("simulate", "--workload shift --size 4KiB --interconnect EDR", file)
                        .succeeded()
                        .err())
                .isEmpty();
    }

    @Test
    void aScenarioNamesItsInterconnectAndTheOptionReplacesIt() throws IOException {
        String radar = Files.readString(ROOT.resolve("examples/rules/19-radar-on-a-bus.yaml"));
        Path file = Files.writeString(folder.resolve("bus.yaml"), radar + "settings:\n  interconnect: VME\n");

        assertThat(command("simulate", "--json", file)
                        .json()
                        .at("/busiest_links/0/rate")
                        .asString())
                .isEqualTo("VME");
        assertThat(command("simulate", "--interconnect HDR100 --json", file)
                        .json()
                        .at("/busiest_links/0/rate")
                        .asString())
                .isEqualTo("2xHDR");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NDR | say what to compare
            --hosts 4 token-ring | is no file, routing engine or interconnect
            --hosts 9 PCI | PCI: the bus holds 8 boards
            --hosts 4 RoCE --engine flow | flow engine does not model
            --hosts 4 RoCE --algorithm in-switch | only InfiniBand's switches reduce
            """)
    void whatCannotBeComparedIsRefused(String line, String reason) {
        assertThat(compare(line).refusal()).contains(reason);
    }

    @Test
    void aCoarseProfileHasNoSignalToHarm() {
        assertThat(compare("RoCE --hosts 4", "--fault", "rate node000:1 1xSDR").refusal())
                .contains("no physical layer");
    }

    @Test
    void traceRefusesAnInterconnect() {
        assertThat(ibtwin("trace", EXAMPLE, "node01", "node02", "--interconnect", "NDR")
                        .refusal())
                .contains("only simulate, compare and scenarios take it");
    }

    private JsonNode design(int hosts) {
        return ibtwin("design", "--hosts", hosts, "--speed", "EDR", "-o", folder, "--json")
                .json();
    }

    @Test
    void whatStaysWithinAHostCostsTheInterconnectNoProcessorTime() {
        String job = rails(2) + " --workload allreduce --size 16MiB --host-link 450GB/s,1us --engine flow";

        assertThat(firstRow(job + " --hosts 1").required("cpu_percent").asDouble())
                .isZero();
        // Two of a ring's 16 hops use an adapter, and each message takes 100 ns at both ends.
        double messages =
                command("simulate", job + " --json").json().required("messages").asDouble();
        assertThat(busyNs(firstRow(job))).isCloseTo(messages / 8 * 200 / 16, withinPercentage(0.1));
    }

    @Test
    void theHalfRateOfManyHostsIsFoundOnWholeOnes() {
        String job = " --workload allreduce --host-link 450GB/s,1us --engine flow";

        assertThat(firstRow(rails(16) + job).required("half_rate_bytes").asDouble())
                .isCloseTo(firstRow(rails(2) + job).required("half_rate_bytes").asDouble(), withinPercentage(25));
    }

    @ParameterizedTest
    @CsvSource({"flow, have a credit loop", "packet, ended in a deadlock"})
    void routesThatCanDeadlockAreNamed(String engine, String note) {
        Run run = compare(torus() + " --routing auto,minhop --workload alltoall --size 16MiB --engine " + engine);

        assertThat(run.err().lines().filter(line -> line.contains(note)))
                .singleElement()
                .asString()
                .contains("minhop");
    }

    @Test
    void aTorusCanBeComparedOnSeveralLanes() {
        String job = torus() + " --workload alltoall --size 16MiB --placement random --engine flow";

        assertThat(firstRow(job + " --vls 4").required("completion_ns"))
                .isEqualTo(command("simulate", job + " --vls 4 --json").json().required("completion_ns"))
                .isNotEqualTo(firstRow(job).required("completion_ns"));
    }

    @Test
    void anOptionIsCalledIdleOnlyIfNoWorkloadTakesIt() {
        String err = compare("EDR --hosts 4 --workload shift,allreduce --algorithm tree --layers 4")
                .err();

        assertThat(err).contains("takes no layers").doesNotContain("takes no algorithm");
    }

    @Test
    void aDesignWhoseRatesWereEditedHasNoKnownCost() throws IOException {
        Path fabric = Dumps.designed(folder.resolve("plan"), "--hosts 32 --radix 16 --speed NDR");
        String job = "--workload allreduce --size 1KiB --json";
        assertThat(compare(job, fabric.getParent()).json().findValue("cost").asDouble())
                .isPositive();

        Files.writeString(fabric, Files.readString(fabric).replace("4xNDR", "2xNDR"));

        assertThat(compare(job, fabric.getParent()).json().findValues("cost")).noneMatch(JsonNode::isNumber);
    }

    @Test
    void aWorkloadThatTakesNoSizeRunsOnceAndShowsNone() {
        Path trace = Run.ROOT.resolve("examples/halo.goal");

        Run run = compare(
                "EDR --hosts 4 --size 1KiB,2KiB --model-size 1M --compute-time 1us --engine flow --json --workload",
                "training,shift,barrier," + trace);

        assertThat(run.json().get("rows").findValuesAsString("name"))
                .containsExactly("training", "shift 1 KiB", "shift 2 KiB", "barrier", trace.toString());
    }

    @Test
    void eachWorkloadShowsASizeOrSaysThatItIsIgnored() {
        for (String name : WorkloadChooser.NAMES.split(", ", -1)) {
            Run run = compare("EDR --hosts 4 --size 1KiB --model-size 1M --compute-time 1us --json --workload", name);

            assertThat(run.json().at("/rows/0/name").asString())
                    .isEqualTo(run.err().contains("takes no size") ? name : name + " 1 KiB");
        }
    }

    private Path rails(int hosts) {
        return Dumps.designed(folder.resolve("rails" + hosts), "--rails 8 --switch QM9700 --hosts " + hosts);
    }

    private Path torus() {
        return Dumps.designed(
                folder.resolve("torus"), "--hosts 36 --shape torus --dimensions 6x6 --radix 5 --speed NDR");
    }

    private static double busyNs(JsonNode row) {
        return row.get("cpu_percent").asDouble()
                / 100
                * row.get("completion_ns").asDouble();
    }

    private static JsonNode firstRow(String line) {
        return compare(line + " --json").json().at("/rows/0");
    }

    private static Run compare(String line, Object... more) {
        return command("compare", line, more);
    }
}
