package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Link;
import org.ibtwin.formats.FabricReader;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ServeTest {
    @AutoClose
    private static Served served;

    @BeforeAll
    static void serve() {
        served = new Served(Run.EXAMPLE);
    }

    @Test
    void theFabricHasTheFilesNodesAndLinksAndDownloadsAsExportWritesIt() {
        JsonNode fabric = served.get("/api/fabric").json();

        assertThat(fabric.at("/nodes/name")).hasSize(4 + 2 + 32);
        assertThat(linkNames(served, IntStream.range(0, 64).boxed().toList()))
                .isEqualTo(FabricReader.read(Run.EXAMPLE).fabric().links().stream()
                        .map(Link::toString)
                        .toList());
        assertThat(served.get("/api/fabric.txt").text())
                .isEqualTo(Run.ibtwin("export", Run.EXAMPLE, "--as", "ibnetdiscover")
                        .out());
    }

    @Test
    void aPathIsTheRecordOfTraceAndItsWitnessFollowsTheHops() {
        ObjectNode path =
                served.get("/api/path?from=node01&to=node32&size=4KiB").json().asObject();
        JsonNode witness = path.remove("witnesses").get(0);

        assertThat(path)
                .isEqualTo(Run.ibtwin("trace", Run.EXAMPLE, "node01", "node32", "--size", "4KiB", "--json")
                        .json());
        List<String> links = linkNames(served, integers(witness.get("links")));
        assertThat(links).hasSize(4);
        for (int hop = 0; hop < links.size(); hop++) {
            JsonNode step = path.at("/paths/0/hops/" + hop);
            assertThat(links.get(hop)).contains(step.get("from").asString() + ":" + step.get("from_port"));
        }
    }

    @Test
    void eachUplinkCarriesAnEvenShareOfItsLeafsPairs() {
        int pairsOfLeaf = 8 * 24;

        assertThat(served.get("/api/links/route-load").json().get("values"))
                .filteredOn(value -> !value.isNull())
                .hasSize(32)
                .allMatch(value -> value.asInt() == pairsOfLeaf / 8);
    }

    @Test
    void aSwitchsTableSendsEachOfItsHostsToThatHostsPort() {
        JsonNode leaf = served.get("/api/nodes/0").json();
        JsonNode lids = served.get("/api/fabric").json().at("/nodes/lid");

        for (int port = 1; port <= 8; port++) {
            int host = leaf.at("/ports/" + port + "/peer_node").asInt();
            assertThat(leaf.at("/table/ports/" + port + "/lids")).containsExactly(lids.get(host));
        }
    }

    @Test
    void findingsAreThoseOfCheckAndLightUpTheSlowCable(@TempDir Path folder) throws IOException {
        Path file = Dumps.exampleWithSlow("leaf2:11", folder);
        try (Served faulty = new Served(file, "--plan", Run.EXAMPLE)) {
            ObjectNode check = faulty.get("/api/findings").json().get("check").asObject();
            List<Integer> lit = integers(check.remove("witnesses").at("/0/links"));
            List<Integer> health =
                    integers(faulty.get("/api/links/health").json().get("values"));

            assertThat(check)
                    .isEqualTo(Run.ibtwin("check", file, "--plan", Run.EXAMPLE, "--json")
                            .json());
            assertThat(linkNames(faulty, lit)).singleElement().asString().contains("leaf2:11");
            assertThat(IntStream.range(0, 64).filter(link -> health.get(link) > 0))
                    .isEqualTo(lit);
            assertThat(integers(faulty.get("/api/links/speed").json().get("values"))
                            .indexOf(0))
                    .isEqualTo(lit.getFirst());
        }
    }

    @Test
    void partitionsColourTheHostsAndStopAPath(@TempDir Path folder) throws IOException {
        long guid =
                FabricReader.read(Run.EXAMPLE).fabric().hostPorts().getFirst().guid();
        Path conf = Files.writeString(
                folder.resolve("partitions.conf"),
                "Default=0x7fff : ALL=limited;\nown=0x10 : " + Guids.format(guid) + "=full;\n");
        try (Served parted = new Served(Run.EXAMPLE, "--partitions", conf)) {
            JsonNode colours = parted.get("/api/links/partition").json();

            assertThat(colours.get("categories")).hasSize(2);
            assertThat(colours.at("/categories/0").asString()).contains("own");
            assertThat(colours.get("values"))
                    .filteredOn(value -> value.asInt(-1) == 0 && !value.isNull())
                    .hasSize(1);
            assertThat(parted.get("/api/path?from=node01&to=node02")
                            .json()
                            .get("succeeds")
                            .asBoolean())
                    .isFalse();
        }
    }

    @Test
    void aDesignAndItsFilesAreThoseOfTheCommandAndItsFolderCanBeServed(@TempDir Path folder) throws IOException {
        String query = "?hosts=48&radix=16&shape=fat-tree&rails=";
        JsonNode record = Run.ibtwin("design", "--hosts=48", "--radix=16", "--shape=fat-tree", "-o", folder, "--json")
                .json();

        assertThat(served.get("/api/design" + query).json()).isEqualTo(record);
        for (JsonNode name : served.get("/api/choices").json().get("design_files")) {
            assertThat(folder.resolve(name.asString()))
                    .hasContent(
                            served.get("/api/design/" + name.asString() + query).text());
        }
        try (Served design = new Served(folder)) {
            assertThat(design.get("/api/fabric").json().get("source").asString())
                    .isEqualTo("design");
            assertThat(design.get("/api/choices").json().at("/design/radix").asString())
                    .isEqualTo("16");
        }
    }

    static List<Integer> integers(JsonNode array) {
        return array.valueStream().map(JsonNode::asInt).toList();
    }

    /** Names links as a client would, from the columns of /api/fabric. */
    static List<String> linkNames(Served server, List<Integer> links) {
        JsonNode fabric = server.get("/api/fabric").json();
        return links.stream()
                .map(link -> Stream.of("a", "b")
                        .map(end -> fabric.at("/nodes/name/" + fabric.at("/links/" + end + "_node/" + link))
                                        .asString() + ":" + fabric.at("/links/" + end + "_port/" + link))
                        .collect(Collectors.joining(" <-> ")))
                .toList();
    }
}
