package org.ibtwin.app;

import java.nio.file.Path;
import java.util.Objects;
import org.ibtwin.app.internal.Console;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.twin.internal.design.DesignFile;
import org.jspecify.annotations.Nullable;

/** How a FABRIC is read, wherever it stands among a command's arguments. */
class FabricOptions extends OptionGroup {
    static final String FABRIC_HELP =
            "What ibnetdiscover or iblinkinfo printed, ibdiagnet's folder or .db_csv, or an ibsim net file, gzipped or not. - is standard input.";

    @Nullable
    Path nodeNameMap;

    FabricOptions() {
        option("--node-name-map", "FILE")
                .order(Integer.MAX_VALUE - 2)
                .help("Name nodes as this file of GUIDs and names says.")
                .into(Path.class, file -> nodeNameMap = file);
    }

    /** Returns what a page or a report calls the file. */
    static String titleOf(Path path) {
        Path name = path.toAbsolutePath().normalize().getFileName();
        return path.toString().equals("-") ? "standard input" : Objects.toString(name, path.toString());
    }

    final NodeNameMap names() {
        return nodeNameMap == null ? NodeNameMap.empty() : NodeNameMap.read(nodeNameMap);
    }

    /** Reads the fabric, and tells the user what was skipped. */
    final FabricFile read(Path path, Console console) {
        FabricFile file = readSilently(path, console);
        console.notices(file.notices());
        return file;
    }

    /** Leaves it to the caller to show the file's notices. */
    final FabricFile readSilently(Path path, Console console) {
        NodeNameMap names = names();
        return path.toString().equals("-")
                ? FabricReader.read(console.in(), "standard input", names)
                : FabricReader.read(DesignFile.fabricAt(path), names);
    }
}
