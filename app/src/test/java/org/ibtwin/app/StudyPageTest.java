package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.ibtwin.app.browser.Browser;
import org.ibtwin.app.browser.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(Browser.class)
class StudyPageTest {
    @Test
    void plotsEachSizeWithItsIntervalAndTellsOfTheRunsThatWentWrong(Page page, @TempDir Path folder)
            throws IOException {
        Path study = Studies.write(folder, """
                title: <b>Sizes</b>
                vary: {workloads.size: [64KiB, 128KiB, 5 parsecs]}
                seeds: 1..4
                metrics: host-bandwidth
                """);
        Run.ibtwin("sweep", study, "-o", folder.resolve("results"));

        page.open(folder.resolve("results/report.html").toUri());

        assertThat(page.text("h1")).isEqualTo("<b>Sizes</b>");
        assertThat(page.text(".verdict")).isEqualTo("Of 12 runs, 4 could not run.");
        assertThat(page.count(".chart .whisker")).isEqualTo(2);
        assertThat(page.text("main")).contains("5 parsecs, seed 4", "study.yaml:7");
    }
}
