package org.ibtwin.app.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What Jazzer calls; see {@code scripts/fuzz.sh}. The first byte of an input chooses a target of the family. */
public final class Fuzzer {
    private static final Path WORK = Path.of(System.getProperty("fuzz.work"));
    private static final List<Target> TARGETS = targets();

    private Fuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        for (int number = 0; number < TARGETS.size(); number++) {
            Target target = TARGETS.get(number);
            for (byte[] seed : target.seeds()) {
                Files.write(
                        WORK.resolve("inputs", target.name() + Arrays.hashCode(seed)),
                        ByteBuffer.allocate(1 + seed.length)
                                .put((byte) number)
                                .put(seed)
                                .array());
            }
        }
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length > 0) {
            TARGETS.get(Byte.toUnsignedInt(input[0]) % TARGETS.size())
                    .accepts(Arrays.copyOfRange(input, 1, input.length));
        }
    }

    private static List<Target> targets() {
        Family family = Family.valueOf(System.getProperty("fuzz.family").toUpperCase(Locale.ROOT));
        Optional<Path> corpus =
                Optional.ofNullable(System.getenv("IBTWIN_CORPUS")).map(Path::of);
        try {
            return family.targets(new Seeds(Path.of(""), corpus), new Scratch(WORK.resolve("scratch")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
