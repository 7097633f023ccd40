package org.ibtwin.twin.internal.scenario.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ibtwin.fabric.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class YamlSizeTest {
    @TempDir
    Path folder;

    @Test
    void aliasesOfAliasesAreRefused() {
        StringBuilder bomb = new StringBuilder("a0: &a0 [x, x]\n");
        for (int level = 1; level < 25; level++) {
            bomb.append("a%d: &a%<d [*a%d, *a%<d]\n".formatted(level, level - 1));
        }
        assertRefused(bomb.toString(), "with its aliases written out");
    }

    @Test
    void manyAliasesOfOneLongWordAreRefused() {
        assertRefused("a: &a " + "x".repeat(10_000) + "\nb: [" + "*a, ".repeat(1000) + "]", "aliases written out");
    }

    @Test
    void deepOrEndlessNestingIsRefused() {
        assertRefused("[".repeat(40) + "]".repeat(40), "the limit of 32");
        assertRefused("- ".repeat(20_000) + "x", "the limit of 32");
        assertRefused("a: &a [*a]", "the limit of 32");
    }

    @Test
    void aHundredUsesOfOneListAreFine() throws IOException {
        assertThat(read("a: &a [x, y]\nb: [" + "*a, ".repeat(100) + "]")
                        .get("b")
                        .items())
                .hasSize(100);
    }

    private void assertRefused(String text, String message) {
        assertThatThrownBy(() -> read(text)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    private Yaml read(String text) throws IOException {
        return YamlFile.read(Files.writeString(folder.resolve("file.yaml"), text));
    }
}
