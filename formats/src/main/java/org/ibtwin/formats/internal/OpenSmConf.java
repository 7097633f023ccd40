package org.ibtwin.formats.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;

/**
 * The options of an {@code opensm.conf}. Its user {@link #take takes} those that it supports, and the {@link #notices}
 * then list the rest, so that this list cannot go wrong.
 */
public final class OpenSmConf {
    private static final Pattern OPTION = Pattern.compile("([A-Za-z]\\w*)(?:\\s+(.*))?", Pattern.DOTALL);
    private static final Pattern QUOTED = Pattern.compile("([\"'])(.*)\\1");
    private static final String UNSET = "(null)";

    private final String source;
    private final Map<String, OpenSmValue> values = new LinkedHashMap<>();
    private final List<OpenSmValue> lines = new ArrayList<>();
    private final Set<String> nulls = new HashSet<>();
    private final Set<String> taken = new HashSet<>();
    private final Set<OpenSmValue> used = new HashSet<>();
    private final List<Notice> notices = new ArrayList<>();
    private Optional<OpenSmValue> behindMark = Optional.empty();

    private OpenSmConf(String source) {
        this.source = source;
    }

    public static OpenSmConf empty() {
        return new OpenSmConf("");
    }

    /** As in OpenSM, {@code #} starts a comment anywhere, and the last line that names an option counts. */
    public static OpenSmConf read(Path path) {
        OpenSmConf conf = new OpenSmConf(path.toString());
        if (Files.isRegularFile(path) && path.toFile().length() == 0) {
            return conf;
        }
        try (TextInput input = TextInput.open(path, Limits.MAX_HELD_BYTES)) {
            while (input.next()) {
                conf.readLine(input);
            }
            conf.notices.addAll(input.notices().toList());
        }
        return conf;
    }

    /** Returns an option's value, unless it is missing or {@code (null)}. */
    public Optional<OpenSmValue> take(String option) {
        taken.add(option);
        Optional<OpenSmValue> value = Optional.ofNullable(values.get(option));
        value.ifPresent(used::add);
        return value;
    }

    /** Tells whether the last line that names an option says {@code (null)}. */
    public boolean isNull(String option) {
        return nulls.contains(option);
    }

    /** Returns all values of an option that may be given once for each service level. */
    public List<OpenSmValue> takeEach(String option) {
        List<OpenSmValue> each = valuesOf(option);
        taken.add(option);
        used.addAll(each);
        return each;
    }

    /** Returns all values of an option, and does not take it. */
    public List<OpenSmValue> valuesOf(String option) {
        return lines.stream().filter(value -> value.option().equals(option)).toList();
    }

    /** Returns the options that have a value and were not taken, in the order of the file. */
    public List<String> ignored() {
        return values.keySet().stream().filter(name -> !taken.contains(name)).toList();
    }

    /** Returns the {@link #notices} without that of the ignored options. Ask once all options are taken. */
    public List<Notice> noticesOfReading() {
        return Stream.concat(behindMark.map(this::markNotice).stream(), notices.stream())
                .toList();
    }

    public List<Notice> notices() {
        List<Notice> all = new ArrayList<>(noticesOfReading());
        List<String> ignored = ignored();
        if (!ignored.isEmpty()) {
            String count = Listing.count(ignored.size(), "option");
            all.add(new Notice("ignored-options", source + ": ignored " + count + ": " + String.join(", ", ignored)));
        }
        return all;
    }

    private void readLine(TextInput input) {
        String line = input.line().split("#", 2)[0].strip();
        if (line.isEmpty()) {
            return;
        }
        Matcher parts = OPTION.matcher(line);
        if (!parts.matches()) {
            throw notAnOption(input);
        }
        String name = parts.group(1);
        String text = unquoted(parts.group(2) == null ? "" : parts.group(2));
        OpenSmValue value = new OpenSmValue(name, text, input.place());
        if (input.lineNumber() == 1 && input.hasByteOrderMark()) {
            behindMark = Optional.of(value);
        }
        if (text.equals(UNSET)) {
            values.remove(name);
            nulls.add(name);
        } else {
            nulls.remove(name);
            lines.add(value);
            values.put(name, value);
        }
    }

    /** The mark sets the twin apart from OpenSM only if that line counts here. */
    private Notice markNotice(OpenSmValue value) {
        boolean counts = used.contains(value);
        String option = "'" + value.option() + "'";
        return new Notice(
                "byte-order-mark",
                value.place() + ": "
                        + (counts ? "took " + option + ", but OpenSM would skip it" : "OpenSM would skip " + option)
                        + ", since a byte-order mark comes before it; save the file without one",
                counts);
    }

    private static String unquoted(String text) {
        Matcher quoted = QUOTED.matcher(text);
        return quoted.matches() ? quoted.group(2) : text;
    }

    private static InputException notAnOption(TextInput input) {
        return input.error("'" + input.excerpt() + "' is no option of opensm.conf;"
                + " write a name, a space and a value, as in 'sm_priority 5'");
    }
}
