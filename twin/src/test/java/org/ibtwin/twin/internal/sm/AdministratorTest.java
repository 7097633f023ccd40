package org.ibtwin.twin.internal.sm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.wire.internal.MadMethod.DELETE;
import static org.ibtwin.wire.internal.MadMethod.GET;
import static org.ibtwin.wire.internal.MadMethod.GET_TABLE;
import static org.ibtwin.wire.internal.MadMethod.SET;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ibtwin.fabric.Guids;
import org.ibtwin.formats.PartitionsReader;
import org.ibtwin.manager.internal.ManagerOptions;
import org.ibtwin.twin.internal.sm.Administered.Request;
import org.ibtwin.wire.internal.Field;
import org.ibtwin.wire.internal.Gid;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.MemberRecord;
import org.ibtwin.wire.internal.MulticastTable;
import org.ibtwin.wire.internal.PathRecord;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.SaHeader;
import org.ibtwin.wire.internal.SaLayout;
import org.ibtwin.wire.internal.SaRecords;
import org.ibtwin.wire.internal.Struct;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdministratorTest {
    private static final Gid BROADCAST = new Gid(0xff12_401b_ffff_0000L, 0xffff_ffffL);
    private static final Gid OTHER_GROUP = new Gid(0xff12_0000_0000_0000L, 7);
    private static final int GBPS_40 = 7;
    private static final int GBPS_56 = 12;
    private static final int GBPS_100 = 16;
    private static final int MORE = 0;
    private static final int LESS = 1;

    private Administered net = new Administered(ManagerOptions.defaults());

    @TempDir
    Path folder;

    @Test
    void aPathHasTheRateOfItsSlowestLink() {
        Struct near = path(1, 2).recordsFor(1).getFirst();
        Struct far = path(1, 4).recordsFor(1).getFirst();

        assertThat(near.get(PathRecord.RATE)).isEqualTo(GBPS_100);
        assertThat(values(far, PathRecord.RATE, PathRecord.MTU, PathRecord.P_KEY, PathRecord.REVERSIBLE))
                .containsExactly(GBPS_40, 5, 0xFFFF, 1);
        assertThat(values(far, PathRecord.SOURCE_LID, PathRecord.DESTINATION_LID))
                .containsExactly(net.lid(1), net.lid(4));
    }

    @Test
    void selectorsCompareRatesAndNotTheirCodes() {
        Request slower = path(1, 2).with(PathRecord.RATE_SELECTOR, LESS).with(PathRecord.RATE, GBPS_56);
        Request faster = path(1, 4).with(PathRecord.RATE_SELECTOR, MORE).with(PathRecord.RATE, GBPS_40);
        Request invalid = path(1, 4).with(PathRecord.MTU_SELECTOR, LESS).with(PathRecord.MTU, 9);

        assertThat(slower.recordsFor(1).getFirst().get(PathRecord.RATE))
                .as("50 Gb/s")
                .isEqualTo(20);
        assertThat(faster.statusFor(1)).isEqualTo(SaHeader.STATUS_NO_RECORDS);
        assertThat(invalid.statusFor(1)).isEqualTo(SaHeader.STATUS_INVALID_REQUEST);
    }

    @Test
    void withAnLmcEachPairOfLidsIsAPathAndTheFirstShareNoLid() {
        net = new Administered(ManagerOptions.defaults().withLmc(2));
        Request all = path(1, 4);
        all.mad.setMethod(GET_TABLE);

        List<Struct> paths = all.recordsFor(1);

        assertThat(paths).map(Struct::toString).hasSize(16).doesNotHaveDuplicates();
        assertThat(all.with(PathRecord.PATH_COUNT, 4).recordsFor(1))
                .flatMap(path -> values(path, PathRecord.SOURCE_LID, PathRecord.DESTINATION_LID))
                .hasSize(8)
                .doesNotHaveDuplicates();
    }

    @Test
    void partitionsDecideWhoHasAPathAndWhoIsSeen() throws IOException {
        partition("io=0x10, sl=3 : %s=full, %s;".formatted(guid(1), guid(4)));

        assertThat(values(path(4, 1).recordsFor(4).getFirst(), PathRecord.P_KEY, PathRecord.SERVICE_LEVEL))
                .containsExactly(0x10, 3);
        assertThat(path(1, 4).recordsFor(1).getFirst().get(PathRecord.P_KEY)).isEqualTo(0x8010);
        assertThat(path(1, 4).with(PathRecord.P_KEY, 0xFFFF).statusFor(1)).isEqualTo(SaHeader.STATUS_NO_RECORDS);
        assertThat(path(1, 2).statusFor(0)).isEqualTo(SaHeader.STATUS_NO_RECORDS);
        assertThat(net.request(GET_TABLE, SaRecords.NODE).recordsFor(4))
                .map(record -> record.get(SaRecords.LID))
                .containsExactlyInAnyOrder(net.lid(0), net.lid(1), net.lid(4));
    }

    @Test
    void tablesHoldAllOfTheSubnet() {
        assertThat(Stream.of(SaRecords.NODE, SaRecords.PORT, SaRecords.LINK, SaRecords.SWITCH, SaRecords.MANAGER))
                .map(layout -> net.request(GET_TABLE, layout).recordsFor(3).size())
                .containsExactly(8, 6 + 2 * 5, 2 * 7, 2, 1);
        assertThat(net.request(GET_TABLE, PathRecord.LAYOUT).recordsFor(3)).hasSize(8 * 8);
    }

    @Test
    void portsAreFoundByOneOfTheirCapabilities() {
        Request managers = net.request(GET_TABLE, SaRecords.PORT).with(SaRecords.PORT_CAPABILITIES, PortInfo.CAP_IS_SM);
        assertThat(managers.recordsFor(3)).isEmpty();

        managers.mad.whole().set(new Field(160, 1), true);

        assertThat(managers.recordsFor(3)).map(port -> port.get(SaRecords.LID)).containsExactly(net.lid(0));
    }

    @Test
    void whatCannotBeAnsweredGetsItsStatus() {
        Request oldVersion = net.request(GET, SaRecords.NODE);
        oldVersion.mad.whole().set(new Field(16, 8), 1);
        SaLayout serviceRecord = new SaLayout(0x31, 176, List.of());

        assertThat(net.request(GET, SaRecords.NODE).statusFor(1)).isEqualTo(SaHeader.STATUS_TOO_MANY_RECORDS);
        assertThat(net.request(GET, SaRecords.NODE).with(SaRecords.LID, 999).statusFor(1))
                .isEqualTo(SaHeader.STATUS_NO_RECORDS);
        assertThat(net.request(SET, SaRecords.NODE).statusFor(1)).isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE);
        assertThat(net.request(GET, serviceRecord).statusFor(1)).isEqualTo(MadStatus.UNSUPPORTED_ATTRIBUTE);
        assertThat(net.request(0x14, PathRecord.LAYOUT).statusFor(1)).isEqualTo(MadStatus.UNSUPPORTED_METHOD);
        assertThat(oldVersion.statusFor(1)).isEqualTo(MadStatus.BAD_VERSION);
        assertThat(net.request(GET, SaRecords.MANAGER).withKey(99).answersTo(1)).isEmpty();
    }

    @Test
    void theTreeOfTheBroadcastGroupFollowsItsMembers() {
        Struct joined = member(SET, BROADCAST, 1).recordsFor(1).getFirst();
        member(SET, BROADCAST, 2).recordsFor(2);
        member(SET, BROADCAST, 5).recordsFor(5);

        assertThat(values(joined, MemberRecord.GROUP_LID, MemberRecord.Q_KEY, MemberRecord.MTU))
                .containsExactly(0xC000, 0x0B1B, 4);
        assertThat(portMasks(0xC000)).containsExactly(0b11100, 0b11000);

        member(DELETE, BROADCAST, 2).recordsFor(2);
        assertThat(portMasks(0xC000)).containsExactly(0b10100, 0b11000);

        net.subnet.cut(net.host(5).link());
        net.settle();
        assertThat(net.request(GET_TABLE, MemberRecord.LAYOUT).withKey(1).recordsFor(0))
                .map(record -> Gid.read(record, MemberRecord.PORT_GID))
                .containsExactly(net.gid(1));
    }

    @Test
    void aGroupThatAHostFoundsGoesWithItsLastFullMember() {
        assertThat(member(SET, OTHER_GROUP, 1).statusFor(1)).isEqualTo(SaHeader.STATUS_INSUFFICIENT_COMPONENTS);
        Request founding = member(SET, OTHER_GROUP, 1)
                .with(MemberRecord.Q_KEY, 5)
                .with(MemberRecord.P_KEY, 0xFFFF)
                .with(MemberRecord.SERVICE_LEVEL, 0)
                .with(MemberRecord.FLOW_LABEL, 0)
                .with(MemberRecord.TRAFFIC_CLASS, 0);
        assertThat(founding.recordsFor(1).getFirst().get(MemberRecord.GROUP_LID))
                .isEqualTo(0xC001);
        Request toGroup = net.request(GET, PathRecord.LAYOUT).with(PathRecord.DESTINATION_GID, OTHER_GROUP);

        assertThat(toGroup.recordsFor(4).getFirst().get(PathRecord.DESTINATION_LID))
                .isEqualTo(0xC001);
        assertThat(member(SET, OTHER_GROUP, 4).with(MemberRecord.Q_KEY, 6).statusFor(4))
                .isEqualTo(SaHeader.STATUS_INVALID_REQUEST);
        member(SET, OTHER_GROUP, 4).with(MemberRecord.JOIN_STATE, 2).recordsFor(4);
        assertThat(member(DELETE, OTHER_GROUP, 1).statusFor(4)).isEqualTo(SaHeader.STATUS_DENIED);
        member(DELETE, OTHER_GROUP, 1).recordsFor(1);

        assertThat(toGroup.statusFor(4)).isEqualTo(SaHeader.STATUS_NO_RECORDS);
        assertThat(portMasks(0xC001)).containsExactly(0, 0);
    }

    @Test
    void onlyPortsOfItsPartitionThatAreFastEnoughJoinAGroup() throws IOException {
        partition("io=0x10, ipoib : %s;\nfast=0x20, ipoib, rate=17 : ALL=full;".formatted(guid(1)));
        Gid io = new Gid(0xff12_401b_8010_0000L, 0xffff_ffffL);
        Gid fast = new Gid(0xff12_401b_8020_0000L, 0xffff_ffffL);

        assertThat(member(SET, io, 1).statusFor(1)).isZero();
        assertThat(member(SET, io, 2).statusFor(2)).isEqualTo(SaHeader.STATUS_INVALID_REQUEST);
        assertThat(member(SET, fast, 1).statusFor(1)).isEqualTo(SaHeader.STATUS_INVALID_REQUEST);
    }

    @Test
    void eachRandomRequestGetsOneAnswer() {
        Random random = new Random(1);
        List<SaLayout> layouts = List.of(
                PathRecord.LAYOUT, MemberRecord.LAYOUT, SaRecords.PORT, SaRecords.LINK, SaRecords.UNICAST_TABLE);
        for (int round = 0; round < 3000; round++) {
            SaLayout layout = layouts.get(random.nextInt(layouts.size()));
            Request request = net.request(List.of(GET, GET_TABLE, SET, DELETE).get(random.nextInt(4)), layout);
            int odds = 2 + random.nextInt(8);
            for (Field component : layout.components()) {
                boolean given = (random.nextInt(odds) == 0) != (layout.equals(MemberRecord.LAYOUT) && odds > 5);
                if (given && component.bits() == 128) {
                    request.with(
                            component, List.of(net.gid(1), BROADCAST, Gid.ZERO).get(random.nextInt(3)));
                } else if (given && component.bits() <= 64) {
                    request.with(component, random.nextBoolean() ? random.nextInt(9) : -1);
                }
            }
            assertThat(request.answersTo(1)).as("round %d", round).hasSize(1);
        }
    }

    private Request path(int from, int to) {
        return net.request(GET, PathRecord.LAYOUT)
                .with(PathRecord.SOURCE_GID, net.gid(from))
                .with(PathRecord.DESTINATION_GID, net.gid(to));
    }

    private Request member(int method, Gid group, int host) {
        return net.request(method, MemberRecord.LAYOUT)
                .with(MemberRecord.GROUP_GID, group)
                .with(MemberRecord.PORT_GID, net.gid(host))
                .with(MemberRecord.JOIN_STATE, MemberRecord.FULL_MEMBER);
    }

    private List<Integer> portMasks(int lid) {
        return net.fabric.switches().stream()
                .map(node -> net.subnet.read(node.port(0), MulticastTable.ID, 0))
                .map(block -> block.get(MulticastTable.PORT_MASK.at(lid - MulticastTable.FIRST_LID)))
                .toList();
    }

    private void partition(String rules) throws IOException {
        Path file = Files.writeString(folder.resolve("partitions.conf"), rules + "\n");
        net = new Administered(ManagerOptions.defaults()
                .withPartitions(PartitionsReader.read(file).partitions()));
    }

    private String guid(int host) {
        return Guids.format(net.host(host).guid());
    }

    private static List<Integer> values(Struct record, Field... fields) {
        return Stream.of(fields).map(record::get).toList();
    }
}
