package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.ibtwin.formats.Samples.codes;

import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.HostList;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.NodeBuilder;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.ibtwin.testkit.Sketch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlurmTopologyWriterTest {
    @Test
    void theSpinesOfATreeBecomeOneRoot() throws IOException {
        assertThat(switches(Fabrics.fatTree2(4, "4xEDR")))
                .containsExactly(
                        "SwitchName=leaf000 Nodes=node[00000-00001]",
                        "SwitchName=leaf001 Nodes=node[00002-00003]",
                        "SwitchName=leaf002 Nodes=node[00004-00005]",
                        "SwitchName=leaf003 Nodes=node[00006-00007]",
                        "SwitchName=spine000 Switches=leaf[000-003]");
    }

    @Test
    void podsStayApartThoughCablesAreMissing() throws IOException {
        List<String> lines = switches(Fabrics.damaged(Fabrics.fatTree3(8, "4xEDR"), 10, 1));
        assertThat(lines).hasSize(32 + 8 + 1);
        assertThat(members(lines.getLast())).hasSize(8);
    }

    @Test
    void separateFabricsGetARootEachAndNamesAreMadeValid() throws IOException {
        Sketch sketch = new Sketch("4xEDR");
        sketch.addSwitch("rack #1, top", 4, 2);
        NodeBuilder twin = sketch.addSwitch("rack[1] top", 4, 1);
        sketch.connect(twin, sketch.addSwitch("", 4, 1));
        assertThat(switches(sketch.build()))
                .containsExactly(
                        "SwitchName=sw-0x0200000000100200 Nodes=node00003",
                        "SwitchName=rack-1-top Nodes=node00002",
                        "SwitchName=sw-0x0200000000100200-up1 Switches=rack-1-top,sw-0x0200000000100200",
                        "SwitchName=rack-1-top-1 Nodes=node[00000-00001]");
    }

    @Test
    void namelessHostsAreReportedAndWithoutAnyOtherThereIsNoFile() throws IOException {
        String text = Samples.text("ibnetdiscover.txt").replace("beta mlx5_0", "MT4123 ConnectX6 Mellanox");
        assertThat(codes(SlurmTopologyWriter.write(Samples.read(text).fabric(), new StringWriter())))
                .contains("nameless-host");
        assertThatThrownBy(() -> switches(Samples.read(text.replaceAll("alpha|gamma", "localhost"))
                        .fabric()))
                .isInstanceOf(InputException.class);
    }

    @Test
    void anyConnectedFabricGivesOneTreeWithEachHostOnce() throws IOException {
        assertOneTree(Fabrics.torus(2, "4xEDR", 3, 3));
        for (long seed = 0; seed < 50; seed++) {
            assertOneTree(Fabrics.random(seed));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"selene-compute-hdr", "sat11-director-putty-hdr", "topograph-ndr-2025", "sx6036-qdr-fdr10"})
    void realFabricsGiveOneTreeWithEachHostOnce(String name) throws IOException {
        assertOneTree(
                FabricReader.read(Corpus.file("ibnetdiscover/" + name + ".txt")).fabric());
    }

    private static void assertOneTree(Fabric fabric) throws IOException {
        Set<String> defined = new HashSet<>();
        Set<String> roots = new HashSet<>();
        List<String> hosts = new ArrayList<>();
        for (String line : switches(fabric)) {
            assertThat(line).matches("SwitchName=[\\w-]{1,64} (Nodes|Switches)=\\S+");
            if (line.contains(" Nodes=")) {
                hosts.addAll(members(line));
            } else {
                assertThat(members(line)).allMatch(roots::remove);
            }
            String name = line.substring(line.indexOf('=') + 1, line.indexOf(' '));
            assertThat(defined.add(name) && roots.add(name)).isTrue();
        }
        assertThat(roots).hasSize(1);
        assertThat(hosts)
                .containsExactlyInAnyOrderElementsOf(fabric.hosts().stream()
                        .filter(Host::isNamed)
                        .map(Host::name)
                        .toList());
    }

    private static List<String> members(String line) {
        return HostList.expand(line.substring(line.lastIndexOf('=') + 1));
    }

    private static List<String> switches(Fabric fabric) throws IOException {
        StringWriter text = new StringWriter();
        SlurmTopologyWriter.write(fabric, text);
        return text.toString()
                .lines()
                .filter(line -> line.startsWith("SwitchName"))
                .toList();
    }
}
