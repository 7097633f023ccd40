package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ROOT;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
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
            assertThat(run("simulate", job + " --interconnect " + choice, EXAMPLE)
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
        Run run = run("simulate", "--workload shift --size 4KiB --interconnect 10GbE --fec rs-528", EXAMPLE);

        assertThat(run.succeeded().out()).contains("a coarse profile").doesNotContainPattern("DR|ConnectX|--fec|--mtu");
        assertThat(run.err()).contains("'fec' describes InfiniBand");
    }

    @Test
    void noRateIsSaidToBeAssumedOnceAnInterconnectGivesIt() throws IOException {
        String dump = Files.readString(ROOT.resolve("examples/two-level.txt")).replace("4xHDR", "");
        Path file = Files.writeString(folder.resolve("rateless.txt"), dump);

        assertThat(run("simulate", "--workload shift --size 4KiB", file).err()).contains("assumed 4xSDR");
        assertThat(run("simulate", "--workload shift --size 4KiB --interconnect EDR", file)
                        .succeeded()
                        .err())
                .isEmpty();
    }

    @Test
    void aScenarioNamesItsInterconnectAndTheOptionReplacesIt() throws IOException {
        String radar = Files.readString(ROOT.resolve("examples/rules/19-radar-on-a-bus.yaml"));
        Path file = Files.writeString(folder.resolve("bus.yaml"), radar + "settings:\n  interconnect: VME\n");

        assertThat(run("simulate", "--json", file)
                        .json()
                        .at("/busiest_links/0/rate")
                        .asString())
                .isEqualTo("VME");
        assertThat(run("simulate", "--interconnect HDR100 --json", file)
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
                run("simulate", job + " --json").json().required("messages").asDouble();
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
                .isEqualTo(run("simulate", job + " --vls 4 --json").json().required("completion_ns"))
                .isNotEqualTo(firstRow(job).required("completion_ns"));
    }

    @Test
    void anOptionIsCalledIdleOnlyIfNoWorkloadTakesIt() {
        String err = compare("EDR --hosts 4 --workload shift,allreduce --algorithm tree --layers 4")
                .err();

        assertThat(err).contains("takes no layers").doesNotContain("takes no algorithm");
    }

    @Test
    void aDesignBringsItsCablesToEveryCommandWhateverTheFec() throws IOException {
        Path fabric = designed("plan", "--hosts 64 --radix 16 --speed NDR");
        Path plan = fabric.getParent();
        String job = "--workload allreduce --size 1KiB --json";
        JsonNode cabled = run("simulate", job, fabric, "--cables", plan.resolve("cables.csv"))
                .json()
                .required("completion_ns");

        assertThat(List.of(
                        run("simulate", job, plan),
                        run("simulate", job + " --fec rs-544", plan),
                        run("simulate", job + " --interconnect NDR", plan),
                        run("simulate", "--json", scenarioOn(plan, "{}")),
                        run("whatif", job + " --fail spine000", plan),
                        compare(job, plan),
                        compare(job + " --fec rs-544", plan)))
                .allSatisfy(
                        run -> assertThat(run.json().findValue("completion_ns")).isEqualTo(cabled));
        assertThat(run("simulate", job, fabric).json().required("completion_ns").asDouble())
                .isGreaterThan(1.1 * cabled.asDouble());
    }

    @ParameterizedTest
    @CsvSource({"cable-length, 100m", "fec, rs-272", "medium, active-optical"})
    void whatIsSaidOfAllLinksOutranksADesignsCables(String setting, String value) throws IOException {
        Path plan = designed("plan", "--hosts 32 --radix 16 --speed NDR").getParent();
        String job = "--workload allreduce --size 1KiB --json";
        JsonNode changed = run("simulate", job + " --" + setting + " " + value, plan)
                .json()
                .required("completion_ns");

        assertThat(changed)
                .isNotEqualTo(run("simulate", job, plan).json().required("completion_ns"))
                .isEqualTo(compare(job + " --" + setting + " " + value, plan)
                        .json()
                        .findValue("completion_ns"))
                .isEqualTo(run("simulate", "--json", scenarioOn(plan, "{" + setting + ": " + value + "}"))
                        .json()
                        .required("completion_ns"))
                .isEqualTo(run("simulate", "--json --" + setting + " " + value, scenarioOn(plan, "{}"))
                        .json()
                        .required("completion_ns"));
    }

    @Test
    void aDesignsRecordStandsForItsFolder() throws IOException {
        Path plan = designed("plan", "--hosts 32 --radix 16 --speed NDR").getParent();
        Path record = plan.resolve("design.json");
        String job = "--workload allreduce --size 1KiB --json";

        assertThat(run("simulate", job, plan).json().required("completion_ns"))
                .isEqualTo(run("simulate", job, record).json().required("completion_ns"))
                .isEqualTo(run("simulate", "--json", scenarioOn(record, "{}"))
                        .json()
                        .required("completion_ns"));
        assertThat(run("whatif", "--json", record).json())
                .isEqualTo(run("whatif", "--json", plan).json());
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "plan/design.json"})
    void aDesignThatHasLostItsFabricIsRefusedWithTheNameOfThatFile(String name) throws IOException {
        Path fabric = designed("plan", "--hosts 4");
        Files.delete(fabric);
        Path design = folder.resolve(name);

        assertThat(List.of(
                        run("info", "--json", design),
                        run("simulate", "--workload shift", design),
                        run("simulate", "--json", scenarioOn(design, "{}")),
                        compare("--workload shift", design)))
                .allSatisfy(run -> assertThat(run.refusal()).contains(fabric + ": no such file"));
    }

    @ParameterizedTest
    @CsvSource({"single-mode, 2m, single-mode", "passive-copper, 1m, passive-copper", "passive-copper, 30m, multimode"})
    void aDesignKeepsItsMediumAtAnotherLengthIfThatReaches(String designed, String length, String taken) {
        Path plan =
                designed("plan", "--hosts 4 --speed NDR --medium " + designed).getParent();

        assertThat(run("trace", "--cable-length " + length, plan, "node000", "node003")
                        .succeeded()
                        .out())
                .contains(" m " + taken);
    }

    @ParameterizedTest
    @CsvSource({"NDR, HDR, '', false", "HDR, NDR, '', true", "NDR, HDR, ' --interconnect NDR', true"})
    void aMediumMustReachAtTheSpeedOfItsLinkAndNotAtTheListedOne(
            String listed, String edited, String more, boolean isKept) throws IOException {
        Path fabric = designed("plan", "--hosts 4 --medium active-copper --speed " + listed);
        Files.writeString(fabric, Files.readString(fabric).replace("4x" + listed, "4x" + edited));

        Run run = run("simulate", "--workload barrier --cable-length 5m" + more, fabric.getParent())
                .succeeded();

        assertThat(run.err()).doesNotContain("could not work");
        assertThat(run.out().contains("the cheapest that reaches")).isEqualTo(!isKept);
    }

    @Test
    void aDesignThatHasLostItsCablesSaysSoUnlessOthersAreGiven() throws IOException {
        Path plan = designed("plan", "--hosts 4 --speed NDR").getParent();
        Path moved = Files.move(plan.resolve("cables.csv"), folder.resolve("moved.csv"));

        assertThat(List.of(
                        run("simulate", "--workload shift", plan),
                        run("simulate", "--json", scenarioOn(plan, "{}")),
                        run("trace", "--json", plan, "node000", "node003"),
                        run("whatif", "--workload shift --fail switch000:1", plan),
                        compare("--workload shift", plan)))
                .allSatisfy(run -> assertThat(run.err()).containsOnlyOnce("cables.csv is missing"));
        assertThat(run("simulate", "--workload shift --cables", moved, plan)
                        .succeeded()
                        .err())
                .doesNotContain("is missing");
    }

    @Test
    void aDesignEditedToAnotherSpeedGetsTheFecOfThatSpeedAndANote() throws IOException {
        Path fabric = designed("plan", "--hosts 4 --speed NDR");
        Files.writeString(fabric, Files.readString(fabric).replace("4xNDR", "4xEDR"));
        String job = "--workload allreduce --size 1KiB --json";

        Run edited = run("simulate", job, fabric.getParent());

        assertThat(edited.err())
                .contains("took only length and medium for 4 links whose FEC it gives for another speed")
                .doesNotContain("could not work");
        assertThat(edited.json().required("completion_ns"))
                .isEqualTo(run("simulate", job + " --fec none", fabric.getParent())
                        .json()
                        .required("completion_ns"));
    }

    @Test
    void aDesignWhoseRatesWereEditedHasNoKnownCost() throws IOException {
        Path fabric = designed("plan", "--hosts 32 --radix 16 --speed NDR");
        String job = "--workload allreduce --size 1KiB --json";
        assertThat(compare(job, fabric.getParent()).json().findValue("cost").asDouble())
                .isPositive();

        Files.writeString(fabric, Files.readString(fabric).replace("4xNDR", "2xNDR"));

        assertThat(compare(job, fabric.getParent()).json().findValues("cost")).noneMatch(JsonNode::isNumber);
    }

    @ParameterizedTest
    @CsvSource({"cable-length, 100m", "fec, rs-272", "medium, active-optical"})
    void aSettingThatAListOfCablesOutranksEverywhereGetsAWarning(String setting, String value) throws IOException {
        Path plan = designed("plan", "--hosts 32 --radix 16 --speed NDR").getParent();
        String option = "--" + setting + " " + value;

        assertThat(run("simulate", option, scenarioOn(plan, "{cables: plan/cables.csv}"))
                        .err())
                .contains(setting + " changes none");
        assertThat(run("simulate", option + " --workload shift", plan).err()).doesNotContain("changes none");
    }

    private Path scenarioOn(Path plan, String settings) throws IOException {
        return Files.writeString(
                folder.resolve("job.yaml"),
                "version: 1\nfabric: '%s'\nsettings: %s\nworkloads: [{workload: allreduce, size: 1KiB}]\n"
                        .formatted(plan, settings));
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
        return designed("rails" + hosts, "--rails 8 --switch QM9700 --hosts " + hosts);
    }

    private Path torus() {
        return designed("torus", "--hosts 36 --shape torus --dimensions 6x6 --radix 5 --speed NDR");
    }

    private Path designed(String name, String options) {
        run("design", options, "-o", folder.resolve(name)).succeeded();
        return folder.resolve(name).resolve("fabric.txt");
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
        return run("compare", line, more);
    }

    private static Run run(String command, String line, Object... more) {
        return ibtwin(Stream.concat(Stream.of((command + " " + line).split(" ")), Stream.of(more))
                .toArray());
    }
}
