package org.ibtwin.fabric.internal;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibtwin.fabric.InputException;
import org.junit.jupiter.api.Test;

class HeapTest {
    private final long heapBytes = Runtime.getRuntime().maxMemory();

    @Test
    void workThatFitsIsLetThroughAndMoreIsRefusedWithAdvice() {
        assertThatCode(() -> Heap.require(heapBytes / 2, "half", "")).doesNotThrowAnyException();
        assertThatThrownBy(() -> Heap.require(heapBytes, "all", ", or do less"))
                .isInstanceOf(InputException.class)
                .hasMessageMatching("all needs at least \\d+ MiB of memory, .*-Xmx\\d+g, or do less");
    }
}
