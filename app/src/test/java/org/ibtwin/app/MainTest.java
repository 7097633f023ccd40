package org.ibtwin.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.ibtwin.app.internal.Console;
import org.ibtwin.app.internal.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MainTest {
    @ParameterizedTest
    @EnumSource
    void eachCommandIsListedAndHasHelpWithExamples(Commands command) {
        Run help = ibtwin(command, "--help").succeeded();

        assertThat(ibtwin("--help").succeeded().out()).contains("\n  " + command + " ");
        assertThat(help.out()).startsWith("Usage: ibtwin " + command).contains("Examples:\n  ");
        assertThat(ibtwin("help", command)).isEqualTo(help);
    }

    @ParameterizedTest
    @EnumSource
    void helpFitsATerminalAndSplitsNoWord(Commands command) {
        String help = ibtwin(command, "--help").succeeded().out();
        String unwrapped = help.replaceAll("\\s+", " ");

        assertThat(help.lines()).allMatch(line -> line.length() <= 80);
        assertThat(command.create().parser("ibtwin").getCommandSpec().options())
                .filteredOn(option -> !option.hidden())
                .allSatisfy(
                        option -> assertThat(unwrapped).contains(option.names()).contains(option.description()));
    }

    @Test
    void aLongHelpHasTopicsAndLeavesNoSettingUnderOutput() {
        String help = ibtwin("simulate", "--help").succeeded().out();
        String output = help.substring(help.indexOf("\nOutput:\n"), help.indexOf("\nExamples:\n"));

        assertThat(help).containsSubsequence("\nTraffic:\n  --workload=", "\nFaults:\n  --fault=", "\nRoutes:\n");
        assertThat(output.lines().filter(line -> line.startsWith("  -")).map(line -> line.split("[= ,]+", -1)[1]))
                .containsExactlyInAnyOrder(
                        "--capture",
                        "--capture-at",
                        "--counters",
                        "--schema",
                        "--node-name-map",
                        "--json",
                        "--report",
                        "-h");
        assertThat(ibtwin("route", "--help").succeeded().out()).doesNotContain("Routes:");
    }

    @Test
    void badUsageGetsOneLineThatSaysWhatToDo() {
        assertThat(ibtwin().refusal()).contains("info, ");
        assertThat(ibtwin("inf").refusal()).contains("'inf' is no command");
        assertThat(ibtwin("info").refusal()).contains("FABRIC", "ibtwin info --help");
        assertThat(ibtwin("info", EXAMPLE, "--jsn").refusal()).contains("did you mean --json");
        assertThat(ibtwin("simulate", EXAMPLE, "--workload=shift", "--bufer=8KiB")
                        .refusal())
                .contains("--buffer");
        assertThat(ibtwin("route", EXAMPLE, "--engine", "best").refusal()).containsIgnoringCase("auto");
        assertThat(ibtwin("route", EXAMPLE, "-o", "").refusal()).contains("the file name is empty");
        assertThat(ibtwin("trace", EXAMPLE, "node01", "11").refusal()).contains("two different ports");
        assertThat(ibtwin("route", EXAMPLE, "--lmc", "8").refusal()).contains("0 to 7");
    }

    @Test
    void eachCommandOfTheTrainingRunGivesAnAnswer(@TempDir Path scratch) {
        assertThat(Training.fullCommands(Run.ROOT.resolve("examples"), scratch))
                .allSatisfy(command -> assertThat(ibtwin(command.toArray()).status())
                        .isEqualTo(command.getFirst().equals("diagnose") ? 1 : 0));
    }

    @Test
    void outputIsTheSameInEveryLocale() {
        Locale usual = Locale.getDefault();
        String expected = ibtwin("route", EXAMPLE).out().replaceFirst(".*", "");
        try {
            for (String tag : new String[] {"de-DE", "tr-TR", "ar-EG"}) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(ibtwin("route", EXAMPLE).out()).endsWith(expected);
                ibtwin("export", EXAMPLE, "--as", "ibnetdiscover").succeeded();
            }
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void aDescriptionCannotSteerTheTerminal(@TempDir Path folder) throws IOException {
        String dump = Files.readString(Dumps.exampleWithout("leaf1:[9-16]", folder))
                .replace("leaf1", "léaf\b\u009b2J" + Character.toString(0x202E));

        assertThat(Run.piped(dump, "route", "-").refusal()).contains("léaf").doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
        assertThat(Run.piped(dump, "info", "-").out()).doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]");
        assertThat(Run.piped(dump, "info", "-", "--json").out()).isASCII();
    }

    @Test
    void aClosedPipeEndsTheRunQuietlyButAFullDiskDoesNot() {
        assertThat(withFailingOutput(new IOException("Broken pipe"))).isEqualTo(new Run(141, "", ""));
        assertThat(withFailingOutput(new IOException("No space left")).refusal())
                .contains("No space left");
    }

    @Test
    void runningOutOfMemoryTellsHowToAllowMore() {
        assertThat(withFailingOutput(new IllegalStateException(new OutOfMemoryError()))
                        .refusal())
                .containsPattern("IBTWIN_JAVA_OPTS=-Xmx\\d+g");
    }

    @Test
    void onlyABugShowsAStackTrace() {
        Run run = withFailingOutput(new IllegalStateException("oops"));

        assertThat(run.status()).isEqualTo(70);
        assertThat(run.err()).contains("a bug in ibtwin", "oops", "\tat ");
    }

    private static Run withFailingOutput(Exception failure) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                if (failure instanceof IOException expected) {
                    throw expected;
                }
                throw (RuntimeException) failure;
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(InputStream.nullInputStream(), failing, Device.FILE, err, Device.FILE);
        return new Run(Main.run(console, "info", EXAMPLE.toString(), "--json").code(), "", err.toString(UTF_8));
    }
}
