package org.ibtwin.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionMulticast;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.testkit.Corpus;
import org.ibtwin.testkit.Fabrics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsReaderTest {
    private final Fabric fabric = Fabrics.oneSwitch(4, "4xEDR");
    private final List<Port> hosts = fabric.hostPorts();

    @TempDir
    Path folder;

    @Test
    void withoutADefaultRuleOnlyTheManagerIsFull() throws IOException {
        PartitionTables tables = tables("a=0x10 : @1=full, @2;");

        assertThat(tables.pkeyTable(hosts.get(0))).containsExactly(0xFFFF);
        assertThat(tables.pkeyTable(hosts.get(1))).containsExactly(0x7FFF, 0x8010);
        assertThat(tables.pkeyTable(hosts.get(2))).containsExactly(0x7FFF, 0x0010);
        assertThat(tables.access(hosts.get(1), hosts.get(2)).explanation()).endsWith("through a (0x0010)");
        assertThat(tables.access(hosts.get(2), hosts.get(3)).isAllowed()).isFalse();
        assertThat(tables.access(hosts.get(2), hosts.get(3)).explanation()).contains("Default", "both are limited");
    }

    @Test
    void aFileWithoutRulesMakesEveryPortFull() throws IOException {
        assertThat(tables("# nothing yet\n").pkeyTable(hosts.get(3))).containsExactly(0xFFFF);
    }

    @Test
    void rulesMergeByTheLow15BitsAndTheLastMentionOfAPortCounts() throws IOException {
        PartitionTables tables = tables("""
                a = 0x8010, defmember=full : ALL_CAS  # the list goes on
                    @2=limi,
                ;
                b=16 : @3; Default : ALL_SWITCHES=both;
                """);

        assertThat(tables.partitions()).extracting(Partition::name).containsExactly("Default", "a");
        assertThat(tables.groups(hosts))
                .containsExactly(List.of(hosts.get(0)), List.of(hosts.get(1)), hosts.subList(2, 4));
        assertThat(tables.pkeyTable(hosts.get(1))).containsExactly(0x7FFF, 0x8010);
        assertThat(tables.pkeyTable(hosts.get(3))).containsExactly(0x7FFF, 0x0010);
        assertThat(tables.pkeyTable(hosts.get(3).peer())).containsExactly(0xFFFF);
    }

    @Test
    void omittedPkeysAreTheLowestThatAreFreeSoFar() throws IOException {
        assertThat(read("a=1:ALL; b:ALL; c:ALL; b:SELF; 0x20:ALL; d=010:ALL;").partitions())
                .extracting(Partition::pkey)
                .containsExactly(0x7FFF, 1, 2, 3, 0x20, 8);
    }

    @Test
    void indx0PutsTheKeyFirst() throws IOException {
        assertThat(tables("a=5,indx0:@1=full;").pkeyTable(hosts.get(1))).containsExactly(0x8005, 0x7FFF);
    }

    @Test
    void groupsInheritTheFlagsOfTheirRuleAndAreDecoded() throws IOException {
        PartitionsFile file = read("""
                a=0x10, ipoib, mtu=5, rate=16, sl=2:
                  mgid=ff12:601b::16
                  mgid=ff12::1,mtu=2,scope=5,Q_Key=0xdeadbeef
                  mgid=ff12:401b::7,rate=3
                  ALL=full;
                """);
        List<PartitionMulticast> groups = file.partitions().getLast().groups();

        assertThat(groups)
                .containsExactly(
                        new PartitionMulticast(
                                "ff12:401b:8010:0000:0000:0000:ffff:ffff", true, 5, 16, 2, 0xB1B, 0, 0, 1),
                        new PartitionMulticast(
                                "ff12:601b:8010:0000:0000:0000:0000:0016", false, 5, 16, 2, 0xB1B, 0, 0, 2),
                        new PartitionMulticast(
                                "ff15:0000:0000:0000:0000:0000:0000:0001", false, 2, 16, 2, 0xDEADBEEFL, 0, 0, 3));
        assertThat(groups.getFirst().mtuBytes()).hasValue(4096);
        assertThat(groups.getFirst().rateGbps()).hasValue(100);
        assertThat(file.notices()).extracting(Notice::code).containsExactly("ignored-group");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a=1:ALL=FULL;|unknown-membership",
                "a=1,ipob:ALL;|ignored-flag",
                "a=1,sl=16:ALL;|ignored-flag",
                "a=0x10001:ALL;|long-pkey",
                "a=1:ALL;b=0x8001:ALL;|merged-partitions",
                "a=1:ALL,mgid=ff12::1;|mgid-ends-rule",
                "a=1:\u00a0ALL;|no-break-spaces",
                "'a=1:ALL;\r\n'|windows-line-ends"
            })
    void tellsWhatOpenSmTakesOtherwiseThanItLooks(String text, String code) throws IOException {
        assertThat(read(text).notices()).extracting(Notice::code).containsExactly(code);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "b=2 ALL;|no rule starts",
                "b=2:ALL;;|no rule starts",
                "b=zz:ALL;|is no P_Key",
                "b=2:node01;|is no port",
                "b=2:0002c90300a1b2c3;|is no port",
                "b=2:0x1 0x2;|is no port",
                "b=2:mgid=fe80::1,sl=1;|no multicast GID"
            })
    void rejectsABadRuleWithItsLine(String rule, String problem) {
        assertThatThrownBy(() -> read("a=1:ALL;\n" + rule))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("partitions.conf:2: ", problem);
    }

    @Test
    void readsRealFiles() {
        PartitionsFile five = PartitionsReader.read(Corpus.file("partitions/five-pkeys.conf"));
        PartitionsFile spaced = PartitionsReader.read(Corpus.file("partitions/esos-default.conf"));

        assertThat(PartitionTables.of(fabric, five.partitions()).pkeyTable(hosts.getFirst()))
                .containsExactly(0xFFFF, 0x8001, 0x8002, 0x8003, 0x9000);
        assertThat(spaced.partitions().getFirst().groups()).hasSize(1);
        assertThat(five.notices()).isEmpty();
    }

    /** The manager runs on the first host. */
    private PartitionTables tables(String text) throws IOException {
        return PartitionTables.of(fabric, read(text).partitions(), hosts.getFirst());
    }

    /** {@code @N} stands for the port GUID of host N. */
    private PartitionsFile read(String template) throws IOException {
        String text = template;
        for (int i = 0; i < hosts.size(); i++) {
            text = text.replace("@" + i, Guids.format(hosts.get(i).guid()));
        }
        return PartitionsReader.read(Files.writeString(folder.resolve("partitions.conf"), text));
    }
}
