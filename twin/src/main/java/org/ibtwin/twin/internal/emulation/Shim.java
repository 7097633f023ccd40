package org.ibtwin.twin.internal.emulation;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibtwin.fabric.InputException;

/** Finds {@code libumad2sim.so}, the library that makes a program's libibumad talk to a simulator. */
public final class Shim {
    private static final Map<String, String> MULTIARCH =
            Map.of("amd64", "x86_64-linux-gnu", "aarch64", "aarch64-linux-gnu");

    private Shim() {}

    /** Looks under the system's prefixes, and under that of each folder on the PATH. */
    public static Path find() {
        String triplet = MULTIARCH.get(System.getProperty("os.arch"));
        if (triplet == null || !"Linux".equals(System.getProperty("os.name"))) {
            throw new InputException("emulation needs Linux on x86-64 or AArch64; use a virtual machine or container");
        }
        Stream<Path> onPath = Stream.of(System.getenv().getOrDefault("PATH", "").split(":"))
                .map(folder -> Path.of(folder).toAbsolutePath().resolve("..").normalize());
        return findUnder(
                Stream.concat(Stream.of(Path.of("/usr"), Path.of("/usr/local")), onPath)
                        .toList(),
                triplet);
    }

    static Path findUnder(List<Path> prefixes, String triplet) {
        return prefixes.stream()
                .flatMap(prefix -> Stream.of("lib/" + triplet, "lib64", "lib").map(prefix::resolve))
                .map(folder -> folder.resolve("umad2sim/libumad2sim.so"))
                // The loader would split this name and go on without the shim, so that tools reach real adapters.
                .filter(file -> !file.toString().contains(" "))
                .filter(Files::isReadable)
                .findFirst()
                .orElseThrow(() -> new InputException("the tools reach the twin through libumad2sim.so, which is not"
                        + " installed; on Debian and Ubuntu run 'apt install libumad2sim0 infiniband-diags',"
                        + " and elsewhere install ibsim"));
    }
}
