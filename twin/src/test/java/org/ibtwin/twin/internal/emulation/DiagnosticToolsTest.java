package org.ibtwin.twin.internal.emulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.twin.internal.emulation.Rig.field;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.TablesReader;
import org.ibtwin.routing.verify.Verification;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real tools against a subnet that our manager has brought up. */
class DiagnosticToolsTest {
    private final Fabric fabric = Fabrics.fatTree2(4, "4xEDR");
    private final NodeLookup lookup = NodeLookup.of(fabric);
    private final Port here = lookup.port("node00000");
    private final Port manager = lookup.port("node00001");
    private final Port far = lookup.port("node00007");
    private final Node leaf = lookup.node("leaf000");
    private final int leafLid = leaf.port(0).lid();

    @TempDir
    Path folder;

    private Rig rig;

    @BeforeEach
    void start() {
        rig = Rig.managed(fabric, 3, folder);
    }

    @AfterEach
    void close() {
        rig.close();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void ibstatShowsThePortThatSimHostNames() {
        assertThat(rig.run("ibstat"))
                .contains("State: Active", "Physical state: LinkUp", "Base lid: " + here.lid() + "\n")
                .contains("SM lid: " + manager.lid() + "\n", "Port GUID: " + Guids.format(here.guid()));
        assertThat(rig.run("SIM_HOST=node00007 ibstat")).contains("Base lid: " + far.lid() + "\n");
        assertThat(rig.run("SIM_HOST=leaf000 ibstat")).contains("Switch 'ibsim0'", "Base lid: " + leafLid + "\n");
    }

    @Test
    void anUnknownSimHostIsRefusedWithTheNearestNames() {
        assertThat(rig.attempt("SIM_HOST=node0000 ibstat").status()).isNotZero();
        assertThat(rig.notices)
                .extracting(Notice::message)
                .singleElement()
                .asString()
                .contains("node00000");
    }

    @Test
    void iblinkinfoAndIbswitchesListEverything() {
        assertThat(rig.run("iblinkinfo --line").lines())
                .hasSize(2 * fabric.links().size())
                .allMatch(line -> line.matches(".*4X +25.78125 Gbps +Active/ +LinkUp.*"));
        String switches = rig.run("ibswitches");
        assertThat(switches).hasLineCount(6);
        assertThat(fabric.switches())
                .allSatisfy(node -> assertThat(switches)
                        .contains("%s ports 4 \"%s\" base port 0 lid %d "
                                .formatted(
                                        Guids.format(node.guid()),
                                        node.name(),
                                        node.port(0).lid())));
    }

    @Test
    void smpqueryReachesANodeByLidGuidAndDirectedRoute() {
        for (String address : List.of("" + far.lid(), "-G " + Guids.format(far.guid()), "-D 0,1,3,4,2")) {
            assertThat(field(rig.run("smpquery nodeinfo " + address), "PortGuid"))
                    .isEqualTo(far.guid());
        }
        assertThat(rig.run("smpquery nodedesc " + far.lid())).contains("node00007 mlx5_0");
        assertThat(field(rig.run("smpquery portinfo " + far.lid() + " 1"), "SMLid"))
                .isEqualTo(manager.lid());
        assertThat(rig.attempt("smpquery nodeinfo 999").status()).isNotZero();
    }

    @Test
    void dumpFtsIbrouteAndIbtracertAgreeOnWorkingRoutes(@TempDir Path files) throws IOException {
        ForwardingTables tables = TablesReader.read(
                        Files.writeString(files.resolve("all"), rig.run("dump_fts")), fabric)
                .tables();
        assertThat(Verification.of(Routes.onOneLane(tables)).isSound()).isTrue();

        int uplink = tables.port(leaf.switchIndex(), far.lid());
        assertThat(rig.run("ibroute " + leafLid)).contains("0x%04x %03d ".formatted(far.lid(), uplink));
        assertThat(rig.run("ibtracert " + here.lid() + " " + far.lid()))
                .containsSubsequence(
                        "From ca",
                        "\"leaf000\"",
                        "[" + uplink + "] -> switch",
                        '"' + leaf.port(uplink).peer().node().name() + '"',
                        "\"leaf003\"",
                        "To ca",
                        "node00007");
    }

    @Test
    void sminfoFindsOurManager() {
        assertThat(rig.run("sminfo"))
                .contains("sm lid " + manager.lid() + " sm guid 0x" + Long.toHexString(manager.guid()))
                .contains("priority 3 state 3 SMINFO_MASTER");
    }

    @Test
    void saqueryGivesSingleRecordsAndATableIsSaidToBeCut() {
        assertThat(rig.run("saquery NR " + far.lid())).contains("node00007 mlx5_0", Guids.format(far.guid()));
        String path = rig.run("saquery PR --src-to-dst " + here.lid() + ":" + far.lid());
        assertThat(field(path, "slid")).isEqualTo(here.lid());
        assertThat(field(path, "dlid")).isEqualTo(far.lid());
        assertThat(rig.notices).isEmpty();

        assertThat(rig.run("saquery NR")).containsOnlyOnce("NodeRecord dump");
        assertThat(rig.notices).extracting(Notice::code).containsExactly("table-cut");
    }

    @Test
    void ibqueryerrorsBlamesOnlyTheCableThatWasPulledUntilPerfqueryResetsIt() {
        assertThat(rig.run("ibqueryerrors")).contains("14 nodes checked, 0 bad nodes found");
        for (boolean up : new boolean[] {false, true}) {
            rig.emulation.run(twin -> twin.faults().setLink("leaf000:3", up));
            rig.await(LiveTwin::isSettled);
            assertThat(rig.emulation.status().activeLinks()).isEqualTo(up ? 16 : 15);
        }
        assertThat(rig.attempt("ibqueryerrors").out())
                .contains("\"leaf000\"", "port 3: [LinkDownedCounter == 1]", "\"spine000\"", "2 bad nodes found");
        assertThat(field(rig.run("perfquery -r " + leafLid + " 3"), "LinkDownedCounter"))
                .isOne();
        assertThat(field(rig.run("perfquery " + leafLid + " 3"), "LinkDownedCounter"))
                .isZero();
        assertThat(rig.notices).isEmpty();
    }

    @Test
    void aFailedSwitchVanishesAndComesBackWithItsLid() {
        String before = rig.run("ibswitches");
        rig.emulation.run(twin -> twin.faults().setSwitch("spine000", false));
        rig.await(LiveTwin::isSettled);
        assertThat(rig.run("ibswitches")).hasLineCount(5).doesNotContain("spine000");
        for (Port port : fabric.hostPorts()) {
            assertThat(field(rig.run("smpquery portinfo " + port.lid() + " 1"), "Lid"))
                    .isEqualTo(port.lid());
        }
        rig.emulation.run(twin -> twin.faults().setSwitch("spine000", true));
        rig.await(LiveTwin::isSettled);
        assertThat(rig.run("ibswitches")).isEqualTo(before);
    }

    @Test
    void aNewPartitionReachesItsMembersTables() {
        rig.emulation.run(twin -> twin.changePartitions(partitions -> partitions
                .create("storage", PartitionEdits.parsePkey("0x10"))
                .withMembers("storage", twin.portGuids("node0000[6-7]"), Membership.FULL)
                .withMembers("0x8010", twin.portGuids("node00006"), Membership.LIMITED)));
        rig.await(LiveTwin::isSettled);
        assertThat(rig.run("smpquery pkeys " + far.lid())).contains("0xffff 0x8010");
        assertThat(rig.run("smpquery pkeys " + lookup.port("node00006").lid())).contains("0xffff 0x0010");
        assertThat(rig.run("smpquery pkeys " + here.lid())).contains("0xffff 0x0000");

        rig.emulation.run(twin -> twin.changePartitions(partitions -> partitions.delete("storage")));
        rig.await(LiveTwin::isSettled);
        assertThat(rig.run("smpquery pkeys " + far.lid())).contains("0xffff 0x0000");
    }

    @Test
    void pathQueriesWorkFromAPortWhoseGuidTheShimGetsWrong() {
        FabricBuilder star = Fabric.builder();
        NodeBuilder hub = star.addNode(NodeKind.SWITCH, 0x100, "hub", 3);
        for (int i = 1; i <= 3; i++) {
            // As on today's adapters, the port has the GUID of its node. The shim adds one.
            NodeBuilder host = star.addNode(NodeKind.ADAPTER, 0x200 + i, "host" + i + " mlx5_0", 1);
            star.connect(hub, i, host.portGuid(1, 0x200 + i), 1, LinkRate.parse("4xHDR"));
        }
        try (Rig modern = Rig.managed(star.build(), folder)) {
            assertThat(modern.run("SIM_HOST=host3 smpquery nodedesc -G 0x201")).contains("host1");
            assertThat(modern.run("SIM_HOST=host3 ibqueryerrors")).contains("4 nodes checked, 0 bad nodes");
        }
    }
}
