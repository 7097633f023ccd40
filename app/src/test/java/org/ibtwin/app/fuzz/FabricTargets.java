package org.ibtwin.app.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.CableCsvWriter;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.formats.LftsWriter;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.formats.PlanReader;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.formats.internal.Guid2Lid;
import org.ibtwin.health.CheckOptions;
import org.ibtwin.health.Checker;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.RoutedFabricOptions;

/** Fabrics with their tables and plans. What is read is then checked. */
final class FabricTargets {
    static final String SMALL_FABRIC = """
            Switch 4 "leaf1"
            [1] "node1"[1] w=2 e=4
            [2] "node2"[1] w=2 e=4
            [3] "leaf2"[3] w=2 e=4
            [4] "leaf2"[4] w=2 e=4

            Switch 4 "leaf2"
            [1] "node3"[1] w=2 e=4
            [2] "node4"[1] w=2 e=4
            [3] "leaf1"[3] w=2 e=4
            [4] "leaf1"[4] w=2 e=4

            Hca 1 "node1"
            [1] "leaf1"[1] w=2 e=4

            Hca 1 "node2"
            [1] "leaf1"[2] w=2 e=4

            Hca 1 "node3"
            [1] "leaf2"[1] w=2 e=4

            Hca 1 "node4"
            [1] "leaf2"[2] w=2 e=4
            """;

    static final String CABLES = """
            from_node;from_port;to_node;to_port;length;medium;fec
            leaf1;1;node1;1;"2,5 m";passive-copper;none
            leaf1;3;leaf2;3;30m;active-optical;
            """;

    static final RoutedFabric ROUTED =
            RoutedFabric.of(read(SMALL_FABRIC.getBytes(UTF_8)), RoutedFabricOptions.defaults());

    private FabricTargets() {}

    static List<Target> all(Seeds seeds, Scratch scratch) throws IOException {
        Fabric fabric = ROUTED.fabric();
        ByteArrayOutputStream tables = new ByteArrayOutputStream();
        LftsWriter.write(ROUTED.routes().tables(), tables);
        StringWriter cables = new StringWriter();
        CableCsvWriter.write(fabric, cables);
        CheckOptions plain = CheckOptions.defaults();
        return List.of(
                new Target(
                        "dump",
                        FabricTargets::checkAndWrite,
                        seeds.files(
                                "{formats/*.txt,ibnetdiscover*/*,iblinkinfo/*,ibsim-net/*,**.lst,**.ibnetdiscover}",
                                SMALL_FABRIC)),
                new Target(
                        "encodings",
                        FabricTargets::read,
                        List.of(gzipped(SMALL_FABRIC), SMALL_FABRIC.getBytes(UTF_16))),
                new Target(
                        "tables",
                        input -> Checker.check(
                                fabric,
                                plain.withRoutes(
                                        Routes.onOneLane(TablesReader.read(scratch.write("tables", input), fabric)
                                                .tables()))),
                        seeds.files("{**.fdbs,ibroute/*/lid-2.txt}", tables.toString(UTF_8))),
                new Target(
                        "plan",
                        input -> Checker.check(
                                fabric,
                                plain.withPlan(PlanReader.read(scratch.write("plan", input))
                                        .plan())),
                        seeds.files("**.{ndt,topo}", cables.toString(), CABLES)),
                new Target(
                        "cables", input -> PlanReader.readCables(scratch.write("cables", input)), Seeds.texts(CABLES)),
                new Target(
                        "node-name-map",
                        input -> NodeNameMap.read(scratch.write("names", input)),
                        Seeds.texts("# rack 1\n0x0002c90300000010 \"leaf 1\"\n0x2c90300000020 leaf2\n")),
                new Target(
                        "roots",
                        input -> RoutedFabric.of(
                                read(SMALL_FABRIC.getBytes(UTF_8)),
                                RoutedFabricOptions.defaults()
                                        .withEngine(RoutingEngine.UPDN)
                                        .withRootFile(scratch.write("roots", input))),
                        Seeds.texts("# the top\n0x%x\n"
                                .formatted(fabric.switches().getFirst().guid()))),
                new Target(
                        "guid2lid",
                        input -> Guid2Lid.read(scratch.write("guid2lid", input)),
                        Seeds.texts(Guid2Lid.entry(0x10, 1, 1) + Guid2Lid.entry(0x20, 4, 7))));
    }

    private static FabricFile read(byte[] input) {
        return FabricReader.read(new ByteArrayInputStream(input), "dump");
    }

    private static byte[] gzipped(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static void checkAndWrite(byte[] input) throws IOException {
        FabricFile file = read(input);
        Checker.check(file, CheckOptions.defaults());
        IbnetdiscoverWriter.write(file.fabric(), Writer.nullWriter());
    }
}
