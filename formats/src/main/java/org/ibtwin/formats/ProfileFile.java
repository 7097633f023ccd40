package org.ibtwin.formats;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.internal.HostValues;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.formats.internal.TextInput;

/** A {@link HostProfile} as text: a line with the format's version, then a name and a value on each line. */
public final class ProfileFile {
    private static final String FORMAT = "ibtwin-profile";
    private static final String VERSION = "1";
    private static final String MEASURED_AT = "measured-at";
    private static final String LINE = "%-20s %-13s # %s\n";

    private ProfileFile() {}

    /** Throws an {@link InputException} for any line that is wrong, since part of a profile would give wrong times. */
    public static HostProfile read(Path file) {
        try (TextInput input = TextInput.open(file, Limits.MAX_HELD_BYTES)) {
            HostProfile profile = HostProfile.empty();
            boolean hasVersion = false;
            while (input.next()) {
                String line =
                        input.line().split("#", 2)[0].replaceAll("\\h+", " ").strip();
                if (line.isEmpty()) {
                    continue;
                }
                List<String> words = List.of(line.split(" ?[:=] ?| ", 2));
                try {
                    if (hasVersion) {
                        profile = add(profile, words);
                    } else {
                        requireVersion(words);
                        hasVersion = true;
                    }
                } catch (InputException e) {
                    throw new InputException(input.place() + ": " + e.getMessage(), e);
                }
            }
            if (!hasVersion) {
                throw input.error("the file holds only comments; make a profile with 'ibtwin calibrate'");
            }
            return profile;
        }
    }

    /** Writes a profile under some lines of comment, with the meaning of each figure beside it. */
    public static void write(HostProfile profile, List<String> comments, Writer out) throws IOException {
        out.write(FORMAT + " " + VERSION + "\n");
        for (String comment : comments) {
            out.write("# " + comment.replaceAll("\\p{Cc}", " ") + "\n");
        }
        out.write("\n");
        if (profile.measuredAt().isPresent()) {
            out.write(String.format(
                    Locale.ROOT, LINE, MEASURED_AT, profile.measuredAt().get(), "the rate of the links"));
        }
        for (HostFigure figure : profile.figures()) {
            String value = HostValues.format(figure, profile.get(figure));
            out.write(String.format(Locale.ROOT, LINE, figure, value, figure.meaning()));
        }
    }

    private static void requireVersion(List<String> words) {
        if (!words.getFirst().equalsIgnoreCase(FORMAT)) {
            throw new InputException("a profile starts with '" + FORMAT + " " + VERSION
                    + "'; to make one from measurements, use 'ibtwin calibrate'");
        }
        if (!words.getLast().equals(VERSION)) {
            throw new InputException(
                    "only version " + VERSION + " of the format is known; calibrate again, or use a newer ibtwin");
        }
    }

    private static HostProfile add(HostProfile profile, List<String> words) {
        if (words.getFirst().equalsIgnoreCase(MEASURED_AT)) {
            return profile.withMeasuredAt(LinkRate.parse(words.getLast()));
        }
        HostFigure figure = HostFigure.named(words.getFirst());
        if (words.size() < 2) {
            throw new InputException(figure + " has no value; add one, or remove the line");
        }
        if (profile.has(figure)) {
            throw new InputException(figure + " is given twice; keep one");
        }
        return profile.with(figure, HostValues.parse(figure, words.getLast()));
    }
}
