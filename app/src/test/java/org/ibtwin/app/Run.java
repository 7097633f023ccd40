package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run of the command line, inside the test's process. */
record Run(int status, String out, String err) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final Path EXAMPLE = ROOT.resolve("examples/two-level.txt");

    static Run ibtwin(Object... args) {
        return piped("", args);
    }

    /** Splits the line at its spaces. What may hold one, such as a path, goes after it. */
    static Run command(String name, String line, Object... more) {
        return ibtwin(Stream.concat(Stream.of((name + " " + line).split(" ")), Stream.of(more))
                .toArray());
    }

    /** Returns the command that starts ibtwin in a JVM of its own, and soon. */
    static List<String> ownProcess() {
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName());
    }

    static Run piped(String input, Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console =
                new Console(new ByteArrayInputStream(input.getBytes(UTF_8)), out, Device.FILE, err, Device.FILE);
        ExitStatus status =
                Main.run(console, Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Run(status.code(), out.toString(UTF_8), err.toString(UTF_8));
    }

    Run succeeded() {
        assertThat(status).as(err).isZero();
        return this;
    }

    JsonNode json() {
        assertThat(status).as(err).isBetween(0, 1);
        return JsonMapper.shared().readTree(out);
    }

    /** Returns the one line that says why the input was refused. */
    String refusal() {
        assertThat(status).as(out + err).isEqualTo(2);
        assertThat(out).isEmpty();
        assertThat(err.lines()).allMatch(line -> line.startsWith("ibtwin: "));
        return err.lines().toList().getLast();
    }
}
