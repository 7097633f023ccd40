package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.formats.Samples.cables;
import static org.ibtwin.formats.Samples.codes;
import static org.ibtwin.formats.Samples.entries;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.Port;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the readers and writers against OpenSM and the diagnostic tools, which run over ibsim. */
class RealToolsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void openSmLoadsOurTablesAndLidsAndTheToolsReadThemBack(int lmc) throws Exception {
        Fabric bare = withoutLids(Fabrics.fatTree3(4, "4xEDR"));
        Fabric fabric = LidAssignment.complete(bare, lmc).fabric();
        ForwardingTables tables = Samples.shortestPaths(fabric);
        Path ours = Samples.write(tables, folder.resolve("ours.dump"));
        try (Ibsim ibsim = start(bare)) {
            try (Writer out = Files.newBufferedWriter(ibsim.cache().resolve("guid2lid"))) {
                Guid2LidWriter.write(fabric, out);
            }
            ibsim.route("file", "-U", ours.toString(), "--lmc", Integer.toString(lmc));

            assertThat(cables(FabricReader.read(ibsim.run("ibnetdiscover")).fabric()))
                    .isEqualTo(cables(fabric));
            assertThat(ours).hasSameTextualContentAs(ibsim.file("opensm-lfts.dump"));
            List<Path> dumps = List.of(
                    ibsim.run("dump_fts"),
                    ibsim.run("dump_fts", "-n"),
                    ibsim.run("dump_fts", "-a"),
                    ibsim.file("opensm.fdbs"),
                    ibrouteFolder(ibsim, fabric));
            assertThat(dumps).allSatisfy(dump -> {
                TablesFile read = TablesReader.read(dump, fabric);
                assertThat(read.notices()).isEmpty();
                assertThat(entries(read.tables())).isEqualTo(entries(tables));
            });
        }
    }

    @Test
    void ourTablesStayRightWhenOpenSmChoosesOtherLids() throws Exception {
        Fabric fabric = Fabrics.fatTree2(6, "4xEDR");
        ForwardingTables tables = Samples.shortestPaths(fabric);
        Path ours = Samples.write(tables, folder.resolve("ours.dump"));
        try (Ibsim ibsim = start(withoutLids(fabric))) {
            ibsim.route("file", "-U", ours.toString());
            TablesFile read = TablesReader.read(ibsim.run("dump_fts"), fabric);
            assertThat(codes(read.notices())).containsExactly("lids-remapped");
            assertThat(entries(read.tables())).isEqualTo(entries(tables));
            assertThat(ibsim.ibdmchk()).contains("Scanned:306 CA to CA paths");
        }
    }

    @Test
    void eachToolsOutputReadsAsTheFabricThatWasLoaded() throws Exception {
        Sketch sketch = new Sketch("4xEDR");
        NodeBuilder left = sketch.addSwitch("left # GUID=0x1 w=99", 12, 2);
        NodeBuilder right = sketch.addSwitch("MF0;right:SX6036/U1", 12, 2);
        List.of("1xSDR", "12xDDR", "8xQDR", "4xFDR", "4xHDR").forEach(rate -> sketch.connect(left, right, rate));
        Fabric fabric = sketch.build();
        try (Ibsim ibsim = start(fabric)) {
            ibsim.route("minhop");
            List<Path> dumps = List.of(
                    ibsim.run("ibnetdiscover"),
                    ibsim.run("ibnetdiscover", "-f"),
                    ibsim.run("ibnetdiscover", "-g"),
                    ibsim.run("ibnetdiscover", "-p"),
                    ibsim.run("ibnetdiscover", "--show"),
                    ibsim.run("iblinkinfo"),
                    ibsim.run("iblinkinfo", "-l"),
                    ibsim.run("iblinkinfo", "--additional"),
                    ibsim.file("opensm-subnet.lst"));
            assertThat(dumps).allSatisfy(dump -> {
                FabricFile read = FabricReader.read(dump);
                assertThat(read.notices()).isEmpty();
                assertThat(cables(read.fabric())).isEqualTo(cables(fabric));
            });
        }
    }

    @Test
    void aChassisKeepsTheLabelsOfItsExternalPorts() throws Exception {
        Path net = Files.writeString(folder.resolve("chassis.net"), """
                vendid=0x8f1
                devid=0x5a08
                sysimgguid=0x8f1040040000
                switchguid=0x8f1040040001
                Switch 24 "spine"
                [1] "line"[1]

                vendid=0x8f1
                devid=0x5a09
                sysimgguid=0x8f1040040000
                switchguid=0x8f1040040002
                Switch 24 "line"
                [1] "spine"[1]
                [13] "host"[1]

                devid=0x1003
                Hca 1 "host"
                [1] "line"[13]

                """);
        try (Ibsim ibsim = Ibsim.start(net, folder)) {
            Path grouped = ibsim.run("ibnetdiscover", "-g");
            FabricFile read = FabricReader.read(grouped);
            assertThat(grouped).content().contains("Chassis 1", "[13][ext 6]");
            assertThat(read.notices()).isEmpty();
            assertThat(read.fabric().links()).hasSize(2);
            assertThat(read.fabric().hostPorts().getFirst().peer().label()).isEqualTo("6");
        }
    }

    @Test
    void aNetFileWithNamesAndOptionsMeansWhatIbsimMakesOfIt() throws Exception {
        Path net = Files.writeString(folder.resolve("names.net"), """
                Switch 8 "one"
                [1] "dual"[1] w=1
                [2] "two"[2] w=12 s=3
                [3] "two"[3] w=4 s=4 e=3

                Switch 8 "two"
                [1] "dual"[2]
                [2] "one"[2] w=12 s=3
                [3] "one"[3] w=4 s=4 e=3

                Hca 2 "dual"
                [1] "one"[1] w=1
                [2] "two"[1]
                """);
        Fabric named = FabricReader.read(net).fabric();
        try (Ibsim ibsim = Ibsim.start(net, folder)) {
            ibsim.route("minhop");
            Fabric discovered = FabricReader.read(ibsim.run("ibnetdiscover")).fabric();
            Path dump = ibsim.file("opensm-lfts.dump");
            assertThat(cables(named, Port::toString)).isEqualTo(cables(discovered, Port::toString));
            assertThat(entries(TablesReader.read(dump, named).tables()))
                    .isEqualTo(entries(TablesReader.read(dump, discovered).tables()));
        }
    }

    private Ibsim start(Fabric fabric) throws IOException, InterruptedException {
        return Ibsim.start(Files.writeString(folder.resolve("fabric.net"), Samples.dump(fabric)), folder);
    }

    private Path ibrouteFolder(Ibsim ibsim, Fabric fabric) throws IOException, InterruptedException {
        Path routes = Files.createDirectory(folder.resolve("routes"));
        for (Node node : fabric.switches()) {
            String lid = Integer.toString(node.port(0).lid());
            Files.move(ibsim.run("ibroute", lid), routes.resolve(lid));
        }
        return routes;
    }

    private static Fabric withoutLids(Fabric fabric) {
        FabricBuilder copy = fabric.toBuilder();
        fabric.endPorts().forEach(port -> copy.node(port.node().index()).lid(port.number(), 0, 0));
        return copy.build();
    }
}
