package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualsTest {
    @Test
    void eachOptionIsOnItsPageAndInTheCompletion(@TempDir Path share) throws IOException {
        Manuals.main(new String[] {share.toString()});
        String completion = Files.readString(share.resolve("bash-completion/completions/ibtwin"));
        for (Commands command : Commands.values()) {
            String[] options = command.create().parser("ibtwin").getCommandSpec().options().stream()
                    .filter(option -> !option.hidden())
                    .map(option -> option.longestName())
                    .toArray(String[]::new);
            String page = Files.readString(share.resolve("man/man1/ibtwin-" + command + ".1"));
            assertThat(page.replace("\\-", "-")).contains(options).doesNotContain("%n", "%%", "${", "@|");
            assertThat(completion).contains("_picocli_ibtwin_" + command).contains(options);
        }
    }

    /** Picocli names each list of values after the option's label, so two with one label would get the same. */
    @Test
    void eachOptionCompletesItsOwnValuesAsTheyAreTyped(@TempDir Path share) throws IOException {
        Manuals.main(new String[] {share.toString()});
        String completion = Files.readString(share.resolve("bash-completion/completions/ibtwin"));

        assertThat(completion).contains("(\"local\" \"slurm\")", "(\"ibtwin\" \"none\")");
        assertThat(completion.split("\nfunction ", -1))
                .allSatisfy(function -> assertThat(function.lines()
                                .filter(line -> line.contains("_option_args=("))
                                .map(line -> line.substring(0, line.indexOf('='))))
                        .doesNotHaveDuplicates());
    }
}
