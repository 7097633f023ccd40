package org.ibtwin.twin.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkloadKindTest {
    @Test
    void theHelpNamesEveryKind() {
        assertThat(Stream.of(WorkloadKind.values()).map(WorkloadKind::word))
                .containsExactly(WorkloadChooser.NAMES.split(", ", -1));
    }
}
