package org.ibtwin.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.fabric.Severity.ERROR;
import static org.ibtwin.health.Faults.port;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Finding;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.formats.FabricReader;
import org.ibtwin.formats.IbnetdiscoverWriter;
import org.ibtwin.formats.PartitionsReader;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Ibsim;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the check against OpenSM and ibdmchk, over ibsim. */
class RealToolsTest {
    private static final Pattern MISSING_PATHS = Pattern.compile("Found (\\d+) missing paths");
    private static final Pattern PKEY = Pattern.compile("0x(\\p{XDigit}{4})\\b");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"tree,ftree,false", "tree,minhop,false", "ring,minhop,true", "torus,minhop,true", "torus,nue,false"})
    void agreesWithIbdmchkOnCreditLoops(String shape, String engine, boolean hasLoop) throws Exception {
        Fabric fabric = switch (shape) {
            case "tree" -> Fabrics.fatTree3(4, "4xEDR");
            case "ring" -> Fabrics.torus(2, "4xEDR", 6);
            default -> Fabrics.torus(1, "4xEDR", 5, 5);
        };
        try (Ibsim ibsim = start(fabric)) {
            ibsim.route(engine);
            String report = ibsim.ibdmchk();
            List<Finding> errors = errors(checkDumps(ibsim));

            assertThat(report)
                    .contains(hasLoop ? "Found credit loop" : "no credit loops found")
                    .doesNotContainPattern(MISSING_PATHS);
            assertThat(errors).extracting(Finding::code).isEqualTo(hasLoop ? List.of("credit-loop") : List.of());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void agreesWithIbdmchkOnHowManyPathsAreMissing(int seed) throws Exception {
        try (Ibsim ibsim = start(Fabrics.fatTree3(4, "4xEDR"))) {
            ibsim.route("minhop");
            Random random = new Random(seed);
            Path fdbs = ibsim.file("opensm.fdbs");
            List<String> lines = new ArrayList<>(Files.readAllLines(fdbs));
            lines.removeIf(line -> line.startsWith("0x") && random.nextInt(30) == 0);
            Files.write(fdbs, lines);

            Matcher missing = MISSING_PATHS.matcher(ibsim.ibdmchk());
            CheckResult result = checkDumps(ibsim);

            assertThat(missing.find()).isTrue();
            assertThat(result.routes()
                            .orElseThrow()
                            .verification()
                            .unreachable()
                            .hostPairs())
                    .isEqualTo(Long.parseLong(missing.group(1)));
            assertThat(errors(result)).extracting(Finding::code).containsOnly("unreachable");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"# no rule\n", "Default=0x7fff : ALL, @3=full;\n", "a=0x10 : @1=full, @2;\n", """
        Default=0xffff, ipoib : ALL, ALL_SWITCHES=full, SELF=full ;
        a = 0x8010, defmember=full : ALL_CAS # goes on
            @2=limi, @3=FULL
            mgid=ff12::1,sl=1
            @4=both;
        b : @1, @2=full; c=2, indx0 : @3=full, SELF; b : @5; 0x20 : ALL_SWITCHES, ALL_ROUTERS, NONE;
        other=16, def=full : @5=limited, 0x1234;
        : @6=f, @7;
        """})
    void givesEachPortThePkeysThatOpenSmDoes(String template) throws Exception {
        try (Ibsim ibsim = start(Fabrics.fatTree2(4, "4xEDR"))) {
            Fabric unmanaged = FabricReader.read(ibsim.run("ibnetdiscover")).fabric();
            String text = Pattern.compile("@(\\d)")
                    .matcher(template)
                    .replaceAll(host -> Guids.format(unmanaged
                            .hostPorts()
                            .get(Integer.parseInt(host.group(1)))
                            .guid()));
            Path file = Files.writeString(folder.resolve("partitions.conf"), text);
            ibsim.route("minhop", "-P", file.toString());
            Fabric fabric = FabricReader.read(ibsim.run("ibnetdiscover")).fabric();
            Port manager =
                    port(fabric, Files.readString(ibsim.run("ibstat", "-p")).strip());
            PartitionTables tables =
                    PartitionTables.of(fabric, PartitionsReader.read(file).partitions(), manager);

            for (Port port : fabric.endPorts()) {
                List<Integer> real = PKEY.matcher(Files.readString(ibsim.run("smpquery", "pkeys", "" + port.lid())))
                        .results()
                        .map(key -> Integer.parseInt(key.group(1), 16))
                        .filter(key -> key != 0)
                        .toList();

                assertThat(tables.pkeyTable(port))
                        .as("%s", port)
                        .containsExactlyInAnyOrderElementsOf(real)
                        .startsWith(real.getFirst());
            }
        }
    }

    private Ibsim start(Fabric fabric) throws IOException, InterruptedException {
        Path net = folder.resolve("fabric.net");
        try (Writer out = Files.newBufferedWriter(net)) {
            IbnetdiscoverWriter.write(fabric, out);
        }
        return Ibsim.start(net, folder);
    }

    /** Checks the very files that ibdmchk reads. */
    private static CheckResult checkDumps(Ibsim ibsim) {
        Fabric fabric = FabricReader.read(ibsim.file("opensm-subnet.lst")).fabric();
        return RouteCheckTest.checkTables(
                TablesReader.read(ibsim.file("opensm.fdbs"), fabric).tables());
    }

    private static List<Finding> errors(CheckResult result) {
        return result.findings().stream()
                .filter(finding -> finding.severity() == ERROR)
                .toList();
    }
}
