package org.ibtwin.twin.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.GuidOrigin;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;

/** Where the files go that make OpenSM install tables for a fabric, and what to know before loading them. */
public record OpenSmExport(Fabric fabric, Path folder) {
    public Path tablesFile() {
        return folder.resolve("opensm-lfts.dump");
    }

    public Path guid2lidFile() {
        return folder.resolve("guid2lid");
    }

    /** Returns the command for a POSIX shell. Its paths are absolute, so that it works from any folder. */
    public String command() {
        int lmc = fabric.endPorts().stream().mapToInt(Port::lmc).max().orElse(0);
        return "OSM_CACHE_DIR=" + quoted(folder) + " opensm -R file -U " + quoted(tablesFile()) + " --honor_guid2lid"
                + (lmc > 0 ? " --lmc " + lmc : "");
    }

    public List<Notice> warnings() {
        List<Notice> warnings = new ArrayList<>();
        if (fabric.switches().stream().anyMatch(node -> node.guidOrigin() == GuidOrigin.NAME)) {
            warnings.add(new Notice(
                    "made-up-guids",
                    "the file gives no GUIDs, so OpenSM will not find these switches; route a dump of the real fabric,"
                            + " or give ibsim what 'ibtwin export --as ibnetdiscover' writes"));
        }
        if (fabric.switches().stream().map(Node::guid).distinct().count()
                < fabric.switches().size()) {
            warnings.add(new Notice(
                    "duplicate-guid", "some switches share a GUID, so OpenSM cannot tell whose table is whose"));
        }
        warnings.add(new Notice(
                "tables-go-stale",
                "tables from a file go stale when the cabling changes: OpenSM does not route around a failed cable or to"
                        + " a new host; after each change, take a new dump and run route --from"));
        warnings.add(new Notice(
                "no-adaptive-routing",
                "a fabric that uses its vendor's adaptive routing loses it with tables from a file"));
        return warnings;
    }

    private static String quoted(Path path) {
        String text = path.toAbsolutePath().toString();
        return text.matches("[\\w./+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
