package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class WhatIfTest {
    private static final String TRAINING = "--workload=training --model-size=1M --compute-time=1ms --engine=flow";

    @TempDir
    Path folder;

    @Test
    void everySwitchAndLinkIsTriedAndLeavesRankFirst() throws IOException {
        JsonNode failures =
                ibtwin("whatif", tree(), "--json").succeeded().json().get("failures");

        List<JsonNode> ranked = failures.valueStream().toList();
        assertThat(ranked).hasSize(12 + 32 + 32);
        assertThat(ranked.subList(0, 8)).allSatisfy(leaf -> {
            assertThat(leaf.get("failure").asString()).startsWith("leaf");
            assertThat(leaf.get("hosts_cut_off").asInt()).isEqualTo(4);
        });
        assertThat(ranked.subList(8, 40))
                .allMatch(link -> link.get("kind").asString().equals("host-link"));
        assertThat(ranked.subList(40, 44))
                .allMatch(spine -> spine.get("failure").asString().startsWith("spine"));
        assertThat(ranked.subList(40, 76))
                .allMatch(each -> each.get("host_ports_cut_off").asInt() == 0);
    }

    @Test
    void aNoteTellsOfSettingsThatTheBandwidthDoesNotHeed() throws IOException {
        assertThat(ibtwin("whatif", tree(), "--fail=spine001", "--adaptive", "--mtu=1024")
                        .err())
                .contains("takes a --workload", "--adaptive", "--mtu");
        assertThat(ibtwin("whatif", tree(), "--fail=spine001", "--adaptive", "--workload=shift")
                        .err())
                .contains("only the job's figures show adaptive routing");
        assertThat(ibtwin("whatif", tree(), "--fail=spine001").err()).doesNotContain("static routes");
    }

    @Test
    void aSwitchOnOneCableIsCutOffWithIt() throws IOException {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder big = sketch.addSwitch("big", 8, 5);
        sketch.connect(big, sketch.addSwitch("small", 8, 2));

        Run run = ibtwin("whatif", Dumps.of(sketch.build(), folder), "--fail", "big:6")
                .succeeded();

        assertThat(run.out()).containsPattern("Hosts cut off +2: node\\[00005-00006]");
    }

    @Test
    void losingHalfTheSpinesDoublesTheTimeOfAShift() throws IOException {
        JsonNode runs = ibtwin(
                        "whatif", tree(), "--fail", "spine[000-001]", "--workload=shift", "--size=20MB", "--json")
                .succeeded()
                .json()
                .get("simulation");

        double alone = 20e6 * 8 / 100 * 4122 / 4096;
        assertThat(runs.at("/before/completion_ns").asDouble()).isCloseTo(alone, withinPercentage(1));
        assertThat(runs.at("/after/completion_ns").asDouble()).isCloseTo(2 * alone, withinPercentage(1));
    }

    @Test
    void eachFailureIsRankedByWhatItCostsTheJob() throws IOException {
        JsonNode study = ibtwin(
                        "whatif", tree(), "--workload=shift", "--size=1GB", "--hosts=8", "--engine=flow", "--json")
                .succeeded()
                .json();

        Map<String, JsonNode> byName = study.get("failures")
                .valueStream()
                .collect(Collectors.toMap(each -> each.get("failure").asString(), each -> each));
        assertThat(byName.get("leaf000").get("job_completes").asBoolean()).isFalse();
        assertThat(byName.get("leaf005").get("job_slowdown_ratio").asDouble()).isEqualTo(1);
        // Four flows leave each leaf over three links, so two of them share one.
        assertThat(byName.get("spine000").get("job_slowdown_ratio").asDouble()).isCloseTo(2, withinPercentage(0.1));
        assertThat(study.at("/simulation/after/engine").asString()).isEqualTo("flow");
    }

    @Test
    void settingsThatTheFlowEngineLacksLeaveOneFailureToTry() throws IOException {
        Run run = ibtwin("whatif", tree(), "--workload=shift", "--size=8KiB", "--ber=1e-9", "--fec=none")
                .succeeded();

        assertThat(run.err()).contains("only one failure is tried", "bit errors");
        assertThat(run.out()).contains("Completion time").doesNotContain("Job's time");
    }

    @Test
    void ranksThatAreCutOffTakePartInNeitherRun() throws IOException {
        JsonNode runs = ibtwin("whatif", tree(), "--fail", "leaf003", "--workload=allreduce", "--json")
                .succeeded()
                .json()
                .get("simulation");

        assertThat(runs.get("ranks_left_out").asInt()).isEqualTo(4);
        assertThat(runs.findValues("ranks")).extracting(JsonNode::asInt).containsExactly(32, 28, 28);
    }

    @Test
    void aJobOfAFixedSizeIsSaidToBeMovedOrNotToFit() {
        Path trace = Run.ROOT.resolve("examples/halo.goal");
        String[] training = "--workload=training --model-size=1M --compute-time=1ms --data-parallel=32".split(" ");

        assertThat(ibtwin("whatif", Run.EXAMPLE, "--workload", trace, "--fail=leaf1")
                        .succeeded()
                        .out())
                .contains("Both runs move 4 ranks")
                .doesNotContain("leave out");
        assertThat(ibtwin("whatif", Run.EXAMPLE, "--workload", trace, "--fail=leaf2")
                        .succeeded()
                        .out())
                .doesNotContain("Both runs");
        Run unfit = ibtwin(Stream.concat(Stream.of("whatif", Run.EXAMPLE, "--fail=leaf1"), Stream.of(training))
                .toArray());
        assertThat(unfit.status()).isEqualTo(1);
        assertThat(unfit.err()).contains("the failure of leaf1 cuts off 8 of the job's 32 host ports");
    }

    @Test
    void aLostServerIsNotReplacedByAClient() {
        String job = "--workload=storage --servers=2 --requests=5 --hosts=node[01-08],node[31-32]";

        assertThat(whatIf(Run.EXAMPLE, job + " --fail=leaf4:8").succeeded().out())
                .contains("8 clients of 1 server port", "leave out 1 of the job's 10");
        Run serverless = whatIf(Run.EXAMPLE, job + " --fail=leaf4");
        assertThat(serverless.status()).isEqualTo(1);
        assertThat(serverless.err()).contains("no server is left");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --fail=spine[1-2] --hosts=node[09-16]                       | 0 | 0
            --fail=spine[1-2] --hosts=node[07-16]                       | 2 | 0
            --fail=spine[1-2] --hosts=node[07-16] --algorithm=in-switch | 2 | 0
            --fail=leaf1 --hosts=node[01-16]                            | 8 | 0
            --fail=leaf1 --hosts=16                                     | 0 | 8
            --fail=leaf1 --hosts=28                                     | 4 | 4
            """)
    void aJobKeepsThePartWithMostOfItsRanksAndTakesTheHostsThatItMay(String options, int leftOut, int moved) {
        JsonNode runs = whatIf(Run.EXAMPLE, "--workload=allreduce --engine=flow --json " + options)
                .json()
                .required("simulation");

        assertThat(runs.required("ranks_left_out").asInt()).isEqualTo(leftOut);
        assertThat(runs.required("ranks_moved").asInt()).isEqualTo(moved);
        assertThat(runs.at("/after/failed_messages").asInt()).isZero();
        assertThat(runs.has("whole_job")).isEqualTo(leftOut + moved > 0);
    }

    @Test
    void aJobThatKeepsToItsRailsSurvivesTheLossOfTheOnlySpine() {
        Path rails = Corpus.file("ibdiagnet2/ndr-sequoia.ibnetdiscover");
        String job = "--hosts=4 --engine=flow --json --workload=";

        assertThat(completesWithoutSpine(whatIf(rails, job + "allreduce --host-link=450GB/s,1us")))
                .isTrue();
        assertThat(completesWithoutSpine(whatIf(rails, job + "alltoall"))).isFalse();
    }

    @Test
    void allRanksThatAJobLosesAreCounted() {
        assertThat(whatIf(Run.EXAMPLE, TRAINING + " --tensor-parallel=4 --pipeline-parallel=4 --fail=leaf1:1")
                        .succeeded()
                        .out())
                .contains("leave out 16 of the job's 32");
    }

    @ParameterizedTest
    @CsvSource({"--data-parallel=2, 0, 4", "--pipeline-parallel=1, 4, 0"})
    void aTensorGroupMovesOrGoesWithItsWholeHost(String size, int leftOut, int moved) {
        ibtwin("design", "--hosts=4", "--rails=4", "--switch=QM9700", "-o", folder.resolve("rails"))
                .succeeded();

        Run run = whatIf(
                folder.resolve("rails/fabric.txt"),
                TRAINING + " --tensor-parallel=4 --host-link=450GB/s,1us --fail=switch000:1 --json " + size);

        assertThat(run.err()).doesNotContain("more than one host");
        assertThat(run.json().findValue("ranks_left_out").asInt()).isEqualTo(leftOut);
        assertThat(run.json().findValue("ranks_moved").asInt()).isEqualTo(moved);
    }

    @Test
    void aSpareHostWithTooFewPortsIsPassedOver() {
        ibtwin("design", "--hosts=4", "--rails=4", "--switch=QM9700", "-o", folder.resolve("rails"))
                .succeeded();
        String job = TRAINING + " --tensor-parallel=4 --data-parallel=2 --host-link=450GB/s,1us --fail=switch000:1";

        Run run = ibtwin(Stream.concat(
                        Stream.of(
                                "whatif",
                                folder.resolve("rails/fabric.txt"),
                                "--hosts=node[000-001],node002 mlx5_0,node003"),
                        Stream.of(job.split(" ")))
                .toArray());

        assertThat(run.out()).contains("move 4 ranks");
        assertThat(run.err()).doesNotContain("more than one host");
    }

    @Test
    void aRankThatNeitherSendsNorReceivesIsNotMissed() throws IOException {
        Path flows =
                Files.writeString(folder.resolve("idle.cm"), "Nodes 32\nConnections 1\n0->31 start 0 size 1000000\n");

        JsonNode runs = ibtwin("whatif", Run.EXAMPLE, "--workload", flows, "--fail=leaf2", "--json")
                .json()
                .required("simulation");

        assertThat(runs.has("whole_job")).isFalse();
        assertThat(runs.at("/after/completion_ns")).isEqualTo(runs.at("/before/completion_ns"));
    }

    @Test
    void aFabricOfOneSwitchIsRankedThoughNoJobSurvivesIt() throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        sketch.addSwitch("star", 4, 4);

        Run run =
                whatIf(Dumps.of(sketch.build(), folder), "--workload=allreduce").succeeded();

        assertThat(run.out()).containsPattern("star .* fails");
        assertThat(run.err()).contains("the job cannot run on the rest");
    }

    @Test
    void aFailureThatLeavesNoJobIsReportedAsBadNews() throws IOException {
        Run run = whatIf(Run.EXAMPLE, "--workload=allreduce --hosts=node[01-04] --fail=leaf1");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("8: node[01-08]", "The job cannot run on what is left.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            workloads: [{workload: shift, size: 8MiB}] | --fault=link-down left:2
                                                       | --fail=left:2
            """)
    void aNoteOnTheWayRoundAFailureIsPassedOn(String workloads, String failure) throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder left = sketch.addSwitch("left", 3, 1);
        NodeBuilder right = sketch.addSwitch("right", 3, 1);
        NodeBuilder detour = sketch.addSwitch("detour", 2, 0);
        sketch.connect(left, right, "4xNDR");
        sketch.connect(left, detour, "4xNDR");
        sketch.connect(detour, right, "4xNDR");
        Path fabric = Dumps.of(sketch.build(), folder);
        String cable = "--cable=detour:1 length=2km";

        Run run = workloads == null
                ? ibtwin("whatif", fabric, "--workload=shift", cable, failure)
                : ibtwin(
                        "whatif",
                        Files.writeString(
                                folder.resolve("s.yaml"), "version: 1\nfabric: '" + fabric + "'\n" + workloads),
                        cable,
                        failure,
                        "--ack-timeout=10");

        assertThat(run.err()).containsOnlyOnce("before credit comes back");
    }

    @Test
    void anUnknownElementGetsTheNearNames() throws IOException {
        assertThat(ibtwin("whatif", tree(), "--fail", "spine03").refusal()).contains("spine003");
    }

    @Test
    void saysThatNamelessAdaptersCountAsHosts() throws IOException {
        String dump = Files.readString(tree()).replace("node00003 mlx5_0", "MT4123 ConnectX6 Mellanox Technologies");

        assertThat(Run.piped(dump, "whatif", "-", "--fail", "leaf000")
                        .succeeded()
                        .err())
                .contains("no host name", "1 such adapter");
    }

    @Test
    void explainsALossBelowZero() {
        Path dump = Corpus.file("ibnetdiscover-p/plafrim-voltaire-qdr.txt");
        Path tables = Corpus.file("ibroute/plafrim-voltaire-qdr-all-switches");

        assertThat(ibtwin("whatif", dump, "--tables", tables, "--fail", "Infiniscale-IV Mellanox Technologies")
                        .succeeded()
                        .out())
                .containsPattern("Bandwidth lost +-")
                .contains("A loss is below zero where");
    }

    @Test
    void aJobThatIsFasterForItsLostRanksIsSaidToBeSmaller() {
        String job = "--workload=allreduce --engine=flow --fail=";

        assertThat(whatIf(Run.EXAMPLE, job + "leaf1").succeeded().err())
                .contains("faster without leaf1: it has 24 ranks in place of 32")
                .doesNotContain("other ways", "is rid of");
        assertThat(whatIf(Run.EXAMPLE, job + "spine1").succeeded().err()).doesNotContain("faster");
    }

    @Test
    void aJobThatIsFasterOnOtherHostsIsSaidToHaveMoved() throws IOException {
        Run run = whatIf(withSlowLinks(), "--workload=shift --engine=flow --hosts=2 --fail=left");

        assertThat(run.succeeded().err()).containsPattern("faster without left: .*its ranks are on other ports");
    }

    @Test
    void aJobThatIsFasterWithoutASlowLinkIsSaidToBeRidOfIt() throws IOException {
        String job = "--workload=shift --engine=flow --routing=minhop";
        Path fabric = withSlowLinks();

        assertThat(whatIf(fabric, job + " --fail=slow").succeeded().err())
                .containsPattern("faster without slow: it is rid of 2 slow links \\(slow:1 <-> left:2 at 1xSDR")
                .doesNotContain("ranks in place of", "other ways");
        assertThat(whatIf(fabric, job).succeeded().err())
                .containsPattern("faster after \\d failures \\(.*slow.*\\): it is rid of a slow link");
    }

    @Test
    void aJobThatLosesASlowHostIsNotSaidToBeOnlySmaller() throws IOException {
        Run run = whatIf(withSlowLinks(), "--workload=allreduce --engine=flow --fail=left:3");

        assertThat(run.succeeded().err())
                .containsPattern("rid of 1 slow link \\(.*node0.* at 4xQDR\\); it has 3 ranks in place of 4");
    }

    @Test
    void aGainFromLosingAHealthyLinkIsPutDownToOtherWaysOrBehindAVerySlowLinkToChance() throws IOException {
        String slowed = Files.readString(Run.EXAMPLE)
                .replaceAll("(?m)^(\\[9].*\\[1].*spine1|\\[1].*\\[9].*leaf1)(.*)4xHDR", "$1$21xSDR");
        Path fabric = Files.writeString(folder.resolve("slowed.txt"), slowed);
        String job = "--workload=broadcast --size=8MiB --placement=random --adaptive";

        assertThat(whatIf(fabric, job).succeeded().err())
                .containsPattern("faster after \\d+ failures \\(leaf.*\\): its traffic takes other ways");
        assertThat(whatIf(fabric, job + " --fail=leaf3:14").succeeded().err())
                .contains("behind a very slow link, that may be chance");
    }

    /** Two leaves under a fast and a slow spine. The hosts of the left one are slower than the others. */
    private Path withSlowLinks() throws IOException {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder fast = sketch.addSwitch("fast", 2, 0);
        NodeBuilder slow = sketch.addSwitch("slow", 2, 0);
        for (int side = 0; side < 2; side++) {
            NodeBuilder leaf = sketch.addSwitch(side == 0 ? "left" : "right", 4, 0);
            sketch.connect(leaf, fast);
            sketch.connect(leaf, slow, "1xSDR");
            for (int host = 2 * side; host < 2 * side + 2; host++) {
                sketch.connect(leaf, sketch.addAdapter("node" + host + " mlx5_0"), side == 0 ? "4xQDR" : "4xEDR");
            }
        }
        return Dumps.of(sketch.build(), folder);
    }

    private Path tree() throws IOException {
        return Dumps.of(Fabrics.fatTree2(8, "4xEDR"), folder);
    }

    private static boolean completesWithoutSpine(Run ranking) {
        return ranking.json()
                .required("failures")
                .valueStream()
                .filter(failure -> failure.required("failure").asString().equals("ib-switch-sequoia"))
                .findFirst()
                .orElseThrow()
                .required("job_completes")
                .asBoolean();
    }

    private static Run whatIf(Path fabric, String options) {
        return ibtwin(Stream.concat(Stream.of("whatif", fabric), Stream.of(options.split(" ")))
                .toArray());
    }
}
