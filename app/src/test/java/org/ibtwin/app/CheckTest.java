package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.app.Run.EXAMPLE;
import static org.ibtwin.app.Run.ibtwin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CheckTest {
    @TempDir
    Path folder;

    @Test
    void withoutTablesItSaysThatRoutesWereNotChecked() {
        assertThat(ibtwin("check", EXAMPLE).succeeded().out()).contains("not checked", "--tables", "0 errors");
        assertThat(ibtwin("check", EXAMPLE, "--json")
                        .json()
                        .get("routes_checked")
                        .asBoolean())
                .isFalse();
    }

    @Test
    void showsTheForwardingIndexOfProductionTables() {
        Run run = ibtwin(
                "check",
                Corpus.file("ibnetdiscover-p/plafrim-voltaire-qdr.txt"),
                "--tables",
                Corpus.file("ibroute/plafrim-voltaire-qdr-all-switches"));

        assertThat(run.succeeded().out()).contains("2,646 host pairs on the busiest link", "none between hosts");
    }

    @Test
    void theTextGroupsLikeFindingsAndTheJsonLosesNone() {
        Path dump = Corpus.file("ibnetdiscover/sat11-director-putty-hdr.txt");
        Run text = ibtwin("check", dump);
        JsonNode findings = ibtwin("check", dump, "--json").json().get("findings");

        assertThat(text.status()).isEqualTo(1);
        assertThat(text.out().lines()).hasSizeLessThan(70);
        assertThat(findings.get(0).propertyNames()).contains("code", "severity", "where", "evidence", "advice");
        assertThat(findings.values())
                .filteredOn(finding -> finding.get("code").asString().equals("invalid-lid"))
                .hasSize(632);
    }

    @Test
    void anExportedCableListIsAPlan() throws IOException {
        List<String> rows = new ArrayList<>(ibtwin("export", EXAMPLE, "--as", "csv")
                .succeeded()
                .out()
                .lines()
                .toList());
        Path plan = Files.write(folder.resolve("plan.csv"), rows);
        JsonNode whole =
                ibtwin("check", EXAMPLE, "--plan", plan, "--json").succeeded().json();
        Files.write(plan, rows.subList(0, rows.size() - 1));

        assertThat(whole.get("cables_in_place").asInt()).isEqualTo(rows.size() - 1);
        assertThat(ibtwin("check", EXAMPLE, "--plan", plan).out()).contains("warning unplanned-link");
    }

    @Test
    void showsWhoCanReachWhomAndDecodesTheFlags() throws IOException {
        Path file = Files.writeString(
                folder.resolve("partitions.conf"), "compute=0x10,ipoib,mtu=5,rate=7,sl=3 : ALL_CAS=full;\n");

        assertThat(ibtwin("check", EXAMPLE, "--partitions", file).succeeded().out())
                .contains(
                        "MTU 4,096 bytes",
                        "rate 40 Gb/s",
                        "service level 3",
                        "reaches group 1 through compute (0x0010)");
        JsonNode hosts =
                ibtwin("check", EXAMPLE, "--partitions", file, "--json").json().at("/port_groups/0");
        assertThat(hosts.get("pkeys")).hasToString("[\"0x7fff\",\"0x8010\"]");
        assertThat(hosts.get("reaches")).hasToString("[1]");
    }

    @Test
    void aPlanOfAnotherFabricIsRefused() throws IOException {
        Path plan = Files.writeString(folder.resolve("plan.csv"), "Switch;Port;Host;Port\nalpha;1;beta;1\n");

        assertThat(ibtwin("check", EXAMPLE, "--plan", plan).refusal()).contains("plan.csv:2", "unknown", "nearest");
    }

    @Test
    void aDumpOfAnotherDesignWithTheSameNamesDrawsANote() throws IOException {
        Path fabric = Dumps.of(Fabrics.fatTree2(8, "4xEDR"), folder);
        Path other = Dumps.of(Fabrics.torus(2, "4xEDR", 4, 3), folder);

        assertThat(ibtwin("check", fabric, "--plan", other).err())
                .contains("make sure that the plan is for this fabric");
        assertThat(ibtwin("check", fabric, "--plan", fabric).succeeded().err()).isEmpty();
    }

    @Test
    void eachStepOfACreditLoopHasItsOwnLine() throws IOException {
        Path ring = Dumps.of(Fabrics.torus(1, "4xEDR", 5), folder);
        Path tables = folder.resolve("minhop");
        ibtwin("route", ring, "--engine", "minhop", "-o", tables);

        assertThat(ibtwin("check", ring, "--tables", tables).out().lines())
                .filteredOn(line -> line.matches(" +sw\\d+:\\d with packets from node.*"))
                .hasSize(5);
    }
}
