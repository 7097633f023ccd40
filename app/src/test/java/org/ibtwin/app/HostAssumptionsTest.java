package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a report tells of the hosts and rails that adapters were grouped into. */
class HostAssumptionsTest {
    private static final String HOST_LINK = " --host-link=450GB/s,1us";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"simulate", "simulate --expect=failed-messages=0", "whatif --fail=spine"})
    void aReportTellsWhichAdaptersMakeAHostAndARail(String command) throws IOException {
        Stream<String> words = Stream.of((command + " --workload=allreduce --engine=flow" + HOST_LINK).split(" "));

        assertThat(Run.ibtwin(Stream.concat(words, Stream.of(Dumps.rails(folder, 4, 2, (_, _) -> false)))
                                .toArray())
                        .out())
                .containsPattern("--hosts +2 ranks each .*: gpu\\[0-3] mlx5_\\[0-1]\n")
                .containsPattern("--hosts +2 rails .*: mlx5_0; mlx5_1\n");
    }

    @Test
    void theRailsThatAreShownAreThoseThatTheRingsTake() throws IOException {
        Path fabric = Dumps.rails(folder, 4, 3, (host, rail) -> host == 0 && rail == 0);
        String hosts = "2 to 3 ranks each: gpu[1-3] mlx5_[0-2]; gpu0 like the first but without mlx5_0";

        assertThat(grouping(fabric, "--workload=allreduce" + HOST_LINK))
                .containsExactly(hosts, "2 rails: mlx5_1; mlx5_2");
        assertThat(grouping(fabric, "--workload=allreduce")).containsExactly(hosts, "3 rails: mlx5_0; mlx5_1; mlx5_2");
        assertThat(grouping(fabric, "--workload=shift")).containsExactly(hosts);
    }

    @Test
    void hostsOfOneRankAreToldOfOnlyIfAHostLinkIsGiven() {
        assertThat(grouping(Run.EXAMPLE, "--workload=allreduce")).isEmpty();
        assertThat(grouping(Run.EXAMPLE, "--workload=allreduce" + HOST_LINK))
                .containsExactly("1 rank each: node[01-32] mlx5_0");
    }

    @Test
    void adaptersWithNoDeviceNameOrNoHostNameAreToldOfToo() throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 4, 0);
        Stream.of("gpu1", "gpu1", "localhost mlx5_0", "localhost mlx5_1")
                .forEach(description -> sketch.connect(leaf, sketch.addAdapter(description)));

        assertThat(grouping(Dumps.of(sketch.build(), folder), "--workload=shift"))
                .containsExactly("1 to 2 ranks each: gpu1 adapter[1-2]; 2 nameless adapters as a host each");
    }

    @Test
    void theHostsWithTheFewestRanksAreShownHoweverRareAndTheRestAreCounted() throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 64, 0);
        for (String hosts : List.of("a 3 4", "b 2 4", "c 2 5", "d 2 6", "e 2 3", "f 1 2")) {
            String[] words = hosts.split(" ", -1);
            for (int host = 0; host < Integer.parseInt(words[1]); host++) {
                for (int device = 0; device < Integer.parseInt(words[2]); device++) {
                    sketch.connect(leaf, sketch.addAdapter(words[0] + host + " ib" + words[0] + device));
                }
            }
        }

        assertThat(grouping(Dumps.of(sketch.build(), folder), "--workload=shift"))
                .containsExactly("2 to 6 ranks each: a[0-2] iba[0-3]; f0 ibf[0-1]; e[0-1] ibe[0-2]; b[0-1] ibb[0-3];"
                        + " and 4 more hosts with 5 to 6 ranks each");
    }

    @ParameterizedTest
    @ValueSource(strings = {"simulate", "simulate --expect=failed-messages=0", "compare"})
    void aProgramGetsEveryHostAndRailThoughTheTextIsCutShort(String command) throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 254, 0);
        List<String> usual = Stream.of("alder", "birch", "cedar", "hazel")
                .map(tree -> tree + "-compute")
                .toList();
        List<String> hosts = new ArrayList<>(List.of(String.join(",", usual) + " ib[0-19]"));
        IntStream.range(0, 5).forEach(odd -> hosts.add("odd" + odd + " ib[0-" + (20 + odd) + "]"));
        for (String kind : hosts) {
            String[] lists = kind.split(" ", -1);
            for (String host : HostList.expand(lists[0])) {
                HostList.expand(lists[1])
                        .forEach(device -> sketch.connect(leaf, sketch.addAdapter(host + " " + device)));
            }
        }

        JsonNode rows = Run.command(
                        command,
                        "--workload=allreduce --engine=flow --json" + HOST_LINK,
                        Dumps.of(sketch.build(), folder))
                .json()
                .findValue("assumptions");

        assertThat(rows.at("/0/source").asString()).contains("and 2 more)", "and 2 more hosts");
        assertThat(rows.at("/0/items").valueStream().map(JsonNode::asString)).containsExactlyElementsOf(hosts);
        assertThat(rows.at("/1/source").asString()).endsWith("and 4 more rails");
        assertThat(rows.at("/1/items")).hasSize(20);
    }

    @Test
    void devicesThatMakeNoRangeAreAllNamedAndSoIsTheOneThatAHostLacks() throws IOException {
        List<String> devices =
                IntStream.range(0, 8).mapToObj(bus -> "ibp" + bus + "s0f0").toList();
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 24, 0);
        Stream.of("gpu0 ", "gpu1 ", "gpu2 ")
                .flatMap(host -> devices.stream().map(host::concat))
                .filter(description -> !description.equals("gpu2 ibp5s0f0"))
                .forEach(description -> sketch.connect(leaf, sketch.addAdapter(description)));

        assertThat(grouping(Dumps.of(sketch.build(), folder), "--workload=shift"))
                .containsExactly("7 to 8 ranks each: gpu[0-1] " + String.join(",", devices)
                        + "; gpu2 like the first but without ibp5s0f0");
    }

    @Test
    void whereNoAdapterHasAHostNameNoneIsClaimedAndARailGoesByPorts() throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 4, 0);
        for (int i = 0; i < 2; i++) {
            NodeBuilder adapter = sketch.addAdapter("localhost mlx5_0", 2);
            sketch.connect(leaf, adapter);
            sketch.connect(leaf, adapter);
        }

        assertThat(hostRows(simulate(Dumps.of(sketch.build(), folder), "--workload=allreduce" + HOST_LINK)))
                .containsExactly(
                        "2 ranks each / no adapter has a host name: 2 nameless adapters as a host each",
                        "2 rails / each with one port of every host: port 1 of 2 nameless adapters;"
                                + " port 2 of 2 nameless adapters");
    }

    @Test
    void theItemsNameEveryPortOfAHostOrARailThoughItsAdapterIsNameless() throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder leaf = sketch.addSwitch("leaf", 8, 0);
        for (String description : List.of("gpu0 ib0", "gpu0 ib1", "gpu1 ib1", "gpu1 ib2")) {
            sketch.connect(leaf, sketch.addAdapter(description));
        }
        NodeBuilder nameless = sketch.addAdapter("localhost mlx5_0", 2);
        sketch.connect(leaf, nameless);
        sketch.connect(leaf, nameless);
        Fabric fabric = sketch.build();
        String guid = fabric.hosts().stream()
                .filter(host -> !host.isNamed())
                .findFirst()
                .orElseThrow()
                .name();

        JsonNode rows = simulate(Dumps.of(fabric, folder), "--workload=allreduce" + HOST_LINK)
                .required("assumptions");

        assertThat(rows.at("/0/items").valueStream().map(JsonNode::asString))
                .containsExactlyInAnyOrder("gpu0 ib[0-1]", "gpu1 ib[1-2]", guid + ":1," + guid + ":2");
        assertThat(rows.at("/1/items").valueStream().map(JsonNode::asString))
                .containsExactly("gpu0 ib0; gpu1 ib1; " + guid + ":1", "gpu0 ib1; gpu1 ib2; " + guid + ":2");
    }

    @Test
    void theRowsOfSeveralJobsStandTogetherAndNameThoseThatTheyHoldFor() throws IOException {
        String job = "  - {name: %s, workload: allreduce, hosts: \"%s\"}\n";
        Path scenario = Files.writeString(
                folder.resolve("jobs.yaml"),
                "version: 1\nfabric: '" + Dumps.rails(folder, 6, 3, (_, _) -> false) + "'\nworkloads:\n"
                        + job.formatted("a", "gpu[0-1]") + job.formatted("b", "gpu[2-3] mlx5_[0-1]")
                        + job.formatted("c", "gpu[4-5]"));

        JsonNode result = simulate(scenario, "--engine=flow" + HOST_LINK);

        assertThat(hostRows(result))
                .containsExactly(
                        "3 ranks each / for a: by the adapters' host names: gpu[0-1] mlx5_[0-2]",
                        "3 rails / for a, c: each with one port of every host: mlx5_0; mlx5_1; mlx5_2",
                        "2 ranks each / for b: by the adapters' host names: gpu[2-3] mlx5_[0-1]",
                        "2 rails / for b: each with one port of every host: mlx5_0; mlx5_1",
                        "3 ranks each / for c: by the adapters' host names: gpu[4-5] mlx5_[0-2]");
        assertThat(result.at("/assumptions/1/items").valueStream().map(JsonNode::asString))
                .hasSize(6)
                .contains("gpu[0-1] mlx5_0", "gpu[4-5] mlx5_0");
        assertThat(result.required("assumptions").findValuesAsString("setting"))
                .startsWith("hosts", "hosts", "hosts", "hosts", "hosts");
        assertThat(result.required("assumptions").findValuesAsString("source"))
                .filteredOn(source -> source.startsWith("for "))
                .hasSize(5);
    }

    private static List<String> hostRows(JsonNode result) {
        return result.required("assumptions")
                .valueStream()
                .filter(each -> each.required("setting").asString().equals("hosts"))
                .map(each -> each.required("value").asString() + " / "
                        + each.required("source").asString())
                .toList();
    }

    /** Returns what was assumed of hosts and rails, without the words that say how. */
    private static List<String> grouping(Path fabric, String job) {
        return hostRows(simulate(fabric, job + " --engine=flow")).stream()
                .map(row -> row.replaceFirst(" / [^:]*", ""))
                .toList();
    }

    private static JsonNode simulate(Path fabric, String options) {
        return Run.command("simulate", options + " --json", fabric).json();
    }
}
