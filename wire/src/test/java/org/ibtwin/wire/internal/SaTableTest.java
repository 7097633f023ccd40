package org.ibtwin.wire.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SaTableTest {
    private static final List<SaLayout> LAYOUTS = List.of(
            SaRecords.NODE,
            SaRecords.PORT,
            SaRecords.SWITCH,
            SaRecords.UNICAST_TABLE,
            SaRecords.MANAGER,
            SaRecords.LINK,
            PathRecord.LAYOUT,
            MemberRecord.LAYOUT);

    @Test
    void recordsHaveTheSizesOfTheSpecification() {
        assertThat(LAYOUTS).map(SaLayout::bytes).containsExactly(112, 72, 24, 72, 32, 8, 64, 56);
    }

    @Test
    void theComponentsOfAPortRecordAreTheFieldsOfPortInfo() {
        Stream<Field> shifted = Stream.of(PortInfo.CAPABILITY_MASK, PortInfo.LMC, PortInfo.SPEED_EXT_ENABLED)
                .map(field -> new Field(field.bitOffset() + 32, field.bits()));

        assertThat(shifted.map(SaRecords.PORT.components()::indexOf)).containsExactly(7, 20, 57);
    }

    @Test
    void aTableIsOneLongMadThatAsksTheKernelForSegments() {
        Mad table = table(PathRecord.LAYOUT, 100);

        assertThat(table.length()).isEqualTo(56 + 100 * 64);
        assertThat(table.toBytes()[3]).isEqualTo((byte) 0x92);
        assertThat(table.toBytes()[26]).isEqualTo((byte) 1);
        assertThat(SaTable.records(table).getLast().get(SaRecords.LID)).isEqualTo(99);
    }

    @Test
    void theShimGetsOnlyWholeRecords() {
        assertThat(LAYOUTS)
                .map(layout ->
                        SaTable.records(SaTable.cutForShim(table(layout, 30))).size())
                .containsExactly(1, 2, 7, 2, 5, 21, 2, 3);
    }

    private static Mad table(SaLayout layout, int count) {
        List<Struct> records = IntStream.range(0, count)
                .mapToObj(index -> layout.newRecord().set(SaRecords.LID, index))
                .toList();
        Mad request = Mad.request(MadClass.ADMINISTRATION, MadMethod.GET_TABLE, layout.id(), 0);
        return SaTable.answer(request, MadStatus.OK, records);
    }
}
