package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.app.browser.Browser;
import org.ibtwin.app.browser.MapPicture;
import org.ibtwin.app.browser.Page;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** The views Map, Findings and Path. The example's faults are leaf10 to spine11, on one lane, and spine02 to core4. */
@ExtendWith(Browser.class)
class MapPageTest {
    private static final Path EXAMPLE = Run.EXAMPLE.resolveSibling("three-level.txt");

    private static Site site;

    @TempDir
    Path folder;

    @BeforeAll
    static void serve() {
        site = new Site(EXAMPLE);
    }

    @AfterAll
    static void stop() {
        site.close();
    }

    @Test
    void theMapShowsTiersPodsAndTheBadCableOnWhichAClickTellsMore(Page page) {
        page.open(site.url()).awaitText(".legend", "Error (1)");
        MapPicture map = new MapPicture(page);

        assertThat(map.texts()).contains("Cores", "Spines", "Leaves", "Pod 4", "No finding (190)");
        assertThat(map.linesIn("error")).containsExactly("leaf10 spine11");
        assertThat(map.linesIn("warning")).containsExactly("spine02 core4");

        map.click("leaf10", "spine11");
        assertThat(page.awaitText("aside", "lost lanes")).contains("leaf10:7", "spine11:2", "1xHDR, 50 Gb/s");
        page.click("spine11");
        assertThat(page.awaitText("aside", "Forwarding table")).contains("2 leaf10:7 1xHDR");
        assertThat(page.open(page.address()).text("aside h2")).isEqualTo("spine11");
    }

    @Test
    void searchTakesNamesGuidsAndLidsFromTheKeyboard(Page page) {
        page.open(site.url()).find("canvas");

        for (String typed : List.of("NODE02", "0x020000000b000100", "0200:0000:0b00:0101", "lid 42", "0x2a")) {
            page.find("canvas").sendKeys(Keys.ESCAPE);
            page.awaitText("aside h2", "The fabric");
            page.press("/", typed, Keys.ENTER).awaitText("aside h2", "node02 mlx5_0");
        }
        page.fill("Search", "core");
        assertThat(page.text(".search .remark")).isEqualTo("8 matches");
        page.press(Keys.DOWN, Keys.DOWN, Keys.ENTER).awaitText("aside h2", "core3");
        page.find("canvas").sendKeys(Keys.chord(Keys.SHIFT, Keys.RIGHT));
        page.awaitText("aside h2", "core4");
        assertThat(page.address().getFragment()).isEqualTo("/map?node=core4");
    }

    @Test
    void eachColouringHasItsLegendAndItsUrlInEitherTheme(Page page) {
        page.open(site.url()).choose("Colour by", "Speed");

        assertThat(page.awaitText(".legend", "Speed")).contains("4xHDR (190)", "1xHDR (1)");
        assertThat(page.address().getFragment()).isEqualTo("/map?colour=speed");
        assertThat(page.choose("Colour by", "Route load").awaitText(".legend", "host pairs"))
                .contains("No value (64)");

        String corner = "return document.querySelector('canvas').getContext('2d').getImageData(0, 0, 1, 1).data[0]";
        assertThat((Long) page.click("Dark theme").script(corner)).isLessThan(50);
        assertThat((Long) page.click("Light theme").script(corner)).isGreaterThan(200);
    }

    @Test
    void oneBadCableAmongThousandsShowsThroughItsBundleAndHostsUnfold(Page page) throws IOException {
        Fabric tree = Fabrics.fatTree3(16, "4xHDR");
        Link bad = tree.switches().getLast().linkedPorts().getLast().link();
        FabricBuilder copy = tree.toBuilder();
        NodeBuilder a = copy.node(bad.a().node().index());
        copy.disconnect(a, bad.a().number())
                .connect(
                        a,
                        bad.a().number(),
                        copy.node(bad.b().node().index()),
                        bad.b().number(),
                        LinkRate.parse("1xHDR"));

        try (Site large = new Site(Dumps.of(copy.build(), folder))) {
            page.open(large.url()).awaitText(".legend", "Error (1)");
            MapPicture whole = new MapPicture(page);
            assertThat(whole.linesIn("error")).hasSize(1);
            assertThat(whole.linesIn("map-link")).isEmpty();
            assertThat(whole.texts()).noneMatch(text -> text.endsWith(" mlx5_0"));

            page.find("canvas").sendKeys("++++++++++++", Keys.LEFT.toString().repeat(3));
            assertThat(new MapPicture(page).texts()).anyMatch(text -> text.endsWith(" mlx5_0"));
        }
    }

    @Test
    void pickingAFindingLightsUpItsWitness(Page page) {
        JsonNode missing = Run.ibtwin("check", EXAMPLE, "--json").json().at("/findings/1");

        assertThat(page.open(site.at("/#/findings")).text("aside h2")).isEqualTo("1 error and 1 warning");
        page.find(".entry").sendKeys(Keys.ENTER);
        page.awaitText(".finding-details", "1xHDR");
        page.press(Keys.DOWN);

        assertThat(page.awaitText(".finding-details", "missing-link"))
                .contains(
                        missing.get("evidence").asString(),
                        missing.get("advice").asString());
        assertThat(page.address().getFragment()).isEqualTo("/findings?finding=2");
        // Once faded, and once lit.
        assertThat(new MapPicture(page).linesIn("warning")).containsExactly("spine02 core4", "spine02 core4");
    }

