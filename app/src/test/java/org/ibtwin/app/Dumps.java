package org.ibtwin.app;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.IbnetdiscoverWriter;

/** Fabrics as files, for the command line to read. */
final class Dumps {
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
}
