package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RouteTest {
    @TempDir
    Path folder;

    @Test
    void tablesThatMustNotBeLoadedComeWithNoAdviceOnLoading() {
        Run route = ibtwin("route", Run.ROOT.resolve("examples/three-level.txt"), "--engine", "minhop", "-o", folder);

        assertThat(route.out()).contains("Do not load them");
        assertThat(route.err()).isEmpty();
    }

    @Test
    void spreadsTheExampleEvenlyAndWritesBothFilesWithTheirWarnings() {
        JsonNode route = ibtwin("route", EXAMPLE, "-o", folder.resolve("new/tables"), "--json")
                .succeeded()
                .json();

        assertThat(route.get("engine").asString()).isEqualTo("auto");
        assertThat(route.get("routing_seconds").asDouble()).isPositive();
        assertThat(route.get("host_pairs").asInt()).isEqualTo(32 * 31);
        // The 8 hosts of a leaf send to 24 others over 8 cables.
        assertThat(route.get("forwarding_index").asInt()).isEqualTo(24);
        assertThat(route.get("notices").findValuesAsString("code"))
                .containsExactly("tables-go-stale", "no-adaptive-routing");
        assertThat(folder.resolve("new/tables").toFile().list())
                .containsExactlyInAnyOrder("opensm-lfts.dump", "guid2lid");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ibnetdiscover/ufm-lab-mixed.txt",
                "ibnetdiscover/dualport-full-flag.txt",
                "ibnetdiscover/manpage-grouped-lmc1.txt",
                "ibnetdiscover/stderr-mixed-in.txt",
                "ibnetdiscover-p/avakas-qdr.txt",
                "ibnetdiscover-p/plafrim-voltaire-qdr.txt",
                "ibdiagnet2/ndr-sequoia.ibnetdiscover",
                "iblinkinfo/teaker-qdr.transcribed.txt",
                "ibsim-net/net.2sw2path4hca2port"
            })
    void routesEachWholeRealFabricSoundly(String file) {
        JsonNode route =
                ibtwin("route", Corpus.file(file), "--json").succeeded().json();

        assertThat(route.get("unreachable_host_pairs").asLong()).isZero();
        assertThat(route.get("credit_loops")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "ibnetdiscover/sun-dcs36.txt, a single host",
        "ibnetdiscover-p/exporter-edr-cut.txt, 3 disconnected parts",
        "ibnetdiscover-p/exporter-split-spaces.txt, cabled twice"
    })
    void refusesACutDownFabricByItsCause(String file, String cause) {
        assertThat(ibtwin("route", Corpus.file(file), "-o", folder).refusal()).contains(cause);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theRealOpenSmInstallsTheTablesWithThePrintedOptions() throws IOException, InterruptedException {
        try (Ibsim ibsim = Ibsim.start(EXAMPLE, folder)) {
            String command = ibtwin("route", EXAMPLE, "--lmc", 1, "-o", ibsim.cache(), "--json")
                    .json()
                    .get("opensm_command")
                    .asString();
            String start = "OSM_CACHE_DIR=" + ibsim.cache() + " opensm -R file ";
            assertThat(command).startsWith(start);
            ibsim.route("file", command.substring(start.length()).split(" ", -1));

            JsonNode installed = ibtwin("route", ibsim.run("ibnetdiscover"), "--from", ibsim.run("dump_fts"), "--json")
                    .json();
            JsonNode written = ibtwin("route", EXAMPLE, "--lmc", 1, "--from", ibsim.cache(), "--json")
                    .json();
            assertThat(installed.get("changed_entries").asInt()).isZero();
            assertThat(installed.get("notices")).isEmpty();
            assertThat(installed.get("old")).isEqualTo(written.get("old"));
        }
    }

    @Test
    void aShellReadsTheCommandAsItIsMeant() throws IOException, InterruptedException {
        Path odd = folder.resolve("it's $HOME; *");
        String command = ibtwin("route", EXAMPLE, "-o", odd, "--json")
                .json()
                .get("opensm_command")
                .asString();
        Process shell = new ProcessBuilder("sh", "-c", "printf '%s\\n' " + command).start();

        assertThat(shell.inputReader().readAllLines())
                .containsSubsequence("OSM_CACHE_DIR=" + odd, "-U", odd + "/opensm-lfts.dump");
        assertThat(shell.waitFor()).isZero();
    }

    @Test
    void repairsOnlyWhatAFailedCableBroke() throws IOException {
        ibtwin("route", EXAMPLE, "-o", folder).succeeded();
        Path damaged = Dumps.exampleWithout("leaf1:9", folder);

        JsonNode repair = ibtwin("route", damaged, "--from", folder, "-o", folder, "--json")
                .succeeded()
                .json();

        assertThat(repair.get("engine").asString()).isEqualTo("repair");
        assertThat(repair.at("/old/unreachable_host_pairs").asInt()).isEqualTo(2 * 24);
        assertThat(repair.get("changed_entries").asInt())
                .isBetween(1, 3 * repair.get("broken_entries").asInt());
        assertThat(repair.get("update_is_loop_free").asBoolean()).isTrue();
        assertThat(ibtwin("route", damaged, "--from", folder).out())
                .contains("need no repair", "Fresh tables")
                .containsPattern("old +repaired +fresh auto");
    }

    @ParameterizedTest
    @CsvSource({"avakas-qdr, 332", "plafrim-voltaire-qdr, 2646"})
    void scoresProductionTablesBesideFreshOnes(String site, int forwardingIndex) {
        JsonNode route = ibtwin(
                        "route",
                        Corpus.file("ibnetdiscover-p/" + site + ".txt"),
                        "--from",
                        Corpus.file("ibroute/" + site + "-all-switches"),
                        "--json")
                .succeeded()
                .json();

        assertThat(route.at("/old/forwarding_index").asInt()).isEqualTo(forwardingIndex);
        assertThat(route.at("/old/unreachable_host_pairs").asInt()).isZero();
        assertThat(route.at("/fresh/sound").asBoolean()).isTrue();
    }

    @Test
    void saysWhenTablesAreFromAnotherFabric() {
        Path tables = Corpus.file("ibroute/avakas-qdr-all-switches");

        assertThat(ibtwin("route", EXAMPLE, "--from", tables).refusal()).contains("another fabric");
    }

    @Test
    void aComparisonEnginesCreditLoopIsBadNewsThatARepairRemoves() throws IOException {
        Path ring = Dumps.of(Fabrics.torus(1, "4xEDR", 5), folder);
        Path tables = folder.resolve("minhop");

        Run minhop = ibtwin("route", ring, "--engine", "minhop", "-o", tables);
        JsonNode repair =
                ibtwin("route", ring, "--from", tables, "--json").succeeded().json();

        assertThat(minhop.status()).isEqualTo(1);
        assertThat(minhop.out()).contains("can deadlock", "Do not load").doesNotContain("opensm -R");
        assertThat(repair.at("/old/credit_loops/0/ports")).hasSize(5);
        assertThat(repair.get("credit_loops")).isEmpty();
    }

    @Test
    void updnTakesRootsByNameOrFromAFile() throws IOException {
        Path roots = Files.writeString(folder.resolve("roots"), "0x0200000000100400\n0x0200000000100500\n");

        for (Object given : List.of("spine[1-2]", roots)) {
            JsonNode route = ibtwin("route", EXAMPLE, "--engine", "updn", "--roots", given, "--json")
                    .succeeded()
                    .json();

            // The two spines reach each other only by going down and up.
            assertThat(route.get("other_unreachable_paths").asInt()).isEqualTo(2);
            assertThat(route.get("forwarding_index").asInt()).isEqualTo(24);
        }
    }

    @Test
    void neverExportsRoutesThatNeedSeveralLanes() throws IOException {
        Path torus = Dumps.of(Fabrics.torus(1, "4xEDR", 6, 6), folder);

        assertThat(ibtwin("route", torus, "--vls", 4, "-o", folder.resolve("out"))
                        .refusal())
                .contains("service levels");
        assertThat(ibtwin("route", torus, "--vls", 4, "--json")
                        .json()
                        .get("sound")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void saysWhichLidsItAssigned() throws IOException {
        Run run = Run.piped(Files.readString(EXAMPLE).replace("lid 12 ", "lid 0 "), "route", "-");

        assertThat(run.succeeded().err()).contains("assigned LIDs to 1 port", "node02 mlx5_0:1");
    }

    @Test
    void leavesOldFilesAloneWhenOneOfTheNewOnesCannotBeWritten() throws IOException {
        Path tables = Files.writeString(folder.resolve("opensm-lfts.dump"), "old");
        Files.createDirectory(folder.resolve("guid2lid"));

        assertThat(ibtwin("route", EXAMPLE, "-o", folder).refusal()).contains("guid2lid: cannot write");
        assertThat(tables).hasContent("old");
        assertThat(List.of(folder.toFile().list())).hasSize(2);
    }

    /** The floors are the best that any engine of OpenSM 3.3.23 reaches on the fabric: see docs/routing.md. */
    @Test
    void autoBeatsOpenSmsBestEnginesOnTheRealFabrics() {
        DoubleSummaryStatistics ratios = DoubleStream.of(
                        bandwidthOverOpenSm("sx6036-qdr-fdr10", 0.4134, 469),
                        bandwidthOverOpenSm("topograph-ndr-2025", 0.6331, 878),
                        bandwidthOverOpenSm("sat11-director-putty-hdr", 0.5484, 3_410),
                        bandwidthOverOpenSm("selene-compute-hdr", 0.4658, 11_010))
                .summaryStatistics();

        assertThat(ratios.getMin()).isGreaterThan(0.99);
        assertThat(ratios.getAverage()).isGreaterThan(1.05);
    }

    @Test
    void dumpFtsReadsBackEachEntryThatTheRealOpenSmLoaded() throws IOException, InterruptedException {
        Fabric fabric = Fabrics.damaged(Fabrics.fatTree3(4, "4xEDR"), 2, 1);
        Path dump = Dumps.of(fabric, folder);
        try (Ibsim ibsim = Ibsim.start(dump, folder)) {
            ibtwin("route", dump, "-o", ibsim.cache()).succeeded();
            Path written = ibsim.cache().resolve("opensm-lfts.dump");
            ibsim.route("file", "-U", written.toString(), "--honor_guid2lid");

            assertThat(entries(ibsim.run("dump_fts")))
                    .hasSize(fabric.switches().size() * fabric.endPorts().size())
                    .isEqualTo(entries(written));
        }
    }

    @Test
    void showsATreeForEachMulticastGroup() {
        JsonNode groups = ibtwin(
                        "route", EXAMPLE, "--multicast", "node[01-02]", "--multicast", "node01,node32", "--json")
                .succeeded()
                .json()
                .get("multicast_groups");

        assertThat(groups.at("/0/lid").asInt()).isEqualTo(0xC000);
        assertThat(groups.at("/0/tree")).hasToString("[{\"switch\":\"leaf1\",\"ports\":[1,2]}]");
        assertThat(groups.at("/1/tree").findValues("ports")).hasSize(3).allMatch(ports -> ports.size() == 2);
        assertThat(ibtwin("route", EXAMPLE, "--multicast", "node[01-32]").out())
                .contains("Multicast LID 0xc000 joins 32 ports through 5 switches");
    }

    @Test
    void tellsAnUpdateThatOnlySwitchesCanDeadlockFromOneThatJobsCan() throws IOException {
        Sketch ring = new Sketch("4xEDR");
        List<NodeBuilder> switches = IntStream.range(0, 6)
                .mapToObj(i -> ring.addSwitch("sw" + i, 4, i == 0 ? 2 : 0))
                .toList();
        IntStream.range(0, 6).forEach(i -> ring.connect(switches.get(i), switches.get((i + 1) % 6)));

        assertThat(repairOfOneCable(Fabrics.fatTree2(8, "4xEDR")))
                .contains("joins 56 host pairs again", "update a quiet fabric");
        assertThat(repairOfOneCable(ring.build())).contains("between hosts cannot deadlock");
    }

    @Test
    void saysHowManyOfTheChangesOnlyFillGaps() throws IOException {
        Path tree = Dumps.of(Fabrics.fatTree2(8, "4xEDR"), folder);
        Path tables = folder.resolve("ftree");
        ibtwin("route", tree, "--engine", "ftree", "-o", tables).succeeded();

        // Each of 4 spines lacks the other 3.
        assertThat(ibtwin("route", tree, "--from", tables).succeeded().err()).contains("lacked 12 entries");
    }

    private String repairOfOneCable(Fabric fabric) throws IOException {
        Path tables = folder.resolve("old");
        ibtwin("route", Dumps.of(fabric, folder), "-o", tables).succeeded();
        Link cable =
                fabric.links().stream().filter(Link::joinsSwitches).findFirst().orElseThrow();
        Path damaged = Dumps.of(fabric.without(List.of(cable)), folder);
        return ibtwin("route", damaged, "--from", tables).succeeded().out();
    }

    private static double bandwidthOverOpenSm(String site, double bestBandwidth, int lowestIndex) {
        JsonNode route = ibtwin("route", Corpus.file("ibnetdiscover/" + site + ".txt"), "--json")
                .succeeded()
                .json();

        assertThat(route.get("sound").asBoolean()).as(site).isTrue();
        assertThat(route.get("forwarding_index").asDouble()).as(site).isLessThan(1.25 * lowestIndex);
        return route.get("effective_bisection_ratio").asDouble() / bestBandwidth;
    }

    /** Reads "switch GUID, LID, port" without the product's reader. */
    private static Set<String> entries(Path tables) throws IOException {
        Set<String> entries = new HashSet<>();
        String switchGuid = "";
        for (String line : Files.readAllLines(tables)) {
            if (line.startsWith("Unicast lids")) {
                switchGuid = line.replaceFirst(".* guid (0x\\p{XDigit}+).*", "$1");
            } else if (line.startsWith("0x")) {
                entries.add(switchGuid + " " + line.substring(0, "0x0001 001".length()));
            }
        }
        return entries;
    }
}
