package org.ibtwin.app.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TaskTest {
    private final List<Throwable> bugs = new ArrayList<>();

    @Test
    void runningOutOfMemoryIsToldAndIsNoBug() {
        assertThat(errorOf(new IllegalStateException(new OutOfMemoryError()))).contains("out of memory", "-Xmx");
        assertThat(bugs).isEmpty();
    }

    @Test
    void aBugIsHandedOnAndItsDetailsAreNotTold() {
        RuntimeException bug = new IllegalStateException("details");

        assertThat(errorOf(bug)).contains("bug").doesNotContain("details");
        assertThat(bugs).containsExactly(bug);
    }

    private String errorOf(RuntimeException failure) {
        Task<String> task = new Task<>(
                _ -> {
                    throw failure;
                },
                bugs::add);
        task.start();

        assertThat(task.awaitRefusal()).isEmpty();
        assertThat(task.status().state()).isEqualTo(Task.State.FAILED);
        assertThat(task.isBusy()).isFalse();
        return task.status().error();
    }
}
