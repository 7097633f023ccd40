package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibtwin.app.browser.Browser;
import org.ibtwin.app.browser.Page;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

@ExtendWith(Browser.class)
class WhatIfPageTest {
    private static final String SMALL_JOB = "/#/whatif?workload=shift&size=64KiB&ack-timeout=6";

    private static Site site;

    @TempDir
    Path folder;

    @BeforeAll
    static void serve() {
        site = new Site(Run.EXAMPLE);
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void anAllReduceThatLosesASpineTakesAsLongAsOnTheCommandLine(Page page) throws IOException {
        // With the usual timeout of a second, any job would take a second to four digits.
        JsonNode healthy = allReduce();
        JsonNode struck = allReduce("--fault", "switch-down spine1 at 20us").at("/workloads/0");

        page.open(site.at("/#/whatif"))
                .click("Add a fault")
                .fill("Where", "spine1")
                .fill("At", "20us");
        page.choose("Workload", "allreduce")
                .fill("Size", "512KiB")
                .fill("ACK timeout", "7")
                .click("Run");

        assertThat(page.text(".verdict"))
                .startsWith("With switch-down spine1 at 20 us, the job takes " + Shown.time(struck, "completion_ns"));
        assertThat(page.text(".figures tbody tr"))
                .startsWith("Completion time " + Shown.time(healthy, "completion_ns") + " "
                        + Shown.time(struck, "completion_ns"));
        assertThat(page.texts(".chart .mark.error text")).containsExactly("switch-down spine1");
        assertThat(page.texts(".chart strong")).contains("Message latency", "Packet latency");

        Path scenario = Files.writeString(folder.resolve("run.yaml"), page.fetch("Download the scenario"));
        assertThat(Run.ibtwin("simulate", scenario, "--json").json().at("/workloads/0/completion_ns"))
                .isEqualTo(struck.get("completion_ns"));
    }

    @Test
    void theKeyboardAlonePicksAFaultRunsItAndReplaysIt(Page page) {
        page.open(site.at(SMALL_JOB)).find("canvas").sendKeys(Keys.chord(Keys.SHIFT, Keys.UP));
        String picked = page.text(".picked p");
        page.control("Degrade it").sendKeys(Keys.ENTER);
        page.field("At").sendKeys("2us", Keys.ENTER);

        assertThat(page.text(".verdict")).startsWith("With rate " + picked + ":[1-16] 1xHDR at 2 us, the job takes");
        page.find("[type=range]").sendKeys(Keys.HOME);
        assertThat(page.texts(".replay h3")).allMatch(side -> side.matches("(Before|After) from 0 ns to .*"));
        assertThat(page.texts(".legend").getLast()).doesNotContain("faulty");
        page.press(Keys.END);
        assertThat(page.texts(".replay h3").getFirst()).startsWith("Before has ended");
        assertThat(page.texts(".legend").getLast()).contains("Of a faulty switch (16)");
        page.find(".chart > svg").sendKeys(Keys.END);
        assertThat(page.text(".readout")).matches(".* µs: After .*b/s");
    }

    @Test
    void theReplayOpensOnMuchTheSameTimeBeforeAndAfter(Page page) {
        page.open(site.at("/#/whatif?workload=shift&size=256KiB&ack-timeout=7&faults=switch-down+spine1+at+3us"))
                .click("Run")
                .find(".verdict");

        List<double[]> periodsUs = page.texts(".replay h3").stream()
                .map(heading -> Pattern.compile("([\\d.]+) µs")
                        .matcher(heading)
                        .results()
                        .mapToDouble(time -> Double.parseDouble(time.group(1)))
                        .toArray())
                .toList();
        double[] after = periodsUs.getLast();
        assertThat(periodsUs).hasSize(2).allMatch(period -> period.length == 2);
        assertThat(after[0]).isGreaterThanOrEqualTo(3);
        assertThat((after[0] + after[1]) / 2)
                .isBetween(periodsUs.getFirst()[0], periodsUs.getFirst()[1]);
    }

    @Test
    void itsUrlBringsARunBackAndAChangedFormIsNotTakenForIt(Page page) {
        String verdict = page.open(site.at(SMALL_JOB)).click("Run").text(".verdict");

        assertThat(page.open(page.address()).text(".verdict")).isEqualTo(verdict);
        assertThat(page.count(".stale[hidden]")).isOne();

        page.choose("Adaptive routing", "on");
        assertThat(page.text(".stale")).contains("has changed");
        assertThat(page.address().getFragment()).contains("adaptive=on", "size=64KiB");
    }

    @Test
    void afterACancelledARefusedAndAFailedRunTheNextOneWorks(Page page) {
        page.open(site.at("/#/whatif?workload=alltoall&size=64GiB&ack-timeout=6"))
                .click("Run");
        page.awaitThat("the run starts", () -> page.address().getFragment().contains("run="));
        page.find("progress");
        page.click("Cancel").awaitText(".result", "The run was cancelled.");

        page.allowingError("status of 400").fill("Size", "32KiB").click("Add a fault");
        assertThat(page.fill("Where", "spine9").click("Run").text(".problem")).contains("spine9", "spine1");

        assertThat(page.fill("Where", "leaf1").click("Run").text(".verdict.error"))
                .contains("the job does not complete");
        assertThat(page.text(".figures tbody tr")).matches("Completion time .* µs fails");

        assertThat(page.click("×").click("Run").text(".verdict.ok")).startsWith("The job takes");
        assertThat(site.printed()).doesNotContain("\tat ");
    }

    @Test
    void aServedScenarioRunsAsItIsWrittenOrWithoutItsFaults(Page page) throws IOException {
        String sound = Files.readString(Run.ROOT.resolve("examples/rules/01-dual-star.yaml"));
        Path file =
                Files.writeString(folder.resolve("star.yaml"), sound + "faults: [switch-down star-a at 5.5ms for 9ms]");
        JsonNode stream = Run.ibtwin("simulate", file, "--json").json().at("/workloads/0/streams/0");

        try (Site scenario = new Site(file)) {
            assertThat(page.open(scenario.at("/#/whatif")).click("Run").text(".verdict"))
                    .isEqualTo(
                            "With switch-down star-a at 5.5 ms for 9 ms, all 80 messages arrive in time, with at least "
                                    + Shown.time(stream, "margin_ns") + " to spare.");
            assertThat(page.click("×").click("Run").text(".verdict")).startsWith("All 80 messages");
        }
    }

    @Test
    void markupInANameStaysText(Page page) throws IOException {
        try (Site marked = new Site(Shown.fabricWithMarkup(folder))) {
            page.open(marked.at(SMALL_JOB)).find("canvas").sendKeys(Keys.chord(Keys.SHIFT, Keys.UP, Keys.UP));
            String picked = page.text(".picked p");

            assertThat(picked).isIn(Shown.MARKUP);
            assertThat(page.click("Degrade it").click("Run").text(".verdict")).contains(picked);
            assertThat(page.text(".result")).contains(Shown.MARKUP);
            assertThat(page.count("main script, main img")).isZero();
        }
    }

    private static JsonNode allReduce(String... more) {
        Stream<Object> job = Stream.of(
                "simulate", Run.EXAMPLE, "--workload=allreduce", "--size=512KiB", "--ack-timeout=7", "--json");
        return Run.ibtwin(Stream.concat(job, Stream.of(more)).toArray()).json();
    }
}
