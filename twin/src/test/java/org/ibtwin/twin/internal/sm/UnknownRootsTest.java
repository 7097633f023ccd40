package org.ibtwin.twin.internal.sm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.ibtwin.fabric.Guids;
import org.ibtwin.fabric.Notice;
import org.junit.jupiter.api.Test;

class UnknownRootsTest {
    @Test
    void theItemsHoldEveryUnknownRootThoughTheMessageIsCutShort() {
        Notice notice =
                UnknownRoots.notice(List.of(1L, 2L, 3L, 4L, 5L, 6L), Set.of(1L)).orElseThrow();

        assertThat(notice.message()).endsWith("and 2 more");
        assertThat(notice.items()).hasSize(5).endsWith(Guids.format(6));
    }

    @Test
    void rootsThatAreAllSwitchesDrawNoNote() {
        assertThat(UnknownRoots.notice(List.of(1L), Set.of(1L, 2L))).isEmpty();
    }
}
