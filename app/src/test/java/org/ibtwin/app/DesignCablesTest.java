package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The cables that come with a design's folder, in every command that takes one. */
class DesignCablesTest {
    @TempDir
    Path folder;

    @Test
    void aDesignBringsItsCablesToEveryCommandWhateverTheFec() throws IOException {
        Path fabric = Dumps.designed(folder.resolve("plan"), "--hosts 64 --radix 16 --speed NDR");
        Path plan = fabric.getParent();
        String job = "--workload allreduce --size 1KiB --json";
        JsonNode cabled = command("simulate", job, fabric, "--cables", plan.resolve("cables.csv"))
                .json()
                .required("completion_ns");

        assertThat(List.of(
                        command("simulate", job, plan),
                        command("simulate", job + " --fec rs-544", plan),
                        command("simulate", job + " --interconnect NDR", plan),
                        command("simulate", "--json", scenarioOn(plan, "{}")),
                        command("whatif", job + " --fail spine000", plan),
                        command("compare", job, plan),
                        command("compare", job + " --fec rs-544", plan)))
                .allSatisfy(
                        run -> assertThat(run.json().findValue("completion_ns")).isEqualTo(cabled));
        assertThat(command("simulate", job, fabric)
                        .json()
                        .required("completion_ns")
                        .asDouble())
                .isGreaterThan(1.1 * cabled.asDouble());
    }

    @ParameterizedTest
    @CsvSource({"cable-length, 100m", "fec, rs-272", "medium, active-optical"})
    void whatIsSaidOfAllLinksOutranksADesignsCables(String setting, String value) throws IOException {
        Path plan = Dumps.designed(folder.resolve("plan"), "--hosts 32 --radix 16 --speed NDR")
                .getParent();
        String job = "--workload allreduce --size 1KiB --json";
        JsonNode changed = command("simulate", job + " --" + setting + " " + value, plan)
                .json()
                .required("completion_ns");

        assertThat(changed)
                .isNotEqualTo(command("simulate", job, plan).json().required("completion_ns"))
                .isEqualTo(command("compare", job + " --" + setting + " " + value, plan)
                        .json()
                        .findValue("completion_ns"))
                .isEqualTo(command("simulate", "--json", scenarioOn(plan, "{" + setting + ": " + value + "}"))
                        .json()
                        .required("completion_ns"))
                .isEqualTo(command("simulate", "--json --" + setting + " " + value, scenarioOn(plan, "{}"))
                        .json()
                        .required("completion_ns"));
    }

