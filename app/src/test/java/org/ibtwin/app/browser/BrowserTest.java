package org.ibtwin.app.browser;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Every browser test claims a clean console, so the check of it must be seen to fail. */
@ExtendWith(Browser.class)
class BrowserTest {
    @Test
    void anErrorInThePageFailsItsTest(Page page, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("page.html"), "<button onclick='missing()'>Go</button>");

        page.open(file.toUri()).click("Go");

        assertThatThrownBy(page::leave).hasMessageContaining("missing is not defined");
    }
}
