package org.ibtwin.app.internal.sweep;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.ibtwin.fabric.InputException;
import org.ibtwin.twin.internal.Digests;

/** This very ibtwin: which build it is, and how another machine starts it. */
public final class Program {
    private static final int BUILD_CHARS = 12;

    /** The start-up cache fits only the jar's first place, and the size of the heap is the job's affair. */
    private static final Pattern PASSED_ON =
            Pattern.compile("(?!.*AOT)(-XX:|-Xmx|-Xss|-Xlog|--enable-native-access|--add-).*");

    private final List<Path> classPath = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath())
            .toList();

    private final Class<?> main;
    private final String build;

    /** Between releases the version stays while the code changes, so the checksums in the jar count too. */
    public Program(Class<?> main, String version) {
        this.main = main;
        this.build = isOneJar() ? version + "+" + checksum(classPath.getFirst()) : version;
    }

    public String build() {
        return build;
    }

    /**
     * Returns the command that starts it on a compute node. A package may be on the login node alone, and a checkout may
     * be rebuilt while jobs wait, so the jar and a package's own Java are first copied into a folder that all nodes see.
     */
    List<String> commandFrom(Path shared) {
        Path java = Path.of(System.getProperty("java.home"));
        List<Path> classes = classPath;
        if (isOneJar()) {
            Path place = shared.resolve("ibtwin-"
                    + Digests.of(List.of(
                                    build, java.toString(), Runtime.version().toString()))
                            .substring(0, BUILD_CHARS));
            classes = List.of(copyOnce(classPath.getFirst(), place.resolve("ibtwin.jar")));
            java = Files.exists(java.resolve("bin/javac")) ? java : copyOnce(java, place.resolve("java"));
        }
        List<String> command = new ArrayList<>(List.of(java.resolve("bin/java").toString()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(PASSED_ON.asMatchPredicate())
                .toList());
        command.addAll(List.of(
                "-cp",
                classes.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)),
                main.getName()));
        return command;
    }

    private boolean isOneJar() {
        return classPath.size() == 1 && Files.isRegularFile(classPath.getFirst());
    }

    private static String checksum(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<String> entries = zip.stream()
                    .filter(entry -> entry.getName().startsWith("org/ibtwin/"))
                    .map(entry -> entry.getName() + " " + entry.getCrc())
                    .sorted()
                    .toList();
            return Digests.of(entries).substring(0, BUILD_CHARS);
        } catch (IOException e) {
            throw new InputException(
                    jar + ": cannot be read again (" + e.getMessage() + "); run the command once more", e);
        }
    }

    /** The copy gets its name only when it is whole. */
    private static Path copyOnce(Path source, Path target) {
        if (Files.exists(target)) {
            return target;
        }
        Path draft = target.resolveSibling(target.getFileName() + ".part");
        try (Stream<Path> files = Files.walk(source.toRealPath())) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = draft.resolve(source.toRealPath().relativize(file));
                Files.createDirectories(Objects.requireNonNull(copy.getParent()));
                Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
            }
            return Files.move(draft, target);
        } catch (IOException e) {
            throw new InputException(
                    target + ": cannot copy ibtwin here (" + e.getMessage() + "); make room, or give --launcher", e);
        }
    }
}
