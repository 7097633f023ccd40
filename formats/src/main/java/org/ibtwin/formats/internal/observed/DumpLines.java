package org.ibtwin.formats.internal.observed;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.observed.Snapshot;
import org.ibtwin.formats.FabricFile;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.internal.Notices;
import org.ibtwin.formats.internal.OtherLines;
import org.ibtwin.formats.internal.TextInput;

/** The lines of a transcript that no tool's parser took. They are a dump of the fabric, or else debris. */
final class DumpLines {
    private static final Pattern OF_DUMP = Pattern.compile(String.join(
            "|",
            "vendid=",
            "(?:Switch|Ca|Hca|Rt)\\s*\\d++\\s*\"",
            "Switch:? +0x",
            "CA: .*:$",
            "\\{\\s*(?:SW|CA|RT)",
            "(?:SW|CA|RT)\\s++\\d++\\s++\\d++\\s++0x",
            "0x\\p{XDigit}{16}\\s++\""));

    private static final Pattern USUAL_LINE =
            Pattern.compile("\\[\\d++\\]|(?:devid|sysimgguid|caguid|switchguid)=|" + OF_DUMP.pattern());

    /** Messages before a dump are worth keeping, but a long log with no dump is not. */
    private static final int MOST_BYTES_BEFORE_DUMP = 1 << 22;

    private final Session session;
    private final TextInput input;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private final Notices strangers = new Notices();
    private final DumpStates states = new DumpStates();
    private int lines;
    private boolean hasBegun;
    private Optional<Instant> time = Optional.empty();
    private String firstStranger = "";

    DumpLines(Session session) {
        this.session = session;
        this.input = session.input;
    }

    static boolean isOfDump(String line) {
        return OF_DUMP.matcher(line).lookingAt();
    }

    void begin() {
        if (!hasBegun) {
            hasBegun = true;
            time = session.time();
        }
    }

    /** Spares most lines of a large dump the look of every parser. */
    boolean goesOnWith(String line) {
        return hasBegun
                && lines == input.lineNumber() - 1
                && USUAL_LINE.matcher(line).lookingAt();
    }

    boolean hasBegun() {
        return hasBegun;
    }

    /** Keeps the line at its number, so that messages name the right one. */
    void add(String line) {
        states.take(line.strip());
        if (hasBegun || text.size() < MOST_BYTES_BEFORE_DUMP) {
            for (; lines < input.lineNumber() - 1; lines++) {
                text.write('\n');
            }
            text.writeBytes((input.isLineWhole() ? line + "\n" : line).getBytes(StandardCharsets.UTF_8));
            lines++;
        }
    }

    void addStranger(String line) {
        add(line);
        if (hasBegun || OtherLines.isHarmless(line)) {
            return;
        }
        if (firstStranger.isEmpty()) {
            firstStranger = input.place() + ": '" + input.excerpt() + "' starts no known format";
        }
        String thisCase = "line " + input.lineNumber() + " '" + input.excerpt() + "'";
        if (OtherLines.isFailure(line)) {
            strangers.add("failed-query", input.place(), "a tool failed, so readings may be missing", thisCase);
        } else {
            OtherLines.noteUnreadable(input, strangers);
        }
    }

    Observations finish() {
        if (!hasBegun) {
            input.notices().addAll(strangers);
            return new Observations(List.of(), List.of());
        }
        FabricFile file = FabricReader.read(new ByteArrayInputStream(text.toByteArray()), input.name(), session.names);
        Snapshot.Builder snapshot =
                Snapshot.of(input.name(), file.format().toString()).fabric(file.fabric());
        time.ifPresent(snapshot::time);
        states.readings().forEach(snapshot::add);
        return new Observations(
                List.of(snapshot.build()),
                Stream.concat(file.notices().stream(), file.conflicts().stream())
                        .toList());
    }

    InputException nothingFound() {
        List<Notice> notices = input.notices().toList();
        String problem = !firstStranger.isEmpty()
                ? firstStranger
                : notices.isEmpty()
                        ? input.name() + ": the file holds no readings"
                        : notices.getFirst().message();
        return new InputException(problem + "; give a dump of the fabric, or the output of ibqueryerrors, perfquery,"
                + " ibdiagnet, mlxlink, ibstat, ibstatus, sminfo, lspci -vv, perftest or NCCL");
    }
}
