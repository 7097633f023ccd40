package org.ibtwin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;

/** Brings a fat tree up from cold, beside OpenSM. Each run is a whole process on a fresh ibsim. */
final class BringUpCase {
    private final Path launcher;
    private final Inputs inputs;
    private final int runs;

    BringUpCase(Path launcher, Inputs inputs, int runs) {
        this.launcher = launcher;
        this.inputs = inputs;
        this.runs = runs;
    }

    void run(int radix) throws IOException, InterruptedException {
        Path fabric = inputs.forIbsim(Fabrics.fatTree3(radix, "4xEDR"));
        List<Double> ours = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            ours.add(ourSeconds(fabric));
        }
        ours.sort(null);
        Timing theirs = new Timing(openSmSeconds(fabric), 0);
        String hosts = Listing.count(radix * radix * radix / 4, "host");
        Row.print("Bring-up over ibsim, " + hosts, new Timing(ours.get(runs / 2), 0), "OpenSM ftree", theirs);
    }

    private double ourSeconds(Path fabric) throws IOException, InterruptedException {
        try (Ibsim ibsim = Ibsim.start(fabric, inputs.folder("sm"))) {
            String state = ibsim.cache().toString();
            return seconds(ibsim, "env", launcher.toString(), "sm", "--once", "--state", state);
        }
    }

    /** OpenSM logs as it does by default, and dumps no tables. */
    private double openSmSeconds(Path fabric) throws IOException, InterruptedException {
        try (Ibsim ibsim = Ibsim.start(fabric, inputs.folder("opensm"))) {
            String configuration =
                    Files.writeString(ibsim.file("opensm.conf"), "").toString();
            Path log = ibsim.file("opensm.log");
            double seconds =
                    seconds(ibsim, "opensm", "--once", "-R", "ftree", "-F", configuration, "-f", log.toString());
            String text = Files.readString(log);
            if (!text.contains("SUBNET UP") || !text.contains("ftree tables configured on all switches")) {
                throw new IllegalStateException("OpenSM did not bring the subnet up with ftree:\n" + text);
            }
            return seconds;
        }
    }

    /** Times a manager, and then makes sure that it has left no port short of Active. */
    private static double seconds(Ibsim ibsim, String program, String... arguments)
            throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        ibsim.run(program, arguments);
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        String links = Files.readString(ibsim.run("iblinkinfo"));
        if (!links.contains("Active/") || links.contains("Initialize/") || links.contains("Armed/")) {
            throw new IllegalStateException("not all ports are Active after " + program + " " + List.of(arguments));
        }
        return seconds;
    }
}