    @Test
    void whatCheckAndDiagnoseBothFindCountsOnce(Page page) throws IOException {
        Path errors = Files.writeString(folder.resolve("errors.txt"), """
                Errors for 0x200000000200200 "leaf03"
                   GUID 0x200000000200200 port 6: [SymbolErrorCounter == 65535] [PortRcvErrors == 900]
                """);
        JsonNode causes =
                Run.ibtwin("diagnose", EXAMPLE, errors, "--json").json().get("findings");
        assertThat(causes.toString()).contains("leaf03:6", "leaf10:7", "spine02:8");

        try (Site both = new Site(EXAMPLE, errors)) {
            assertThat(page.open(both.at("/#/findings")).texts(".entry"))
                    .containsExactlyInAnyOrder(
                            "leaf03:6 <-> spine02:3", "leaf10:7 <-> spine11:2", "spine02:8 <-> core4:2");
            assertThat(page.text(".legend")).contains("Missing cable (1)");
            JsonNode dirty = causes.valueStream()
                    .filter(cause -> cause.get("where").asString().startsWith("leaf03"))
                    .findAny()
                    .orElseThrow();
            assertThat(page.click(dirty.get("where").asString()).text(".finding-details pre"))
                    .startsWith(dirty.at("/commands/0/command").asString());
        }
    }

    @Test
    void aCreditLoopIsLitAllTheWayRound(Page page) throws IOException {
        Path ring = Dumps.of(Fabrics.torus(1, "4xHDR", 6), folder);
        Path tables = folder.resolve("tables");
        Run.ibtwin("route", ring, "--engine", "minhop", "-o", tables);

        try (Site looping = new Site(ring, "--tables", tables)) {
            page.open(looping.at("/#/findings?finding=1")).awaitText(".finding-details", "credit-loop");

            assertThat(new MapPicture(page).linesIn("error").stream().distinct())
                    .hasSize(6);
        }
    }

    @Test
    void aPathHasTheHopsAndTheLatencyThatTraceGives(Page page) {
        JsonNode trace = Run.ibtwin("trace", EXAMPLE, "node01", "node64", "--size", "4KiB", "--json")
                .json();

        page.open(site.at("/#/path"))
                .fill("From", "node01")
                .fill("To", "node64")
                .fill("Message size", "4KiB");
        page.press(Keys.ENTER);

        assertThat(1e3 * Double.parseDouble(page.text(".budget strong").replace(" µs", "")))
                .isCloseTo(trace.at("/budget/total_ns").asDouble(), within(0.5));
        JsonNode hops = trace.at("/paths/0/hops");
        assertThat(page.text("aside table"))
                .containsSubsequence(IntStream.range(0, hops.size())
                        .mapToObj(hop -> hops.get(hop).get("from").asString() + ":"
                                + hops.get(hop).get("from_port"))
                        .toList());
        assertThat(new MapPicture(page).linesIn("accent")).hasSize(6);
        double hostShare = trace.at("/budget/host_ns").asDouble()
                / trace.at("/budget/total_ns").asDouble();
        assertThat((double) page.find(".segments > span").getRect().getWidth()
                        / page.find(".segments").getRect().getWidth())
                .isBetween(hostShare - 0.02, hostShare + 0.02);

        page.allowingError("400").fill("To", "nobody").press(Keys.ENTER);
        assertThat(page.text(".problem")).contains("nobody");
        assertThat(page.count(".budget")).isZero();
    }

    @Test
    void aHostWithSeveralPortsSendsFromItsFirstAndOffersTheOthers(Page page) throws IOException {
        Sketch sketch = new Sketch("4xHDR");
        sketch.addSwitch("leaf", 8, 3);
        Path file = Dumps.of(sketch.build(), folder);
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("node00001 mlx5_0", "gpu1 mlx5_0")
                        .replace("node00002 mlx5_0", "gpu1 mlx5_1"));

        try (Site rails = new Site(file)) {
            assertThat(page.open(rails.at("/#/path?from=gpu1&to=node00000")).text("aside table"))
                    .contains("gpu1 mlx5_0:1 → leaf:2");

            page.choose("Sending port", "gpu1 mlx5_1:1").awaitText("aside table", "gpu1 mlx5_1:1 → leaf:3");
        }
    }

    @Test
    void hostileDescriptionsStayTextInThePageAndTheSvg(Page page) throws IOException {
        String script = "<script>x()</script>";
        String image = "'><img src=x onerror=y>";
        Sketch sketch = new Sketch("4xHDR");
        NodeBuilder first = sketch.addSwitch(script, 8, 2);
        NodeBuilder second = sketch.addSwitch(image, 8, 2);
        sketch.connect(first, second);
        sketch.connect(first, second, "1xHDR");
        sketch.connect(first, sketch.addSwitch("bell\u0007&#]]>", 8, 2));

        try (Site hostile = new Site(Dumps.of(sketch.build(), folder))) {
            page.open(hostile.url()).awaitText(".finding-links", script);
            MapPicture map = new MapPicture(page);
            assertThat(map.texts()).contains(script, image);
            assertThat(map.kindsOfElement()).isSubsetOf("svg", "rect", "polyline", "polygon", "text");

            page.fill("Search", "<img").awaitText("[role=option]", image);
            page.press(Keys.ENTER).awaitText("aside table", script);
            assertThat(page.open(page.address()).text("aside h2")).isEqualTo(image);
            assertThat(page.count("body script, img")).isZero();

            page.open(hostile.at("/#/findings?finding=1")).awaitText(".finding-details", image);
            assertThat(page.count("body script, img")).isZero();
            page.open(hostile.at("/#/path?from=node00000&to=node00002")).awaitText("aside table", image);
            assertThat(page.count("body script, img")).isZero();
        }
    }
}
