package org.ibtwin.formats;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.CablePlan.End;
import org.ibtwin.formats.internal.TextInput;

/** Reads ibdm's topology file: for each system a line {@code TYPE NAME}, then {@code PORT -> TYPE NAME PORT}. */
final class IbdmTopologyParser {
    private static final Pattern SYSTEM = Pattern.compile("\\S+\\s+(\\S+)(?:\\s+CFG\\s*:.*)?");

    /** The arrow may hold a width and a speed, as in {@code -4x-10G->}. */
    private static final Pattern CABLE =
            Pattern.compile("(\\S*P\\d[\\d/]*)\\s+-(?:[^\\s>]+-)?>\\s*\\S+\\s+(\\S+)\\s+(\\S+)(?:\\s+CFG\\s*:.*)?");

    private static final Pattern PLAIN_PORT = Pattern.compile("(?:U1/)?P(\\d+)");

    /** Which chip and port such a socket leads to is in the chassis's IBNL file, not in this one. */
    private static final Pattern BLADE_PORT = Pattern.compile("[LS]\\d+/.*");

    private IbdmTopologyParser() {}

    /** Returns nothing if the text is of another format. */
    static Optional<List<Cable>> parse(List<String> lines, TextInput input) {
        if (lines.stream()
                .noneMatch(
                        line -> line.contains("->") && CABLE.matcher(bare(line)).matches())) {
            return Optional.empty();
        }
        List<Cable> cables = new ArrayList<>();
        String system = "";
        for (int number = 1; number <= lines.size(); number++) {
            String line = bare(lines.get(number - 1));
            Matcher cable = CABLE.matcher(line);
            Matcher heading = SYSTEM.matcher(line);
            if (cable.matches() && !system.isEmpty()) {
                End from = end(system, cable.group(1));
                End to = end(cable.group(2), cable.group(3));
                if (isOnBlade(from) || isOnBlade(to)) {
                    skip(input, number, "director-port", "cables to a director's blades were skipped");
                } else {
                    cables.add(new Cable(from, to, Optional.empty(), number));
                }
            } else if (heading.matches() && !line.contains("->")) {
                system = heading.group(1);
            } else if (!line.isEmpty()) {
                skip(input, number, "unreadable-line", "lines that are neither a system nor a cable were skipped");
                // After a heading that could not be read, cables must not go to the system before it.
                system = line.contains("->") ? system : "";
            }
        }
        return Optional.of(cables);
    }

    private static String bare(String line) {
        int comment = line.indexOf('#');
        return (comment < 0 ? line : line.substring(0, comment)).strip();
    }

    private static End end(String system, String port) {
        Matcher plain = PLAIN_PORT.matcher(port);
        return new End(system, plain.matches() ? plain.group(1) : port, 0);
    }

    private static boolean isOnBlade(End end) {
        return BLADE_PORT.matcher(end.port()).matches();
    }

    private static void skip(TextInput input, int line, String code, String problem) {
        input.notices().add(code, input.place(line), problem, "line " + line);
    }
}
