package org.ibtwin.formats.internal.observed;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.formats.NodeNameMap;
import org.ibtwin.formats.internal.OtherLines;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.formats.internal.UnreadableLineException;

/** Reads a text as a terminal showed it: the output of any tools, among prompts, dates and the prefixes of pdsh. */
final class Transcript {
    /** No tool prints longer lines, but for JSON that was put on one. */
    private static final int LONGEST_LINE = 1 << 16;

    private static final Pattern HOST_PREFIX = Pattern.compile("(\\w[\\w.-]{0,100}+):(?:\\s++(.*))?");
    private static final Pattern PROMPT = Pattern.compile("(?:\\(\\S++\\) )?(?:\\[[\\w.-]++@(?<a>[\\w.-]++)[^\\]]*+\\]"
            + "|[\\w.-]++@(?<b>[\\w.-]++)[^\\s#$%>]*+|(?<c>[\\w.-]++):[~/][^\\s#$%>]*+)? ?[#$%>](?: (?<command>.*))?");
    private static final Pattern TOOL = Pattern.compile("\\b(?:m(?:lx|st)link|lspci|ib[a-z_]+|perfquery|\\w+_perf)\\b");
    private static final Pattern SSH = Pattern.compile("\\bssh (?:-\\S++ )*+(?:[\\w.-]++@)?([\\w.-]*+)");

    /** The headings of dshbak and {@code clush -b} lie between such rules. */
    private static final Pattern RULE = Pattern.compile("[-=*]{3,}+");

    private static final Pattern HOST_NAME = Pattern.compile("\\w[\\w.\\[\\],-]*+(?: \\(\\d+\\))?");
    /** What a loop echoes before each run, such as {@code === gpu07 mlx5_2 ===}. */
    private static final Pattern BANNER = Pattern.compile("[-=*#]{2,}+ ?(?:[Hh]ost:? |[Nn]ode:? )?(?!" + Session.DEVICE
            + ")([A-Za-z][\\w.-]*\\d[\\w.-]*)(?:[ :]++(?:" + Session.DEVICE + "))? [-=*#]{2,}+");

    /** What a mail's reply, and {@code mpirun --tag-output}, put before each line. */
    private static final Pattern MARGIN = Pattern.compile("(?:>\\s*+)++|\\[\\d++,\\d++\\]<std(?:out|err)>:\\s*+");

    private static final Pattern WARNING = Pattern.compile("ibwarn: \\[\\d++\\] \\w++: ");

    private final TextInput input;
    private final Session session;
    private final NcclLogParser ncclLog;
    private final Tools unprefixed;
    private final Map<String, Tools> byHost = new LinkedHashMap<>();
    private final DumpLines dump;
    private String host = "";
    private int lastRuleLine = -1;
    private String heading = "";
    private String interrupted = "";

    Transcript(TextInput input, NodeNameMap names) {
        this.input = input;
        this.session = new Session(input, names);
        this.ncclLog = new NcclLogParser(session);
        this.unprefixed = new Tools(session, ncclLog);
        this.dump = new DumpLines(session);
    }

    /** Reads from the input's current line to its end. */
    Observations read() {
        do {
            take(input.line());
        } while (input.next());
        endOutput();
        ncclLog.finish();
        Observations fabric = dump.finish();
        Observations all = Observations.join(List.of(
                fabric, new Observations(session.snapshots(), input.notices().toList())));
        if (all.snapshots().isEmpty() && !hasTables() && !ncclLog.isMet()) {
            throw dump.nothingFound();
        }
        return all;
    }

    boolean hasTables() {
        return session.hasTables;
    }

    /** Where both of a tool's streams went to one file, a warning can land inside a line of data. */
    private void take(String raw) {
        Matcher warning = WARNING.matcher(raw);
        if (raw.length() > LONGEST_LINE) {
            dump.addStranger(raw);
        } else if (!raw.contains("ibwarn") || raw.endsWith("\"") || !warning.find()) {
            takeWhole(interrupted + raw);
            interrupted = "";
        } else if (HOST_PREFIX.matcher(raw.substring(0, warning.start())).matches()) {
            takeWhole(raw);
        } else {
            interrupted += raw.substring(0, warning.start());
            takeWhole(raw.substring(warning.start()));
        }
    }

