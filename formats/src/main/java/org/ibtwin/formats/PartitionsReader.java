package org.ibtwin.formats;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Partition;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.TextInput;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@code partitions.conf} as OpenSM does. A rule that OpenSM cannot read gives an {@link InputException}. Where
 * the meaning is plain but OpenSM would stumble, the result has the meaning and a notice.
 */
public final class PartitionsReader {
    private static final int OPENSM_LINE_CHARS = 4094;
    private static final Pattern BARE_MGID_AT_END = Pattern.compile("\\bmgid\\s*=[^,;=]*+;");
    private static final Pattern RETURN_OUTSIDE_COMMENT = Pattern.compile("(?md)^[^#\\n]*\\r");
    private static final Pattern NO_BREAK_SPACE_OUTSIDE_COMMENT = Pattern.compile("(?md)^[^#\\n]*\\xC2\\xA0");

    private final TextInput input;
    private final PartitionDrafts drafts = new PartitionDrafts();
    private @Nullable PartitionRule openRule;
    private boolean hasRules;

    private PartitionsReader(TextInput input) {
        this.input = input;
    }

    public static PartitionsFile read(Path path) {
        try (TextInput input = TextInput.open(path, Limits.MAX_HELD_BYTES)) {
            List<Partition> partitions = new PartitionsReader(input).readAll();
            noteRawFaults(rawText(path), input);
            return new PartitionsFile(input.name(), partitions, input.notices().toList());
        }
    }

    /** {@link TextInput} forgives these, but OpenSM does not. */
    private static void noteRawFaults(String rawText, TextInput input) {
        String asItIs = ". As it is, " + PartitionRule.IF_REJECTED;
        if (RETURN_OUTSIDE_COMMENT.matcher(rawText).find()) {
            input.notices()
                    .add("windows-line-ends", input.name(), "has Windows line ends; convert it with dos2unix" + asItIs);
        }
        if (NO_BREAK_SPACE_OUTSIDE_COMMENT.matcher(rawText).find()) {
            input.notices().add("no-break-spaces", input.name(), "has no-break spaces; type plain ones" + asItIs);
        }
    }

    /** Returns a character for each byte. Only a plain file can be the one that OpenSM reads. */
    private static String rawText(Path path) {
        try {
            return Files.isRegularFile(path) && !path.toString().endsWith(".gz")
                    ? Files.readString(path, StandardCharsets.ISO_8859_1)
                    : "";
        } catch (IOException e) {
            throw new InputException(path + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private List<Partition> readAll() {
        while (input.next()) {
            String line = input.line();
            int comment = line.indexOf('#');
            String text = comment < 0 ? line : line.substring(0, comment);
            noteStumblingBlocks(line, text);
            String[] pieces = text.split(";", -1);
            for (int i = 0; i < pieces.length; i++) {
                readPiece(pieces[i], i < pieces.length - 1);
            }
        }
        if (!hasRules) {
            input.notices().add("no-rules", input.name(), "has no rule, so OpenSM lets every port talk to every other");
            return PartitionDrafts.withoutRules();
        }
        return drafts.build();
    }

    /** Reads what lies between two semicolons or line ends. */
    private void readPiece(String text, boolean endsRule) {
        if (openRule != null) {
            openRule.readList(text);
        } else if (!text.isBlank() || endsRule) {
            int colon = text.indexOf(':');
            if (colon < 0) {
                throw PartitionRule.rejected(
                        input, "no rule starts at '" + input.excerpt() + "'; start one with NAME=PKEY: on one line");
            }
            openRule = new PartitionRule(input, text.substring(0, colon), drafts);
            openRule.readList(text.substring(colon + 1));
            hasRules = true;
        }
        if (endsRule) {
            openRule = null;
        }
    }

    private void noteStumblingBlocks(String line, String withoutComment) {
        if (line.length() > OPENSM_LINE_CHARS) {
            input.notices()
                    .add(
                            "long-line",
                            input.place(),
                            "OpenSM cuts a line after " + OPENSM_LINE_CHARS + " characters, even within a GUID, and"
                                    + " may then drop the whole file; break the line after a comma");
        }
        if (BARE_MGID_AT_END.matcher(withoutComment).find()) {
            input.notices()
                    .add(
                            "mgid-ends-rule",
                            input.place(),
                            "OpenSM reads past a ';' that follows an mgid without flags, and may then drop the whole"
                                    + " file; put the mgid before the ports");
        }
    }
}
