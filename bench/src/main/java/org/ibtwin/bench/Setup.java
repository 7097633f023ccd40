package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.formats.internal.Sweep;
import org.ibtwin.formats.internal.SweepReader;
import org.ibtwin.formats.internal.TextInput;
import org.ibtwin.twin.internal.calibration.Repeats;

/** Two real hosts, and what was measured between them. */
record Setup(String name, LinkRate rate, int switches, List<Sweep> sweeps) {
    private static final Pattern SPEED = Pattern.compile("(?i)(?<![a-wyz])(FDR10|[SDQFEHNX]DR)(\\d00)?(?![a-z])");
    private static final Pattern WIDTH = Pattern.compile("(?i)(?<![\\d.])(1|2|4|8|12)x");
    private static final Pattern SWITCHES = Pattern.compile("(\\d{1,2})sw");
    private static final int USUAL_WIDTH = 4;

    /** Reads the outputs in each folder inside this one. A name such as {@code lab-2xNDR-3sw} tells the path. */
    static List<Setup> inFolders(Path parent) throws IOException {
        List<Setup> setups = new ArrayList<>();
        for (Path folder : list(parent).stream().filter(Files::isDirectory).toList()) {
            List<Sweep> sweeps = new ArrayList<>();
            for (Path file : list(folder)) {
                try (TextInput input = TextInput.open(file)) {
                    sweeps.addAll(SweepReader.read(input));
                    input.notices().toList().forEach(notice -> System.err.println(notice.message()));
                }
            }
            String name = folder.getFileName().toString();
            Matcher switches = SWITCHES.matcher(name);
            setups.add(new Setup(
                    name,
                    rateIn(name),
                    switches.find() ? Integer.parseInt(switches.group(1)) : 1,
                    Repeats.merge(sweeps)));
        }
        return setups;
    }

    /** Finds a rate in free text, such as {@code QDR 4x}, {@code 2xNDR} or {@code HDR100 (inferred)}. */
    static LinkRate rateIn(String text) {
        Matcher name = SPEED.matcher(text);
        if (!name.find()) {
            throw new InputException("'" + text + "' names none of " + Arrays.toString(LinkSpeed.values()));
        }
        LinkSpeed speed = LinkRate.parse("1x" + name.group(1)).speed();
        if (name.group(2) != null) {
            return new LinkRate((int) (Integer.parseInt(name.group(2)) / speed.laneDataGbps()), speed);
        }
        Matcher width = WIDTH.matcher(text);
        return new LinkRate(width.find() ? Integer.parseInt(width.group(1)) : USUAL_WIDTH, speed);
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.sorted().toList();
        }
    }
}