    private void takeWhole(String raw) {
        String line = raw.replace('\u00A0', ' ').strip();
        if (line.isEmpty()) {
            return;
        }
        Matcher banner = BANNER.matcher(line);
        try {
            if (RULE.matcher(line).matches()) {
                takeRule();
            } else if (banner.matches()) {
                endOutput();
                host = banner.group(1);
                readOutput(line);
            } else if (dump.goesOnWith(line)) {
                dump.add(raw);
            } else if (!readOutput(line) && !readBehindMargin(line)) {
                readOther(raw, line);
            }
        } catch (UnreadableLineException e) {
            OtherLines.noteUnreadable(input);
        }
    }

    private void takeRule() {
        if (!heading.isEmpty() && lastRuleLine == input.lineNumber() - 2) {
            endOutput();
            host = heading;
        }
        heading = "";
        lastRuleLine = input.lineNumber();
    }

    private boolean readOutput(String line) {
        Matcher prefix = HOST_PREFIX.matcher(line);
        boolean hasPrefix = prefix.matches();
        if (hasPrefix && byHost.containsKey(prefix.group(1))) {
            return readOfHost(prefix, byHost.get(prefix.group(1)));
        }
        session.host = host;
        if (unprefixed.read(line)) {
            return true;
        }
        // Many lines start with a word and a colon, so the word is a host only if a tool's output starts after it.
        if (hasPrefix && prefix.group(2) != null) {
            Tools tools = new Tools(session, ncclLog);
            session.host = hostOf(prefix);
            if (tools.read(prefix.group(2))) {
                byHost.put(prefix.group(1), tools);
                return true;
            }
        }
        return hasPrefix && prefix.group(2) == null && !dump.hasBegun();
    }

    private boolean readBehindMargin(String line) {
        Matcher margin = MARGIN.matcher(line);
        return margin.lookingAt() && margin.end() < line.length() && readOutput(line.substring(margin.end()));
    }

    private boolean readOfHost(Matcher prefix, Tools tools) {
        String line = prefix.group(2);
        session.host = hostOf(prefix);
        return line == null || line.isEmpty() || RULE.matcher(line).matches() || tools.read(line) || tools.isInLog();
    }

    /** srun labels lines with the number of their task. */
    private static String hostOf(Matcher prefix) {
        return prefix.group(1).chars().allMatch(Character::isDigit) ? "" : prefix.group(1);
    }

    private void readOther(String raw, String line) {
        Optional<Times.Time> time = Times.of(line);
        Matcher prompt = PROMPT.matcher(line);
        if (time.isPresent()) {
            takeTime(time.get(), line);
        } else if (prompt.matches()) {
            takePrompt(prompt);
            dump.add(raw);
        } else if (lastRuleLine == input.lineNumber() - 1
                && HOST_NAME.matcher(line).matches()) {
            heading = line.replaceFirst(" .*", "");
        } else if (DumpLines.isOfDump(line)) {
            endOutput();
            dump.begin();
            dump.add(raw);
        } else if (line.startsWith("#")) {
            dump.add(raw);
        } else if (!unprefixed.isInLog()) {
            dump.addStranger(raw);
        }
    }

    private void takeTime(Times.Time time, String line) {
        endOutput();
        session.setTime(time.instant());
        if (!time.doubt().isEmpty() && !line.contains("Topology file")) {
            session.note("assumed-zone", time.doubt());
        }
    }

    /** A bare {@code #} starts comments too, so it is a prompt only before the name of a tool. */
    private void takePrompt(Matcher prompt) {
        String command = Objects.requireNonNullElse(prompt.group("command"), "");
        Optional<String> promptHost = Stream.of("a", "b", "c")
                .map(prompt::group)
                .filter(Objects::nonNull)
                .findFirst();
        if (promptHost.isPresent() || TOOL.matcher(command).find()) {
            endOutput();
            Matcher ssh = SSH.matcher(command);
            host = ssh.find() ? ssh.group(1) : promptHost.orElse(host);
            session.command = command;
        }
    }

    private void endOutput() {
        unprefixed.end();
        byHost.values().forEach(Tools::end);
    }
}
