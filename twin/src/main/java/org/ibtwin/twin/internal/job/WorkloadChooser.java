package org.ibtwin.twin.internal.job;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;

/** Turns a workload's name and parameters into traffic for a number of ranks. */
public final class WorkloadChooser {
    public static final String OPTION_IGNORED = "option-ignored";

    /** Written out, since annotations take only constants. */
    public static final String NAMES = "allreduce, allgather, reducescatter, broadcast, alltoall, barrier, training,"
            + " storage, permutation, shift, incast, uniform";

    static final long USUAL_BYTES = 1 << 20;

    private final Parameters parameters;
    private final Ranks ranks;
    private final SimulationSettings settings;

    public WorkloadChooser(Map<JobParameter, Object> parameters, Ranks ranks, SimulationSettings settings) {
        this.parameters = new Parameters(parameters);
        this.ranks = ranks;
        this.settings = settings;
    }

    /** Returns the name of a built-in workload in its one spelling, and that of a file as seen from a folder. */
    public static String resolve(String name, Path folder) {
        return builtIn(name).orElseGet(() -> file(name, folder));
    }

    /** Returns the one spelling of a built-in workload. */
    public static Optional<String> builtIn(String name) {
        return WorkloadKind.named(name).map(WorkloadKind::word);
    }

    /** Tells whether a size changes the workload of this {@linkplain #resolve resolved} name. */
    public static boolean takesSize(String name) {
        return WorkloadKind.named(name).filter(WorkloadKind::takesSize).isPresent();
    }

    private static String file(String name, Path folder) {
        if (name.isEmpty() || !Files.exists(folder.resolve(name))) {
            throw new InputException("'" + name
                    + "' is no workload and no file; give a GOAL trace, a connection matrix, or one of " + NAMES);
        }
        return folder.resolve(name).toString();
    }

    public Choice choose(String name) {
        Choice choice;
        try {
            choice = WorkloadKind.named(name).map(this::ofKind).orElseGet(() -> FileChooser.read(name, ranks));
        } catch (IllegalArgumentException badParameter) {
            throw new InputException(String.valueOf(badParameter.getMessage()), badParameter);
        }
        List<JobParameter> unused = parameters.unused();
        if (!unused.contains(JobParameter.ALGORITHM)) {
            requireSwitchesThatAdd();
        }
        return choice.noting(unused.stream()
                .map(key -> new Notice(OPTION_IGNORED, "this workload takes no " + key + ", so it is ignored"))
                .toList());
    }

    private void requireSwitchesThatAdd() {
        if (settings.linkLayer().isPresent()
                && new CollectiveChooser(parameters, ranks).algorithm() == AllReduceAlgorithm.IN_SWITCH) {
            throw new InputException("only InfiniBand's switches reduce; choose another algorithm than in-switch");
        }
    }

    private Choice ofKind(WorkloadKind kind) {
        PatternChooser patterns = new PatternChooser(parameters, ranks);
        CollectiveChooser collectives = new CollectiveChooser(parameters, ranks);
        return switch (kind) {
            case ALLREDUCE, ALLGATHER, REDUCESCATTER, BROADCAST, ALLTOALL ->
                collectives.choose(CollectiveChooser.kindOf(kind.word()).orElseThrow());
            case BARRIER -> collectives.barrier();
            case TRAINING -> new TrainingChooser(parameters, ranks).choose();
            case STORAGE -> new StorageChooser(parameters, ranks).choose();
            case PERMUTATION -> patterns.permutation();
            case SHIFT -> patterns.shift();
            case INCAST -> patterns.incast();
            case UNIFORM -> patterns.uniform(settings);
        };
    }
}
