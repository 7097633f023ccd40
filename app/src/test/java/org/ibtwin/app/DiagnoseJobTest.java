package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Dumps.sweep;
import static org.ibtwin.app.Run.EXAMPLE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.formats.FabricReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What {@code diagnose --workload} says that a bad cable costs. */
class DiagnoseJobTest {
    @TempDir
    Path folder;

    @Test
    void aHostLinkAtAQuarterOfItsRateCostsAJobAndDisablingItStopsTheJob() throws IOException {
        Path slow = Dumps.exampleWithSlow("node01", folder);
        JsonNode job = Run.ibtwin("diagnose", slow, "--baseline", EXAMPLE, "--workload=shift", "--size=64MiB", "--json")
                .json()
                .at("/findings/0/job");
        assertThat(job.get("slowdown").asDouble()).isBetween(3.9, 4.1);
        assertThat(job.get("slowdown_if_disabled").isNull()).isTrue();
    }

    @Test
    void aJobThatFailsOnSoundCablesGetsItsNotesAndNoCosts() throws IOException {
        Run run = Run.ibtwin(
                "diagnose", Dumps.exampleWithSlow("node01", folder), "--workload=shift", "--sl2vl=15", "--json");

        assertThat(run.json().findValues("sound_ns")).isEmpty();
        assertThat(run.json().required("notices").findValuesAsString("code"))
                .contains("qos-level-dropped", "no-job-costs");
    }

    @Test
    void thePacketEngineRunsTheJobIfItIsAskedFor() throws IOException {
        Path slow = Dumps.exampleWithSlow("node01", folder);
        String job = "--workload=shift --engine=packet --congestion-control --json";

        JsonNode cost = Run.command("diagnose", job, slow).json().at("/findings/0/job");

        assertThat(cost.required("sound_ns"))
                .isEqualTo(Run.command("simulate", job, EXAMPLE).json().required("completion_ns"));
    }

    @Test
    void freshRoutesThatAreTheSameGainNothingUnderBitErrors() {
        Path guides = Run.ROOT.resolve("examples/guides");
        Run.ibtwin("route", EXAMPLE, "-o", folder.resolve("tables")).succeeded();

        JsonNode cost = Run.ibtwin(
                        "diagnose",
                        EXAMPLE,
                        guides.resolve("errors-1.txt"),
                        guides.resolve("errors-2.txt"),
                        "--tables",
                        folder.resolve("tables/opensm-lfts.dump"),
                        "--workload=uniform",
                        "--load=0.9",
                        "--size=64KiB",
                        "--json")
                .json()
                .at("/findings/0/job");

        assertThat(cost.required("rerouted_ns")).isEqualTo(cost.required("sound_ns"));
    }

    @Test
    void cablesPastThoseThatGetACostAreMendedToo() throws IOException {
        String twoOnEachLeaf =
                Files.readString(EXAMPLE).replaceAll("(?m)^(\\[[12]]\t\"H-.*|\\[1]\\(.*\"\\[[12]].*)4xHDR", "$11xHDR");

        JsonNode report = Run.piped(twoOnEachLeaf, "diagnose", "-", "--workload=allreduce", "--size=64MiB", "--json")
                .json();

        assertThat(report.required("findings")).hasSize(8);
        assertThat(report.findValues("slowdown"))
                .hasSize(5)
                .allSatisfy(slowdown -> assertThat(slowdown.asDouble()).isBetween(3.7, 4.0));
    }

    @Test
    void tablesThatGoRoundAMissingCableDoNotHideItsCost() throws IOException {
        Fabric whole = FabricReader.read(EXAMPLE).fabric();
        Path dump = Dumps.of(
                whole.without(List.of(NodeLookup.of(whole).port("leaf1:10").link())), folder);
        Path tables = folder.resolve("today.lfts");
        Run.ibtwin("route", dump, "-o", tables).succeeded();
        List<Object> job =
                List.of("diagnose", dump, "--baseline", EXAMPLE, "--workload=alltoall", "--size=64MiB", "--json");

        Run given = Run.ibtwin(
                Stream.concat(job.stream(), Stream.of("--tables", tables)).toArray());

        JsonNode fresh = Run.ibtwin(job.toArray()).json().findValue("job");
        JsonNode today = given.json().findValue("job");
        assertThat(today.required("slowdown").asDouble()).isEqualTo(1);
        assertThat(today.required("rerouted_ns")).isEqualTo(fresh.required("sound_ns"));
        assertThat(today.required("sound_ns").asDouble())
                .isGreaterThan(1.1 * fresh.required("sound_ns").asDouble());
        assertThat(Run.ibtwin(Stream.concat(job.stream(), Stream.of(tables)).toArray())
                        .json()
                        .findValue("job"))
                .as("with the tables among the files")
                .isEqualTo(today);
    }

    @Test
    void tablesThatCannotCarryAJobAreRepairedWithANote() throws IOException {
        Run.ibtwin("route", EXAMPLE, "-o", folder).succeeded();
        Path tables = folder.resolve("opensm-lfts.dump");
        List<String> lines = Files.readAllLines(tables);
        Files.write(tables, lines.subList(0, lines.size() / 3));
        Path errors = Files.writeString(folder.resolve("errors"), sweep(9, 60_000));

        Run run = Run.ibtwin(
                "diagnose", EXAMPLE, errors, "--tables", tables, "--workload=shift", "--size=32MB", "--json");

        assertThat(run.err()).containsOnlyOnce("some switches have no table").contains("after a repair");
        assertThat(run.json().findValue("sound_ns").asDouble()).isGreaterThan(32e6 * 8 / 200);
    }

    @Test
    void bitErrorsCostAJobThePacketsThatItSendsAgain() throws IOException {
        String early = "2026-01-05T02:00:00Z\n" + sweep(9, 1);
        Path errors = Files.writeString(folder.resolve("errors"), early + "2026-01-05T02:00:01Z\n" + sweep(9, 60_000));
        Run run = Run.ibtwin("diagnose", EXAMPLE, errors, "--workload=alltoall", "--size=4MiB");
        assertThat(run.out())
                .containsPattern(
                        "Job: .* with this fault .* disabled .*; at a bit error rate of 3e-7, this run sent [1-9]");
    }

    @Test
    void aSlowCableCostsNothingWhereTheSlotIsSlowerStill() throws IOException {
        Path slow = Dumps.exampleWithSlow("node01", folder);
        Path sysfs = Dumps.sysfsOfFirstHost(folder.resolve("sys"), 4);

        assertThat(Run.ibtwin("diagnose", slow, sysfs, "--workload=shift", "--json")
                        .json()
                        .findValue("slowdown")
                        .asDouble())
                .isBetween(1.0, 1.01);
    }

    /** 4xHDR carries 2e11 bits a second. */
    @Test
    void aRunThatMeetsNoErrorGivesNoCostButSaysHowOftenOneComes() throws IOException {
        String early = "2026-01-05T02:00:00Z\n" + sweep(9, 1);
        Path errors = Files.writeString(folder.resolve("errors"), early + "2026-01-05T02:01:40Z\n" + sweep(9, 51));
        JsonNode job = Run.ibtwin("diagnose", EXAMPLE, errors, "--workload=alltoall", "--size=64KiB", "--json")
                .json()
                .at("/findings/0/job");
        assertThat(job.has("slowdown")).isFalse();
        assertThat(job.get("remark").asString()).endsWith("about every 2 s");
    }
}
