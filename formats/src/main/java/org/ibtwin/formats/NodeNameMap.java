package org.ibtwin.formats;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.LineCursor;
import org.ibtwin.formats.internal.OtherLines;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.formats.internal.UnreadableLineException;

/** Names for nodes by GUID, from the file that the InfiniBand tools take as {@code --node-name-map}. Immutable. */
public final class NodeNameMap {
    private static final NodeNameMap EMPTY = new NodeNameMap("", Map.of(), List.of());

    private final String file;
    private final Map<Long, String> names;
    private final List<Notice> notices;

    private NodeNameMap(String file, Map<Long, String> names, List<Notice> notices) {
        this.file = file;
        this.names = names;
        this.notices = notices;
    }

    public static NodeNameMap empty() {
        return EMPTY;
    }

    /** Reads lines of the form {@code 0xGUID "name"}. Its notices show in each {@link FabricFile} that uses it. */
    public static NodeNameMap read(Path path) {
        try (TextInput input = TextInput.open(path)) {
            Map<Long, String> names = new HashMap<>();
            int firstUnreadable = 0;
            while (input.next()) {
                if (!readLine(input, names) && firstUnreadable == 0) {
                    firstUnreadable = input.lineNumber();
                }
            }
            if (names.isEmpty() && firstUnreadable > 0) {
                throw InputException.at(
                        input.name(), firstUnreadable, "this is no node-name-map; write lines such as 0xGUID \"name\"");
            }
            return new NodeNameMap(input.name(), names, input.notices().toList());
        }
    }

    /** Returns the name for a GUID, or "" if there is none. */
    public String nameOf(long guid) {
        return names.getOrDefault(guid, "");
    }

    /** Returns what was wrong with the file, and says if it was of no use for this fabric. */
    List<Notice> noticesFor(Fabric fabric) {
        if (names.isEmpty()
                || fabric.nodes().stream().anyMatch(node -> !node.alias().isEmpty())) {
            return notices;
        }
        Notice unused = new Notice("unused-name-map", file + ": none of its GUIDs is in the fabric");
        return Stream.concat(notices.stream(), Stream.of(unused)).toList();
    }

    private static boolean readLine(TextInput input, Map<Long, String> names) {
        LineCursor line = input.cursor();
        if (line.atEnd() || line.take('#')) {
            return true;
        }
        try {
            long guid = guid(line.word());
            String name = line.take('"') ? line.upTo("\"") : line.rest().split("#", -1)[0];
            LineCursor.require(!name.isBlank());
            // The first name wins, as in the tools.
            if (!names.computeIfAbsent(guid, _ -> name).equals(name)) {
                String problem = "kept the first name of each GUID that has several";
                input.notices().add("name-given-twice", input.place(), problem, "line " + input.lineNumber());
            }
        } catch (UnreadableLineException e) {
            OtherLines.noteUnreadable(input);
            return false;
        }
        if (names.size() > Limits.MAX_NODES) {
            throw input.error("the file names more than the limit of " + Limits.MAX_NODES + " nodes");
        }
        return true;
    }

    /** The tools read a C number. Sixteen digits with no {@code 0x} are taken as the hex that they were meant as. */
    private static long guid(String word) {
        boolean prefixed = word.regionMatches(true, 0, "0x", 0, 2);
        try {
            return Long.parseUnsignedLong(word.substring(prefixed ? 2 : 0), prefixed || word.length() == 16 ? 16 : 10);
        } catch (NumberFormatException e) {
            throw new UnreadableLineException();
        }
    }
}
