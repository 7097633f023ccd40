package org.ibtwin.twin.internal.emulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.OptionalInt;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Partition;
import org.ibtwin.manager.internal.ManagerOptions;
import org.junit.jupiter.api.Test;

class PartitionEditsTest {
    private static final OptionalInt ANY = OptionalInt.empty();

    private final PartitionEdits edits =
            new PartitionEdits(ManagerOptions.defaults().partitions()).create("storage", OptionalInt.of(2));

    @Test
    void newPartitionsGetTheLowestFreeKeys() {
        assertThat(edits.create("a", ANY).create("b", ANY).partitions())
                .extracting(Partition::pkey)
                .containsExactly(0x7fff, 2, 1, 3);
    }

    @Test
    void aKeyIsReadWithOrWithoutItsMembershipBit() {
        assertThat(List.of("16", "0x10", "0X8010"))
                .map(PartitionEdits::parsePkey)
                .containsOnly(OptionalInt.of(16));
        assertThat(List.of("", "010", "-1", "65536", "0x10000", "storage"))
                .map(PartitionEdits::parsePkey)
                .containsOnly(ANY);
    }

    @Test
    void changesThatWouldConfuseOrCutOffAPortAreRefused() {
        assertThatThrownBy(() -> edits.create("Storage", ANY)).hasMessageContaining("exists already");
        assertThatThrownBy(() -> edits.create("other", OptionalInt.of(2))).hasMessageContaining("exists already");
        assertThatThrownBy(() -> edits.create("0x20", ANY)).hasMessageContaining("--pkey");
        assertThatThrownBy(() -> edits.delete("storge")).hasMessageContaining("storage (0x0002)");
        assertThatThrownBy(() -> edits.delete("default")).hasMessageContaining("always exists");
        assertThatThrownBy(() -> edits.withMembers("0xffff", List.of(1L), Membership.NONE))
                .hasMessageContaining("limited member");
    }
}