    @Test
    void aDesignsRecordStandsForItsFolder() throws IOException {
        Path plan = Dumps.designed(folder.resolve("plan"), "--hosts 32 --radix 16 --speed NDR")
                .getParent();
        Path record = plan.resolve("design.json");
        String job = "--workload allreduce --size 1KiB --json";

        assertThat(command("simulate", job, plan).json().required("completion_ns"))
                .isEqualTo(command("simulate", job, record).json().required("completion_ns"))
                .isEqualTo(command("simulate", "--json", scenarioOn(record, "{}"))
                        .json()
                        .required("completion_ns"));
        assertThat(command("whatif", "--json", record).json())
                .isEqualTo(command("whatif", "--json", plan).json());
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "plan/design.json"})
    void aDesignThatHasLostItsFabricIsRefusedWithTheNameOfThatFile(String name) throws IOException {
        Path fabric = Dumps.designed(folder.resolve("plan"), "--hosts 4");
        Files.delete(fabric);
        Path design = folder.resolve(name);

        assertThat(List.of(
                        command("info", "--json", design),
                        command("simulate", "--workload shift", design),
                        command("simulate", "--json", scenarioOn(design, "{}")),
                        command("compare", "--workload shift", design)))
                .allSatisfy(run -> assertThat(run.refusal()).contains(fabric + ": no such file"));
    }

    @ParameterizedTest
    @CsvSource({"single-mode, 2m, single-mode", "passive-copper, 1m, passive-copper", "passive-copper, 30m, multimode"})
    void aDesignKeepsItsMediumAtAnotherLengthIfThatReaches(String designed, String length, String taken) {
        Path plan = Dumps.designed(folder.resolve("plan"), "--hosts 4 --speed NDR --medium " + designed)
                .getParent();

        assertThat(command("trace", "--cable-length " + length, plan, "node000", "node003")
                        .succeeded()
                        .out())
                .contains(" m " + taken);
    }

    @ParameterizedTest
    @CsvSource({"NDR, HDR, '', false", "HDR, NDR, '', true", "NDR, HDR, ' --interconnect NDR', true"})
    void aMediumMustReachAtTheSpeedOfItsLinkAndNotAtTheListedOne(
            String listed, String edited, String more, boolean isKept) throws IOException {
        Path fabric = Dumps.designed(folder.resolve("plan"), "--hosts 4 --medium active-copper --speed " + listed);
        Files.writeString(fabric, Files.readString(fabric).replace("4x" + listed, "4x" + edited));

        Run run = command("simulate", "--workload barrier --cable-length 5m" + more, fabric.getParent())
                .succeeded();

        assertThat(run.err()).doesNotContain("could not work");
        assertThat(run.out().contains("the cheapest that reaches")).isEqualTo(!isKept);
    }

    @Test
    void aDesignThatHasLostItsCablesSaysSoEvenIfAListDescribesSome() throws IOException {
        Path plan =
                Dumps.designed(folder.resolve("plan"), "--hosts 4 --speed NDR").getParent();
        Files.delete(plan.resolve("cables.csv"));

        assertThat(List.of(
                        command("simulate", "--workload shift", plan),
                        command("simulate", "--workload shift --cables", listOfOneCable(), plan),
                        command("simulate", "--json", scenarioOn(plan, "{}")),
                        command("simulate", "--json", scenarioOn(plan, "{cables: few.csv}")),
                        command("trace", "--json", plan, "node000", "node003"),
                        command("whatif", "--workload shift --fail switch000:1", plan),
                        command("compare", "--workload shift", plan)))
                .allSatisfy(run -> assertThat(run.err()).containsOnlyOnce("cables.csv is missing"));
    }

    @Test
    void aDesignEditedToAnotherSpeedGetsTheFecOfThatSpeedAndANote() throws IOException {
        Path fabric = Dumps.designed(folder.resolve("plan"), "--hosts 4 --speed NDR");
        Files.writeString(fabric, Files.readString(fabric).replace("4xNDR", "4xEDR"));
        String job = "--workload allreduce --size 1KiB --json";

        Run edited = command("simulate", job, fabric.getParent());

        assertThat(edited.err())
                .contains("took only length and medium for 4 links whose FEC it gives for another speed")
                .doesNotContain("could not work");
        assertThat(edited.json().required("completion_ns"))
                .isEqualTo(command("simulate", job + " --fec none", fabric.getParent())
                        .json()
                        .required("completion_ns"));
    }

    @ParameterizedTest
    @CsvSource({"cable-length, 100m", "fec, rs-272", "medium, active-optical"})
    void aSettingThatAListOfCablesOutranksEverywhereGetsAWarning(String setting, String value) throws IOException {
        Path plan = Dumps.designed(folder.resolve("plan"), "--hosts 32 --radix 16 --speed NDR")
                .getParent();
        String option = "--" + setting + " " + value;

        assertThat(command("simulate", option, scenarioOn(plan, "{cables: plan/cables.csv}"))
                        .err())
                .contains(setting + " changes none");
        assertThat(command("simulate", option + " --workload shift", plan).err())
                .doesNotContain("changes none");
    }

    @Test
    void aListOfSomeCablesLeavesTheOthersAsDesigned() throws IOException {
        Path plan =
                Dumps.designed(folder.resolve("plan"), "--hosts 4 --speed NDR").getParent();
        Path list = listOfOneCable();
        String job = "--workload allreduce --size 1KiB --json";
        JsonNode expected = command("simulate", job, plan, "--cable", "node003 length=30m")
                .json()
                .required("completion_ns");

        assertThat(List.of(
                        command("simulate", job, plan, "--cables", list),
                        command("simulate", "--json", scenarioOn(plan, "{cables: few.csv}")),
                        command("simulate", "--json", scenarioOn(plan, "{}"), "--cables", list),
                        command("compare", job, plan, "--cables", list)))
                .allSatisfy(run -> {
                    assertThat(run.json().findValue("completion_ns")).isEqualTo(expected);
                    assertThat(run.err()).contains("the design's cables apply to 3 links that it does not list");
                });
        assertThat(command("simulate", job + " --hosts 3", plan, "--cables", list)
                        .json()
                        .required("completion_ns"))
                .isEqualTo(command("simulate", job + " --hosts 3", plan).json().required("completion_ns"));
    }

    @ParameterizedTest
    @CsvSource({"length=1m, 1 m passive-copper", "length=30m, 30 m multimode"})
    void oneCableOfADesignKeepsItsMediumOnlyIfThatReaches(String change, String taken) {
        Path plan = Dumps.designed(folder.resolve("plan"), "--hosts 4 --speed NDR --medium passive-copper")
                .getParent();

        Run run = command("trace", "--cable", "node003 " + change, plan, "node000", "node003");

        assertThat(run.succeeded().out()).contains(taken);
        assertThat(run.err()).doesNotContain("could not work");
    }

    @ParameterizedTest
    @CsvSource({
        "--seed 1, cable-as-designed",
        "--medium single-mode, cable-as-designed",
        "--cable-length 100m, unlisted-cable",
        "--cable-length 100m --medium single-mode, unlisted-cable"
    })
    void aDesignsCablesAreSaidToApplyOnlyWhereSomethingOfThemIsLeft(String options, String code) throws IOException {
        Path plan = fourHostsOnCopper();

        assertThat(codes(command("simulate", "--workload shift --json " + options, plan, "--cables", listOfOneCable())))
                .containsExactly(code);
    }

    @Test
    void linksLeftAsDesignedAndLinksThatNothingDescribesHaveCodesOfTheirOwn() throws IOException {
        Path plan = fourHostsOnCopper();
        Path cables = plan.resolve("cables.csv");
        Files.write(cables, Files.readAllLines(cables).subList(0, 2));

        assertThat(codes(command("simulate", "--workload shift --json", plan, "--cables", listOfOneCable())))
                .containsExactly("cable-as-designed", "unlisted-cable");
    }

    @ParameterizedTest
    @CsvSource({
        "--cable=node000 length=1m, false",
        "--cable=node000 length=100cm medium=dac, false",
        "--cable-length=1m, false",
        "--medium=passive-copper, false",
        "--cable=node000 length=1.5m, true",
        "--cable-length=0.5m..1m, true",
        "--medium=active-copper, true"
    })
    void aDesignsFecIsChosenAnewOnlyIfItsCableReallyChanges(String option, boolean isChosenAnew) throws IOException {
        Run run = command("trace", "--size=1", fourHostsOnCopper(), "node000", "node001", option);

        assertThat(run.succeeded().out().contains("Hops 1, 2: rs-544 would add"))
                .isEqualTo(!isChosenAnew);
    }

    @Test
    void measurementsOutrankADesignsCables() throws IOException {
        Path plan = fourHostsOnCopper();
        Path measured = Files.writeString(folder.resolve("node003-mlx5_0.txt"), """
        Operational Info
        FEC                   : Standard_RS-FEC - (544,514)
        Cable Technology      : 850 nm VCSEL
        Transfer Distance [m] : 30
        """);
        String job = "--workload allreduce --size 1KiB --json";

        assertThat(command("simulate", job, plan, "--measured", measured).json().required("completion_ns"))
                .isNotEqualTo(command("simulate", job, plan).json().required("completion_ns"))
                .isEqualTo(command("simulate", job, plan, "--cable", "node003 length=30m fec=rs-544")
                        .json()
                        .required("completion_ns"));
    }

    @Test
    void aComparisonNamesTheCandidateThatHasNoneOfTheListedCables() throws IOException {
        Path small = Dumps.designed(folder.resolve("small"), "--hosts 2").getParent();

        assertThat(command("compare", "--hosts 2 --cables", listOfOneCable(), fourHostsOnCopper(), small)
                        .refusal())
                .contains(small + ": ", "the fabric has none of these cables");
    }

    /** Their FEC is not the usual one, so that it shows whether it was kept. */
    private Path fourHostsOnCopper() throws IOException {
        Path plan = Dumps.designed(folder.resolve("plan"), "--hosts 4 --speed NDR --medium passive-copper")
                .getParent();
        Path cables = plan.resolve("cables.csv");
        Files.writeString(cables, Files.readString(cables).replace("rs-544", "rs-272"));
        return plan;
    }

    private Path listOfOneCable() throws IOException {
        return Files.writeString(
                folder.resolve("few.csv"), "from_node,from_port,to_node,to_port,length\nnode003,1,,,30m\n");
    }

    private static List<String> codes(Run run) {
        return run.json().required("notices").findValuesAsString("code");
    }

    private Path scenarioOn(Path plan, String settings) throws IOException {
        return Files.writeString(
                folder.resolve("job.yaml"),
                "version: 1\nfabric: '%s'\nsettings: %s\nworkloads: [{workload: allreduce, size: 1KiB}]\n"
                        .formatted(plan, settings));
    }
}
