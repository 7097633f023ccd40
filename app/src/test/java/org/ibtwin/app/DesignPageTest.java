package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.ibtwin.app.browser.Browser;
import org.ibtwin.app.browser.Page;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

@ExtendWith(Browser.class)
class DesignPageTest {
    @AutoClose
    private final Site site = new Site(Run.EXAMPLE);

    @Test
    void theFormGivesCandidatesAndTheChosenOnesFiles(Page page, @TempDir Path folder) {
        Run.ibtwin("design", "--hosts", 72, "--switch", "SB7800", "-o", folder).succeeded();

        page.open(site.at("/#/design")).field("Hosts").sendKeys("72", Keys.ENTER);

        assertThat(page.text(".verdict")).startsWith("For 72 hosts: 5 QM9700 switches, with 400 Gb/s a host");
        page.control("--switch SB7800").sendKeys(Keys.ENTER);

        // Four leaves of 18 hosts need 72 uplinks, which fill two spines.
        assertThat(page.awaitText(".verdict", "SB7800")).contains("6 SB7800 switches, with 100 Gb/s a host");
        assertThat(page.text("tr:has([aria-current])"))
                .startsWith("--switch SB7800")
                .endsWith(" 6");
        assertThat(folder.resolve("cables.csv")).hasContent(page.fetch("cables.csv"));
        assertThat(page.open(page.address()).text(".verdict")).contains("6 SB7800 switches");
    }

    @Test
    void requirementsThatCannotBeMetGetTheReason(Page page) {
        page.allowingError("status of 400").open(site.at("/#/design?hosts=40&radix=36&shape=single-switch"));

        assertThat(page.text(".problem")).contains("--hosts 36");
        assertThat(page.field("Radix").getDomProperty("value")).isEqualTo("36");
    }
}
