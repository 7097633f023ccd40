package org.ibtwin.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ibtwin.sim.internal.Lab.MILLISECOND_PS;
import static org.ibtwin.sim.internal.Lab.SECOND_PS;
import static org.ibtwin.sim.internal.Raw.GET;
import static org.ibtwin.sim.internal.Raw.SET;
import static org.ibtwin.sim.internal.Raw.directed;
import static org.ibtwin.wire.internal.PortState.ACTIVE;
import static org.ibtwin.wire.internal.PortState.DOWN;
import static org.ibtwin.wire.internal.PortState.INIT;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.wire.internal.PortState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatesTest {
    private static final String KEY = "00000000000000aa";

    private final Lab lab = Lab.configured();

    private List<PortState> trunkStates() {
        return List.of(lab.subnet.state(lab.trunk.a()), lab.subnet.state(lab.trunk.b()));
    }

    @Test
    void aPortClimbsOneStateAtATime() {
        lab.ask(lab.portUpdate(2, 1).put(32, "01"));
        assertThat(trunkStates()).containsExactly(INIT, INIT);
        assertThat(lab.ask(Raw.toLid(1, 4, GET, 0x12, 0).put(1, "02")).data(7, 1))
                .as("LinkDowned")
                .isEqualTo("00");

        List<Integer> statuses = List.of("04", "03", "03", "04", "04", "03").stream()
                .map(state -> lab.ask(lab.portUpdate(2, 1).put(32, state)).status())
                .toList();

        assertThat(statuses).containsExactly(0x1C, 0, 0x1C, 0, 0x1C, 0x1C);
        assertThat(trunkStates()).containsExactly(ACTIVE, INIT);
    }

    @Test
    void aCutShowsInTheSwitchUntilItIsAcknowledged() {
        assertThat(lab.ask(directed(GET, 0x12, 0, 1)).data(11, 1)).isEqualTo("01");

        lab.subnet.cut(lab.trunk);
        lab.subnet.cut(lab.trunk);

        assertThat(lab.ask(directed(GET, 0x15, 2, 1)).data(32, 2)).isEqualTo("7122");
        assertThat(lab.ask(Raw.toLid(1, 4, GET, 0x12, 0).put(1, "02")).data(7, 1))
                .as("LinkDowned")
                .isEqualTo("01");
        assertThat(lab.ask(directed(SET, 0x12, 0, 1).put(11, "00")).data(11, 1)).isEqualTo("05");
        assertThat(lab.ask(directed(SET, 0x12, 0, 1).put(11, "04")).data(11, 1)).isEqualTo("01");
    }

    @Test
    void aLinkIsUpOnlyWhileNothingKeepsItDown() {
        lab.subnet.cut(lab.trunk);
        lab.subnet.fail(lab.right);
        lab.ask(lab.portUpdate(2, 1).put(33, "30"));

        lab.subnet.restore(lab.trunk);
        lab.subnet.restore(lab.right);
        assertThat(trunkStates()).containsExactly(DOWN, DOWN);

        lab.ask(lab.portUpdate(2, 1).put(33, "20"));
        assertThat(trunkStates()).containsExactly(INIT, INIT);
    }

    @Test
    void aFailedSwitchComesBackBlank() {
        lab.subnet.fail(lab.right);
        assertThat(lab.subnet.state(lab.b)).isEqualTo(DOWN);
        assertThat(lab.subnet.snapshot().fabric().links()).hasSize(1);

        lab.subnet.restore(lab.right);

        assertThat(lab.subnet.lid(lab.right.port(0))).isZero();
        assertThat(lab.subnet.state(lab.right.port(0))).isEqualTo(INIT);
        assertThat(lab.subnet.unicastTable(lab.right)).containsExactly(0xFF);
        assertThat(lab.subnet.lid(lab.b)).isEqualTo(4);
    }

    @Test
    void listenersHearOfWhatChanged() {
        Set<String> changed = new HashSet<>();
        lab.subnet.addListener(new Subnet.Listener() {
            @Override
            public void portChanged(Port port) {
                changed.add(port.toString());
            }

            @Override
            public void nodeChanged(Node node) {
                changed.add(node.toString());
            }
        });

        lab.subnet.cut(lab.trunk);
        lab.ask(directed(SET, 0x19, 0, 1));

        assertThat(changed).containsExactlyInAnyOrder("left:2", "right:3", "left");
    }

    @Test
    void aSubnetKeepsTheLidsOfItsFabricUnlessToldNotTo() {
        assertThat(Lab.unconfigured().subnet.lid(lab.b)).isEqualTo(4);
        assertThat(Subnet.withoutLids(lab.subnet.fabric()).lid(lab.b)).isZero();
    }

    @Test
    void aLinkTrapIsRepeatedUntilItIsRepressed() {
        lab.manage(1);
        lab.subnet.cut(lab.trunk);

        lab.plane.runUntil(3 * SECOND_PS);

        assertThat(lab.inbox).as("at 0, 1.07 and 2.15 s").hasSize(3);
        Raw trap = lab.inbox.getFirst();
        assertThat(trap.header(0, 4) + trap.header(16, 2)).isEqualTo("01010105" + "0002");
        assertThat(trap.data(0, 12)).isEqualTo("81" + "000002" + "0080" + "0001" + "0000" + "0001");
        assertThat(trap.lid()).isEqualTo(1);

        lab.client.send(trap.putHeader(3, "07").putHeader(10, "7777").datagram());
        assertThat(lab.plane.nextEventPs()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aFlappingLinkTrapsAtABoundedRateAndAnOldRepressionEndsNoNewTrap() {
        lab.manage(1);
        for (int i = 0; i < 1000; i++) {
            lab.subnet.cut(lab.trunk);
            lab.subnet.restore(lab.trunk);
            lab.plane.runUntil(i * MILLISECOND_PS / 100);
        }
        assertThat(lab.inbox).hasSize(10);

        lab.client.send(lab.inbox.getLast().putHeader(3, "07").datagram());
        assertThat(lab.plane.nextEventPs()).isEqualTo(10 * MILLISECOND_PS);
    }

    @Test
    void aNewManagerShowsInItsPortAndInATrap() {
        lab.manage(1, 2, 1);
        Attachment rival = lab.plane.attach(lab.b, true, _ -> {});
        lab.plane.runUntil(0);

        assertThat(lab.inbox)
                .singleElement()
                .extracting(trap -> trap.data(0, 20))
                .isEqualTo("84" + "000001" + "0090" + "0004" + "00000000" + "0004" + "0000" + "0240484a");

        rival.close();
        assertThat(lab.ask(directed(GET, 0x15, 0, 1, 2, 1)).data(20, 4)).isEqualTo("02404848");
    }

    @ParameterizedTest
    @CsvSource({"00, 00000000000000aa", "40, 0000000000000000", "80, lost", "c0, lost"})
    void theProtectionLevelDecidesWhatAGetWithoutTheKeyShows(String level, String shown) {
        Raw update = lab.portUpdate(0, 1).put(0, KEY).put(34, level);
        lab.ask(update);
        Raw get = directed(GET, 0x15, 0, 1);

        assertThat(lab.loses(get) ? "lost" : lab.ask(get).data(0, 8)).isEqualTo(shown);
        assertThat(lab.loses(update)).isTrue();
        assertThat(lab.ask(update.putHeader(24, KEY)).data(0, 8)).isEqualTo(KEY);
    }

    @Test
    void aViolationIsCountedAndTrapped() {
        lab.manage(1);
        lab.ask(lab.portUpdate(0, 1).put(0, KEY));

        assertThat(lab.loses(Raw.toLid(1, 1, SET, 0x19, 5).putHeader(24, "00000000000000bb")))
                .isTrue();
        lab.plane.runUntil(0);

        assertThat(lab.inbox)
                .singleElement()
                .extracting(trap -> trap.data(0, 32))
                .isEqualTo("82000002" + "0100" + "0001" + "00000000" + "0003" + "0000" + "0200" + "0019" + "00000005"
                        + "00000000000000bb");
        assertThat(lab.ask(directed(GET, 0x15, 0, 1)).data(44, 2)).isEqualTo("0001");
        assertThat(lab.plane.dropped(ManagementPlane.Drop.BAD_KEY)).isOne();
    }

    @Test
    void aLeaseRunsOutUnlessTheOwnerIsHeardFrom() {
        lab.ask(lab.portUpdate(0, 1).put(0, KEY).put(26, "0005").put(34, "80"));
        Raw stranger = directed(GET, 0x15, 0, 1);

        assertThat(lab.loses(stranger)).isTrue();
        lab.plane.runUntil(4 * SECOND_PS);
        lab.ask(directed(GET, 0x11, 0, 1).putHeader(24, KEY));
        lab.plane.runUntil(6 * SECOND_PS);
        assertThat(lab.loses(stranger)).isTrue();

        lab.plane.runUntil(11 * SECOND_PS);
        assertThat(lab.ask(stranger).data(0, 8)).isEqualTo(KEY);
    }
}
