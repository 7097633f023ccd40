package org.ibtwin.app;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BiPredicate;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.testkit.Sketch;

/** Fabrics as files, for the command line to read. */
final class Dumps {
    private static final String LEAF1 = "0x200000000100000";

    private Dumps() {}

    static Path of(Fabric fabric, Path folder) throws IOException {
        Path file = Files.createTempFile(folder, "fabric", ".txt");
        try (Writer out = Files.newBufferedWriter(file)) {
            IbnetdiscoverWriter.write(fabric, out);
        }
        return file;
    }

    /** The example fabric, with the cables of a list of ports such as {@code leaf1:[9-10]} pulled. */
    static Path exampleWithout(String ports, Path folder) throws IOException {
        Fabric fabric = FabricReader.read(Run.EXAMPLE).fabric();
        NodeLookup lookup = NodeLookup.of(fabric);
        return of(
                fabric.without(HostList.expand(ports).stream()
                        .map(name -> lookup.port(name).link())
                        .toList()),
                folder);
    }

    /** The example, with the cable at a port running on one lane. */
    static Path exampleWithSlow(String port, Path folder) throws IOException {
        Fabric fabric = FabricReader.read(Run.EXAMPLE).fabric();
        Link link = NodeLookup.of(fabric).port(port).link();
        FabricBuilder copy = fabric.toBuilder();
        NodeBuilder a = copy.node(link.a().node().index());
        NodeBuilder b = copy.node(link.b().node().index());
        copy.disconnect(a, link.a().number())
                .connect(a, link.a().number(), b, link.b().number(), LinkRate.parse("1xHDR"));
        return of(copy.build(), folder);
    }

    /** Writes what sysfs shows of the example's node01, in a slot of PCIe 3.0 with so many lanes. */
    static Path sysfsOfFirstHost(Path folder, int lanes) throws IOException {
        Map<String, String> files = Map.of(
                "node_guid", "0200:0000:0a00:0000",
                "node_desc", "node01 mlx5_0",
                "device/current_link_speed", "8.0 GT/s PCIe",
                "device/current_link_width", Integer.toString(lanes),
                "ports/1/state", "4: ACTIVE");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve("node01/mlx5_0").resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.getValue() + "\n");
        }
        return folder;
    }

    /** A leaf for each rail, which has one cable to the spine. */
    static Path rails(Path folder, int hosts, int rails, BiPredicate<Integer, Integer> lacksAdapter)
            throws IOException {
        Sketch sketch = new Sketch("4xNDR");
        NodeBuilder spine = sketch.addSwitch("spine", rails, 0);
        for (int rail = 0; rail < rails; rail++) {
            NodeBuilder leaf = sketch.addSwitch("rail" + rail, hosts + 1, 0);
            for (int host = 0; host < hosts; host++) {
                if (!lacksAdapter.test(host, rail)) {
                    sketch.connect(leaf, gpuAdapter(sketch, host, rail));
                }
            }
            sketch.connect(leaf, spine);
        }
        return of(sketch.build(), folder);
    }

    static NodeBuilder gpuAdapter(Sketch sketch, int host, int index) {
        return sketch.addAdapter("gpu" + host + " mlx5_" + index);
    }

    /** Writes a design's folder, and returns the dump in it. */
    static Path designed(Path folder, String options) {
        Run.command("design", options, "-o", folder).succeeded();
        return folder.resolve("fabric.txt");
    }

    /** Returns what ibqueryerrors prints for one bad port of the example's leaf1. */
    static String sweep(int port, int symbolErrors) {
        return """
                Errors for %s "leaf1"
                   GUID %<s port %d: [SymbolErrorCounter == %d]

                ## Summary: 38 nodes checked, 1 bad nodes found
                ##          128 ports checked, 1 ports have errors beyond threshold
                ## Thresholds:
                ## Suppressed:
                """.formatted(LEAF1, port, symbolErrors);
    }
}
