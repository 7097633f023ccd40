package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows each guide and lab as its reader would. {@link Transcript} tells how a page writes its commands. */
class GuidesAndLabsTest {
    private static final Path DOCS = Run.ROOT.resolve("docs");
    private static final String CHINESE = ".zh-CN.md";

    @ParameterizedTest
    @MethodSource("englishPages")
    void eachCommandEndsAndPrintsAsThePageShows(Path page, @TempDir Path home) throws IOException {
        List<Transcript.Step> steps = stepsOf(page);
        ReadersShell shell = new ReadersShell(home);

        assertThat(steps).as("the commands of %s", page).isNotEmpty();
        for (Transcript.Step step : steps) {
            ReadersShell.Reply reply = shell.type(step.command());
            String story = page + ":" + step.line() + ": " + step.command() + "\n" + reply.printed();
            assertThat(reply.status()).as(() -> story).isEqualTo(step.status());
            assertThat(step.firstMissingIn(reply.printed())).as(() -> story).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"README.md", "README" + CHINESE})
    void theReadmesFirstCommandPrintsWhatItShows(String name, @TempDir Path home) throws IOException {
        Matcher shown = Pattern.compile("(?s)```sh\n\\./(.*?)\n```\\s*```text\n(.*?)```")
                .matcher(Files.readString(Run.ROOT.resolve(name)));
        assertThat(shown.find()).isTrue();
        Transcript.Step step =
                new Transcript.Step(0, shown.group(1), shown.group(2).lines().toList(), 0);

        assertThat(step.firstMissingIn(
                        new ReadersShell(home).type(step.command()).printed()))
                .isEmpty();
    }

    @Test
    void eachLabIsInChineseTooAndATranslationHasTheSameCommandsAndOutput() throws IOException {
        List<Path> translated = englishPages().stream()
                .filter(page -> page.startsWith("labs") || Files.exists(DOCS.resolve(inChinese(page))))
                .toList();
        Function<Transcript.Step, List<?>> content = step -> List.of(step.command(), step.output(), step.status());

        assertThat(translated).hasSizeGreaterThanOrEqualTo(5);
        for (Path page : translated) {
            assertThat(stepsOf(inChinese(page)).stream().map(content))
                    .as("%s", page)
                    .isEqualTo(stepsOf(page).stream().map(content).toList());
        }
    }

    @Test
    void aWrongFigureOrALineOutOfTurnIsFound() {
        Transcript.Step step = Transcript.of(
                        "```console\n$ a \\\n  b\nTime  3 us\n...\nto ... hosts\n$ echo $?\n1\n```")
                .getFirst();

        assertThat(step.command()).isEqualTo("a b");
        assertThat(step.status()).isEqualTo(1);
        assertThat(step.firstMissingIn("first\nTime 3 us\nto 32 hosts\n")).isEmpty();
        assertThat(step.firstMissingIn("Time 33 us\nto 32 hosts\n")).contains("Time  3 us");
        assertThat(step.firstMissingIn("to 32 hosts\nTime 3 us\n")).contains("to ... hosts");
    }

    static List<Path> englishPages() throws IOException {
        try (Stream<Path> files = Files.walk(DOCS)) {
            return files.map(DOCS::relativize)
                    .filter(page -> page.startsWith("labs") || page.startsWith("guides"))
                    .filter(page -> page.toString().endsWith(".md")
                            && !page.toString().endsWith(CHINESE)
                            && !page.endsWith("README.md"))
                    .sorted()
                    .toList();
        }
    }

    private static Path inChinese(Path page) {
        return Path.of(page.toString().replaceFirst("\\.md$", CHINESE));
    }

    private static List<Transcript.Step> stepsOf(Path page) throws IOException {
        return Transcript.of(Files.readString(DOCS.resolve(page)));
    }
}
