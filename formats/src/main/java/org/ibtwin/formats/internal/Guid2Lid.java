package org.ibtwin.formats.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Lids;

/** The {@code guid2lid} file of OpenSM's cache: on each line a port's GUID, its first LID and its last. */
public final class Guid2Lid {
    private Guid2Lid() {}

    /** Returns the first LIDs by port GUID. */
    public static Map<Long, Integer> read(Path file) {
        Map<Long, Integer> lids = new HashMap<>();
        try (TextInput input = TextInput.open(file)) {
            while (input.next()) {
                if (!input.line().isBlank()) {
                    readEntry(input, lids);
                }
            }
        }
        return lids;
    }

    /** Without the empty line, OpenSM would take the next entry for more of this one. */
    public static String entry(long guid, int firstLid, int lastLid) {
        return Guids.format(guid) + " " + hex(firstLid) + " " + hex(lastLid) + "\n\n";
    }

    private static void readEntry(TextInput input, Map<Long, Integer> lids) {
        LineCursor line = input.cursor();
        long guid = OpenSmValue.parse(line.word()).orElse(0);
        long firstLid = OpenSmValue.parse(line.word()).orElse(Lids.NONE);
        long lastLid = OpenSmValue.parse(line.word()).orElse(Lids.NONE);
        if (guid == 0 || firstLid <= Lids.NONE || lastLid < firstLid || lastLid > Lids.MAX_UNICAST) {
            throw input.error("'" + input.excerpt() + "' is not a port GUID with its first and last LID;"
                    + " mend the line or remove it");
        }
        lids.put(guid, (int) firstLid);
    }

    private static String hex(int lid) {
        return "0x" + HexFormat.of().toHexDigits((short) lid);
    }
}
