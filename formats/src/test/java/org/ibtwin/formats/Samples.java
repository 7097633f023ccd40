package org.ibtwin.formats;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;

/** What the tests of this module share. The samples show one small fabric in each format. */
final class Samples {
    private Samples() {}

    static String text(String name) throws IOException {
        try (InputStream stream = Samples.class.getResourceAsStream(name)) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    static FabricFile read(String text) {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    static FabricFile read(byte[] bytes) {
        return FabricReader.read(new ByteArrayInputStream(bytes), "dump");
    }

    static String dump(Fabric fabric) throws IOException {
        StringWriter text = new StringWriter();
        IbnetdiscoverWriter.write(fabric, text);
        return text.toString();
    }

    static Path write(ForwardingTables tables, Path file) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            LftsWriter.write(tables, out);
        }
        return file;
    }

    static List<String> codes(List<Notice> notices) {
        return notices.stream().map(Notice::code).toList();
    }

    /** Returns each cable with all that every dump says about its ends. */
    static List<String> cables(Fabric fabric) {
        return cables(
                fabric,
                port -> String.join(
                        " ",
                        port.node().kind().toString(),
                        "'" + port.node().description() + "'",
                        Guids.format(port.guid()),
                        "port " + port.number(),
                        "lid " + port.lid()));
    }

    static List<String> cables(Fabric fabric, Function<Port, String> end) {
        return fabric.links().stream()
                .map(link -> Stream.of(link.a(), link.b()).map(end).sorted().collect(Collectors.joining(" - ")) + " "
                        + link.rate())
                .sorted()
                .toList();
    }

    /** Returns each entry by the names of its switch and its destination, so that LIDs do not matter. */
    static List<String> entries(ForwardingTables tables) {
        Fabric fabric = tables.fabric();
        return fabric.switches().stream()
                .flatMap(node -> fabric.endPorts().stream()
                        .flatMap(to -> IntStream.range(0, to.lidCount())
                                .mapToObj(path -> node + " to " + to + "+" + path + " by "
                                        + tables.port(node.switchIndex(), to.lid() + path))))
                .sorted()
                .toList();
    }

    /** Routes by breadth-first search, trying ports in an order that differs from LID to LID. */
    static ForwardingTables shortestPaths(Fabric fabric) {
        ForwardingTables.Builder tables = ForwardingTables.builder(fabric);
        for (Port destination : fabric.endPorts()) {
            for (int lid = destination.lid(); lid < destination.lid() + destination.lidCount(); lid++) {
                spread(tables, destination.node().isSwitch() ? destination : destination.peer(), lid);
            }
        }
        return tables.build();
    }

    private static void spread(ForwardingTables.Builder tables, Port last, int lid) {
        Deque<Port> exits = new ArrayDeque<>(List.of(last));
        while (!exits.isEmpty()) {
            Port exit = exits.removeFirst();
            Node node = exit.node();
            if (node.isSwitch() && tables.port(node.switchIndex(), lid) == ForwardingTables.NO_ROUTE) {
                tables.set(node.switchIndex(), lid, exit.number());
                List<Port> ports =
                        lid % 2 == 0 ? node.linkedPorts() : node.linkedPorts().reversed();
                ports.forEach(port -> exits.add(port.peer()));
            }
        }
    }
}
