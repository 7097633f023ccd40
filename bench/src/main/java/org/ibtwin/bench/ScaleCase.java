package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Whether reading and checking grow no faster than the dump. Ten times the size may take twelve times as much. */
record ScaleCase(Runner runner, Inputs inputs) {
    /** Full trees of these radixes have 4,394 and 43,904 hosts. */
    private static final int USUAL_RADIX = 26;

    private static final int LARGE_RADIX = 56;

    void run() throws IOException, InterruptedException {
        Path usualDump = inputs.fatTree(USUAL_RADIX);
        Path largeDump = inputs.fatTree(LARGE_RADIX);
        Timing usual = runner.ibtwin("", "check", usualDump).timing();
        Timing large = runner.ibtwin("", "check", largeDump).timing();
        Row.print("Reading and checking 4,394 hosts", usual.toString());
        Row.print(
                "Reading and checking 43,904 hosts",
                String.format(
                        Locale.ROOT,
                        "%s: %.1f times the size in %.1f times the time and %.1f times the memory",
                        large,
                        (double) Files.size(largeDump) / Files.size(usualDump),
                        large.seconds() / usual.seconds(),
                        (double) large.peakBytes() / usual.peakBytes()));
    }
}
