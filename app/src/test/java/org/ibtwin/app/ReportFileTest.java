package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the file holds. The browser tests tell how it is drawn. */
class ReportFileTest {
    private static final Pattern DATA = Pattern.compile("id=\"report-data\">([^<]*)</script>");
    private static final String MARKUP = "</script></title><!--<script><img src=x>";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "check FABRIC | /api/fabric /api/findings /api/links/speed /api/links/health",
                "whatif FABRIC --fail spine1 | /api/fabric failed_links",
                "compare FABRIC --routing auto,minhop --workload barrier |",
                "simulate FABRIC --workload allreduce --size 8..16 |",
                "simulate FABRIC --workload shift --size 16KiB --hosts 4 --ber 1e-5 --fec none --counters | RUN",
                "simulate FABRIC --workload permutation --size 64KiB --counters | RUN",
                "simulate FABRIC --workload alltoall --size 8KiB --hosts 9 --placement random --counters | RUN",
                "simulate FABRIC --workload allreduce --engine flow --counters | RUN",
                "simulate FABRIC --workload shift --size 64KiB --expect lost-packets>0 | RUN"
            })
    void aReportHoldsTheRecordThatTheCommandPrintsWithoutIt(String command, String routes) throws IOException {
        Path file = folder.resolve("report.html");
        List<String> words = Stream.of((command + " --json").split(" "))
                .map(word -> word.replace("FABRIC", Run.EXAMPLE.toString()))
                .toList();
        Run plain = Run.ibtwin(words.toArray());

        Run reported = Run.ibtwin(
                Stream.concat(words.stream(), Stream.of("--report", file)).toArray());

        JsonNode data = dataOf(file);
        assertThat(reported.status()).isEqualTo(plain.status());
        assertThat(reported.out()).isEqualTo(plain.out());
        assertThat(data.get("result")).isEqualTo(plain.json());
        assertThat(data.get("kind").asString()).isEqualTo(words.getFirst());
        assertThat(String.join(" ", data.get("answers").propertyNames()))
                .isEqualTo(Objects.toString(routes, "").replace("RUN", "/api/fabric /api/runs/1 /api/runs/1/frames"));
    }

    @Test
    void noNameEndsAnElementAndNothingIsFetched() throws IOException {
        Sketch sketch = new Sketch("4xHDR");
        sketch.addSwitch(MARKUP, 4, 2);
        sketch.addSwitch("apart", 4, 1);
        Path fabric = Files.move(Dumps.of(sketch.build(), folder), folder.resolve("<img>.txt"));
        Path file = folder.resolve("report.html");

        Run.ibtwin("report", fabric, "-o", file).succeeded();

        assertThat(dataOf(file)
                        .get("answers")
                        .get("/api/fabric")
                        .at("/nodes/description/0")
                        .asString())
                .isEqualTo(MARKUP);
        assertThat(file)
                .content()
                .contains("default-src 'none'", "<title>&lt;img&gt;.txt")
                .doesNotContain("<img", "<!--", "@import", "<script src", "unsafe-");
    }

    @Test
    void theResultIsPrintedThoughItsReportCannotBeWritten() throws IOException {
        Path noFolder = Files.createFile(folder.resolve("file"));

        Run run = Run.ibtwin("check", Run.EXAMPLE, "--report", noFolder.resolve("report.html"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).contains("0 errors");
        assertThat(run.err()).contains("cannot write it");
    }

    @ParameterizedTest
    @CsvSource({
        "packet, --counters",
        "flow, --counters",
        "packet, --expect=failed-messages=0",
        "flow, --expect=failed-messages=0"
    })
    void theThroughputChartLeavesOutWhatStaysWithinHosts(String engine, String kindOfRun) throws IOException {
        Path design = folder.resolve("design");
        Path file = folder.resolve("report.html");
        Run.ibtwin("design", "--hosts=2", "--rails=4", "-o", design).succeeded();

        Run.ibtwin(
                        "simulate",
                        design,
                        "--workload=allreduce",
                        "--size=4MB",
                        "--host-link=450GB/s,1us",
                        "--engine=" + engine,
                        kindOfRun,
                        "--report",
                        file)
                .succeeded();

        JsonNode steps = dataOf(file).get("answers").get("/api/runs/1").at("/after/throughput");
        double bytes = IntStream.range(0, steps.get("gbps").size())
                .mapToDouble(i -> steps.at("/gbps/" + i).asDouble()
                        / 8
                        * (steps.at("/to_ns/" + i).asDouble()
                                - steps.at("/from_ns/" + i).asDouble()))
                .sum();
        // The 8 ranks send 14 buffers in all, and 2 of a ring's 8 hops leave a host.
        assertThat(bytes).isCloseTo(14 * 4e6 * 2 / 8, withinPercentage(0.01));
    }

    private static JsonNode dataOf(Path file) throws IOException {
        Matcher data = DATA.matcher(Files.readString(file));
        assertThat(data.find()).isTrue();
        return JsonMapper.shared().readTree(data.group(1));
    }
}
