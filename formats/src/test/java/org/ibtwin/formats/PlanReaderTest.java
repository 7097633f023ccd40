package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.CablePlan.Cable;
import org.ibtwin.fabric.CablePlan.End;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Notice;
import org.ibtwin.testkit.Corpus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanReaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "from_node,from_port,to_node,to_port\nleaf1,7,spine2,3\n",
                "\uFEFFHall 2 cabling;;;\r\n;;;\r\nSOURCE;SOURCE PORT;DESTINATION;DESTINATION PORT\r\n;;;\r\nleaf1 ;7,0;spine2;03",
                "sep=;\nNo;A-End Device;A-End Port;Rack;B-End Device;B-End Port;Length (m)\n1;leaf1;P7;r1;spine2;P3;3\n",
                "Switch\tPort\tSwitch\tPort\nleaf1\t7\tspine2\t3\n",
                "Spine port,Leaf port,Leaf,Spine,Note\n3,7,leaf1,spine2,\"long,\nblue\"\n",
                "From,,To,\nDevice,Port,Device,Port\n\"leaf1\", \"7\", \"spine2\", \"3\"\nDevice,Port,Device,Port\n",
                "From,To\nleaf1:7,spine2 port 3\n",
                "leaf1,7,spine2,3\n",
                "#Fields:StartDevice,StartPort,EndDevice,EndPort,LinkType\nleaf1,Port 7,spine2,Port 3,Data\n",
                "# hall 2\nMSB7700 leaf1 CFG: main=4x\n  P7 -4x-25G-> MSB7700 spine2 U1/P3\n"
            })
    void readsOneCableHoweverItIsWritten(String text) throws IOException {
        assertThat(cables(text)).containsExactly("leaf1:7 <-> spine2:3");
    }

    @Test
    void readsRatesAndGuidsAndDropsTheApostropheBeforeAFormula() throws IOException {
        Cable cable = read("""
                        from_node,from_port,to_node,to_port,rate,from_guid,to_guid
                        '=cmd,1,"a,b",2,4xNDR,0x0000000000000010,0x20
                        """).plan().cables().getFirst();

        assertThat(cable.from()).isEqualTo(new End("=cmd", "1", 0x10));
        assertThat(cable.to()).isEqualTo(new End("a,b", "2", 0x20));
        assertThat(cable.rate()).hasValue(LinkRate.parse("4xNDR"));
        assertThat(cable.line()).isEqualTo(2);
    }

    @Test
    void aLoneColumnGoesWithTheNodeBeforeIt() throws IOException {
        assertThat(cables("Host,HCA,Switch,Port\nn1,mlx5_2,leaf1,7\n")).containsExactly("n1 mlx5_2 <-> leaf1:7");
    }

    @Test
    void namesTheChipOfADirectorPortAsTheDumpDoes() throws IOException {
        assertThat(cables("#StartDevice,StartPort,EndDevice,EndPort\nD,Blade 03_Port 1/9,E,Blade 16_Port 2/20\n"))
                .containsExactly("D/L03:9 <-> E/L16/U2:20");
    }

    @Test
    void tellsOfRowsThatItSkips() throws IOException {
        PlanFile file = read("from,from port,to,to port\na,1,b,1\n,2,b,2\n");

        assertThat(file.plan().cables()).hasSize(1);
        assertThat(file.notices())
                .extracting(Notice::message)
                .singleElement()
                .asString()
                .contains("plan:3:");
    }

    @Test
    void anOpenQuoteDoesNotSwallowCables() {
        assertThatThrownBy(() -> read("from,from port,to,to port,note\na,1,b,1,\"19 inch\na,2,b,2,\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("plan:2:");
    }

    @Test
    void anUnknownHeadingGetsOneThatWorks() {
        assertThatThrownBy(() -> read("von,nach\nleaf1,spine7\n"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("from_node,from_port,to_node,to_port");
    }

    @Test
    void aRowThatIsStruckOutIsNoCableButANumberedOneIs() throws IOException {
        PlanFile file = read("""
                cable,from_node,from_port,to_node,to_port
                #1,leaf1,1,spine1,1
                #old,leaf1,2,spine1,2
                """);

        assertThat(file.plan().cables()).hasSize(1);
        assertThat(file.notices()).singleElement().asString().contains("start with #", "line 3");
    }

    @Test
    void readsRealPlansAndDumps() {
        assertThat(PlanReader.read(Corpus.file("cabling-plan/sat11-switch-to-switch.ndt"))
                        .plan()
                        .cables())
                .hasSize(6390);
        assertThat(PlanReader.read(Corpus.file("ibdm-topo/fat-tree-missing-link.topo"))
                        .plan()
                        .cables())
                .hasSize(29);
        assertThat(PlanReader.read(Corpus.file("ibnetdiscover/sx6036-qdr-fdr10.txt"))
                        .plan()
                        .cables())
                .hasSize(192);
    }

    private List<String> cables(String text) throws IOException {
        return read(text).plan().cables().stream().map(Cable::toString).toList();
    }

    private PlanFile read(String text) throws IOException {
        return PlanReader.read(Files.writeString(folder.resolve("plan"), text));
    }
}
