package org.ibtwin.twin.internal.job;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The built-in workloads. */
enum WorkloadKind {
    ALLREDUCE(Size.TAKEN),
    ALLGATHER(Size.TAKEN),
    REDUCESCATTER(Size.TAKEN),
    BROADCAST(Size.TAKEN),
    ALLTOALL(Size.TAKEN),
    BARRIER(Size.IGNORED),
    TRAINING(Size.IGNORED),
    STORAGE(Size.TAKEN),
    PERMUTATION(Size.TAKEN),
    SHIFT(Size.TAKEN),
    INCAST(Size.TAKEN),
    UNIFORM(Size.TAKEN);

    private enum Size {
        TAKEN,
        IGNORED
    }

    private final Size size;

    WorkloadKind(Size size) {
        this.size = size;
    }

    /** nccl-tests writes all_reduce, and MPI's documents all-to-all. */
    static Optional<WorkloadKind> named(String name) {
        String plain = name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
        return Stream.of(values()).filter(kind -> kind.word().equals(plain)).findFirst();
    }

    String word() {
        return Words.wordFor(this);
    }

    boolean takesSize() {
        return size == Size.TAKEN;
    }
}
