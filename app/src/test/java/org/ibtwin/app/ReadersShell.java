package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;
import org.ibtwin.testkit.Programs;

/** Where a reader of the manual types: a folder with the examples, and ibtwin on the PATH. */
final class ReadersShell {
    /** These write no file unless an option names it, and end by themselves. */
    private static final Pattern QUIET = Pattern.compile(
            "ibtwin (info|check|route|trace|whatif|simulate|compare|design|perftest|export|diagnose|report) ('[^']*'|[\\w ./:,=%+-])*");

    private static final Pattern WORD = Pattern.compile("(?:'[^']*'|[^ '])+");
    private static final Set<String> BEFORE_OUTPUT = Set.of("-o", "--output", "--report", "--capture");

    private final Path home;
    private final Path folder;

    record Reply(int status, String printed) {}

    ReadersShell(Path home) throws IOException {
        this.home = home;
        this.folder = Files.createDirectory(home.resolve("work"));
        try (Stream<Path> examples = Files.walk(Run.ROOT.resolve("examples"))) {
            for (Path file : examples.toList()) {
                Files.copy(file, folder.resolve(Run.ROOT.relativize(file)));
            }
        }
        String java = Run.ownProcess().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        Path launcher = Files.writeString(home.resolve("ibtwin"), "#!/bin/sh\nexec " + java + " \"$@\"\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    }

    Reply type(String command) throws IOException {
        if (command.contains("ibtwin emulate")) {
            Stream.of("ibsim-run", "ibstat").forEach(Programs::find);
        }
        boolean joinsOutput = BEFORE_OUTPUT.stream().anyMatch(option -> command.contains(option + "="));
        return QUIET.matcher(command).matches() && !joinsOutput ? inThisProcess(command) : inBash(command);
    }

    /** A JVM cannot change its folder, so files get their whole paths, which the output then loses again. */
    private Reply inThisProcess(String command) {
        List<String> words = WORD.matcher(command)
                .results()
                .map(word -> word.group().replace("'", ""))
                .toList();
        String[] args = IntStream.range(1, words.size())
                .mapToObj(i -> i > 1
                                && (BEFORE_OUTPUT.contains(words.get(i - 1))
                                        || Files.exists(folder.resolve(words.get(i))))
                        ? folder.resolve(words.get(i)).toString()
                        : words.get(i))
                .toArray(String[]::new);
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        ExitStatus status =
                Main.run(new Console(InputStream.nullInputStream(), screen, Device.FILE, screen, Device.FILE), args);
        return new Reply(status.code(), screen.toString(UTF_8).replace(folder + "/", ""));
    }

    private Reply inBash(String command) throws IOException {
        Path screen = home.resolve("screen.txt");
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile());
        builder.environment().merge("PATH", home.toString(), (old, ours) -> ours + File.pathSeparator + old);
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            return new Reply(
                    process.onExit().orTimeout(3, TimeUnit.MINUTES).join().exitValue(), Files.readString(screen));
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
