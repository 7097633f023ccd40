package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.ibtwin.app.browser.Browser;
import org.ibtwin.app.browser.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.print.PrintOptions;
import tools.jackson.databind.JsonNode;

/** Opens reports as their reader does: from a file, with no server. */
@ExtendWith(Browser.class)
class ReportPageTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "check FABRIC | ok | Nothing wrong was found, but the routes were not checked.",
                // Four leaves and 32 host links cut off hosts; two spines and their 32 links do not.
                "whatif FABRIC | warning | Of 70 single failures, 36 cut off a host; the worst, of leaf",
                "whatif FABRIC --fail spine1 --workload barrier | ok | Losing spine1 cuts off no host, and costs",
                "whatif ../examples/rules/01-dual-star.yaml --moments 1 --fail star-a | ok | The expectations held",
                "compare --hosts 4 EDR NDR --workload alltoall | info | The fastest in alltoall is NDR.",
                "simulate FABRIC --workload allreduce --size 8..16 | info | On 32 ranks, allreduce reaches",
                "simulate FABRIC --workload barrier --expect lost-packets>0 | error | lost-packets>0 does not hold."
            })
    void eachKindLeadsWithItsConclusion(String command, String tone, String words, Page page) {
        open(page, command, Run.EXAMPLE);

        assertThat(page.text("header + .verdict." + tone)).contains(words);
    }

    @Test
    void aSimulationHasTheCommandsFiguresReplaysAndPrintsItsAssumptions(Page page) {
        JsonNode result = open(page, "simulate FABRIC --workload permutation --size 128KiB --json", Run.EXAMPLE)
                .json();

        assertThat(page.text(".verdict")).isEqualTo("The job takes " + Shown.time(result, "completion_ns") + ".");
        assertThat(page.text(".figures")).contains("Delivered 4 MiB");
        page.find("[type=range]").sendKeys(Keys.HOME);
        assertThat(page.text(".replay h3")).startsWith("Load from 0 ns");
        assertThat(page.text(".legend")).contains("80–100").doesNotContainIgnoringCase("fault");

        assertThat(page.text(".assumed")).doesNotContain("cable-length");
        page.driver().print(new PrintOptions());
        assertThat(page.text(".assumed")).contains("cable-length");
    }

    @Test
    void busyLinksShowOnTheMapEvenWhereHalfOfTheirTierHasFailed(Page page) {
        open(page, "simulate FABRIC", Run.EXAMPLE.resolveSibling("radar.yaml"));

        int busiest = page.count(".still-map > svg polyline[stroke='var(--scale-5)']");
        assertThat(page.text(".legend")).contains("80–100 (" + busiest + ")", "Of a faulty switch");
    }

    @Test
    void aDiagnosisNamesTheCableAndWhatToRun(Page page) throws IOException {
        Path errors = Files.writeString(folder.resolve("errors.txt"), """
                Errors for 0x200000000100100 "leaf2"
                   GUID 0x200000000100100 port 11: [SymbolErrorCounter == 65535] [PortRcvErrors == 900]
                """);

        JsonNode cause = open(page, "diagnose FABRIC " + errors + " --json", Run.EXAMPLE)
                .json()
                .at("/findings/0");

        assertThat(page.text(".verdict")).contains(cause.get("summary").asString(), "leaf2:11");
        assertThat(page.text(".cause"))
                .contains("PortRcvErrors", cause.at("/commands/0/command").asString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"report FABRIC", "whatif FABRIC", "simulate FABRIC --workload shift --size 4KiB"})
    void markupInANameStaysText(String command, Page page) throws IOException {
        open(page, command, Shown.fabricWithMarkup(folder));

        assertThat(String.join("\n", page.texts("table"))).contains(Shown.MARKUP);
        assertThat(page.text(".still-map")).contains("<script>", "\"><img");
        assertThat(page.count("main script, img")).isZero();
    }

    private Run open(Page page, String command, Path fabric) {
        Path file = folder.resolve("report.html");
        Stream<Object> words = Stream.of(command.split(" ")).map(word -> word.equals("FABRIC") ? fabric : word);
        String option = command.startsWith("report") ? "-o" : "--report";
        Run run = Run.ibtwin(Stream.concat(words, Stream.of(option, file)).toArray());
        assertThat(file).as(run.err()).exists();
        page.open(file.toUri());
        return run;
    }
}
