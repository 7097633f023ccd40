package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the manual's pages against each other, and against the commands and classes that they name. */
class ManualTest {
    private static final Path DOCS = Run.ROOT.resolve("docs");

    @Test
    void everyRelativeLinkAndAnchorResolves() throws IOException {
        List<Path> pages = pagesUnder(DOCS);
        pages.addAll(List.of(Run.ROOT.resolve("README.md"), Run.ROOT.resolve("README.zh-CN.md")));

        assertThat(pages.stream()
                        .flatMap(page ->
                                MarkdownPage.read(page).brokenLinks().stream().map(link -> page + ": " + link)))
                .isEmpty();
    }

    @Test
    void aMissingFileOrHeadingIsFoundAndCodeIsPassedOver(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("a.md"), """
                # The `opensm.conf` file
                ## Limits
                ## Limits
                [1](#the-opensmconf-file) [2](a.md#limits-1) [3](a.md#limits-2) ![4](b.png) [5](#comment)
                [6](https://example.org/) `a[0](b)`
                ```
                # comment
                [7](c.md)
                ```
                """);

        assertThat(MarkdownPage.read(page).brokenLinks()).containsExactly("a.md#limits-2", "b.png", "#comment");
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        MarkdownPage index = MarkdownPage.read(DOCS.resolve("README.md"));
        List<Path> others = pagesUnder(DOCS);
        others.remove(index.file());

        assertThat(index.relativeLinks().stream().map(index::targetOf).toList()).containsAll(others);
    }

    @ParameterizedTest
    @EnumSource
    void eachCommandAndEachOfItsOptionsIsInTheManual(Commands command) throws IOException {
        StringBuilder manual = new StringBuilder();
        for (Path page : pagesUnder(DOCS)) {
            manual.append(Files.readString(page));
        }
        List<String> mentioned = matches("(?<![\\w-])--?[a-zA-Z][\\w-]*", manual.toString());

        assertThat(Files.readString(DOCS.resolve("commands.md"))).containsPattern("\\| \\[`" + command + "[ `]");
        assertThat(command.create().parser(command.toString()).getCommandSpec().options())
                .filteredOn(
                        option -> !option.hidden() && Stream.of(option.names()).noneMatch(mentioned::contains))
                .extracting(OptionSpec::longestName)
                .isEmpty();
    }

    @Test
    void theEntryPointsOfTheLibraryArePublic() throws IOException, ClassNotFoundException {
        String page = Files.readString(DOCS.resolve("library.md"));
        List<String> rows = matches("(?m)^\\| (`[a-z.]+` )?\\|.*", page);
        String inPackage = "";

        assertThat(rows).isNotEmpty();
        for (String row : rows) {
            String[] cells = row.replace("`", "").split(" *\\| *", -1);
            inPackage = cells[1].isEmpty() ? inPackage : "org.ibtwin." + cells[1];
            for (String entry : cells[3].split(", ", -1)) {
                String[] names = entry.split("\\.", -1);
                Class<?> type = Class.forName(inPackage + "." + names[0]);
                assertThat(Modifier.isPublic(type.getModifiers())).as(entry).isTrue();
                if (names.length > 1) {
                    assertThat(type.getMethods())
                            .as(entry)
                            .extracting(Method::getName)
                            .contains(names[1]);
                }
            }
        }
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private static List<Path> pagesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return new ArrayList<>(
                    files.filter(file -> file.toString().endsWith(".md")).toList());
        }
    }
}
