package org.ibtwin.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.ibtwin.app.internal.Json;
import org.ibtwin.app.internal.Text;

/**
 * Has an idle core do, while the options and the fabric are read, what a short run would otherwise wait for and the
 * ahead-of-time cache cannot hold. It changes no result.
 */
final class HeadStart {
    /** If a large fabric filled the heap this early, a class that both threads need could fail to load. */
    private static final long LEAST_HEAP_BYTES = 128 << 20;

    private HeadStart() {}

    static Thread begin(List<String> args) {
        return Thread.ofPlatform().name("ibtwin-head-start").daemon().start(() -> prepareFor(args));
    }

    private static void prepareFor(List<String> args) {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.availableProcessors() == 1 || runtime.maxMemory() < LEAST_HEAP_BYTES) {
            return;
        }
        loadFileChannels();
        if (!args.contains("simulate")) {
            linkComparators();
        }
        // The launcher knows whether the packet engine will run, and has its profiles.
        if (Boolean.getBoolean("ibtwin.warmUp")) {
            WarmUp.run();
        }
        if (args.contains("--json")) {
            Json.compact(json -> json.put("share", 0.1)); // Sets up Jackson, and the JDK's tables of digits.
        } else {
            Text.format("%,d %.1f", 0, 0.0); // Loads the JDK's locale data.
        }
    }

    /** The first file that is opened waits for the JDK to load and set up a native library. */
    private static void loadFileChannels() {
        try {
            Files.newInputStream(Path.of("/dev/null")).close();
        } catch (IOException _) {
            // The fabric's own file will do it then.
        }
    }

    /** The JDK's comparators are serializable lambdas, whose classes each process that uses them has to generate. */
    private static void linkComparators() {
        Comparator<String> _ = Comparator.comparingInt(String::length)
                .thenComparingLong(String::length)
                .thenComparingDouble(String::length);
    }
}
