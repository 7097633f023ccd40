package org.ibtwin.formats.internal;

import java.util.regex.Pattern;

/** Tells apart the lines among a tool's output that are not its data. A clean file never loads this class. */
public final class OtherLines {
    /** Longer lines are none of these, and would only keep the patterns busy. */
    private static final int MAX_CHARS = 1000;

    private static final Pattern HARMLESS = Pattern.compile(String.join(
            "|",
            "=~=~.*PuTTY log.*",
            "Script (started|done) .*",
            // Prompts: [user@host dir]#, user@host:dir$, a switch's "name [mode] (config) #", and bare ones.
            "(\\(\\S+\\) )?(\\[\\S+@[^\\]]*\\]|\\S+@\\S+|[\\w.-]+:[~/]\\S*|[\\w.-]+ \\[[^\\]]*\\]( \\(config\\))?|[\\w.-]*) ?[#$%>]( .*)?",
            "exit|logout|```\\w*",
            "ibwarn: .* sim_connect: attached .*",
            // The progress report and the headings of ibnetdiscover.
            "DR path .* -> (new|known|processing) .*",
            "Chassis \\d+( \\(guid \\w+\\))?|Non-Chassis Nodes|Hostname: .*"));

    private static final Pattern FAILURE = Pattern.compile(
            "\\bib(warn|error|panic)\\b|\\w\\.c:\\d+|timed out|bad status|SubnGet.* failed|^-E- |ssh exited with");

    private OtherLines() {}

    public static boolean isHarmless(String line) {
        return line.length() <= MAX_CHARS && HARMLESS.matcher(line.strip()).matches();
    }

    /** Tells whether a tool says here that something did not answer. */
    public static boolean isFailure(String line) {
        return line.length() <= MAX_CHARS && FAILURE.matcher(line).find();
    }

    public static void noteUnreadable(TextInput input) {
        noteUnreadable(input, input.notices());
    }

    public static void noteUnreadable(TextInput input, Notices notices) {
        if (input.isLineWhole()) {
            String thisCase = "line " + input.lineNumber() + " '" + input.excerpt() + "'";
            notices.add("unreadable-line", input.place(), "skipped what could not be read", thisCase);
        } else {
            input.noteCutOff(input.lineNumber());
        }
    }
}
