package org.ibtwin.twin.internal.job;

import static org.ibtwin.fabric.internal.Quantities.formatBytes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.ibtwin.fabric.LinkSpeed;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Chip;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;
import org.ibtwin.workload.internal.collective.Barrier;
import org.ibtwin.workload.internal.collective.Chunking;
import org.ibtwin.workload.internal.collective.CollectiveKind;
import org.ibtwin.workload.internal.collective.Collectives;
import org.ibtwin.workload.internal.collective.Group;
import org.ibtwin.workload.internal.collective.OneCollective;

/** One collective among all ranks. */
record CollectiveChooser(Parameters parameters, Ranks ranks) {
    /** From so much on all ranks together, the usual chunks of a tree or a chain keep the flow engine busy for seconds. */
    private static final long MANY_CHUNKS_BYTES = 512L << 30;

    private static final long NCCL_CHUNK_BYTES = 512 << 10;

    static Optional<CollectiveKind> kindOf(String name) {
        return Arrays.stream(CollectiveKind.values())
                .filter(kind -> Words.wordFor(kind).equals(name))
                .findFirst();
    }

    Choice choose(CollectiveKind kind) {
        long bytes = parameters.sizeBytes(WorkloadChooser.USUAL_BYTES);
        AllReduceAlgorithm algorithm = kind == CollectiveKind.ALLREDUCE ? algorithm() : AllReduceAlgorithm.RING;
        boolean takesChunks = kind != CollectiveKind.ALLTOALL && algorithm != AllReduceAlgorithm.HALVING_DOUBLING;
        boolean isChain = algorithm == AllReduceAlgorithm.TREE || kind == CollectiveKind.BROADCAST;
        Collectives all = new Collectives(group(), takesChunks ? chunking() : Chunking.USUAL);
        long uncutBytes = isChain || kind == CollectiveKind.ALLTOALL ? 0 : all.uncutBytes(bytes, algorithm);
        return Choice.of(new OneCollective(all, kind, algorithm, bytes), describe(kind, algorithm, bytes, all.group()))
                .noting(ranks.unevenHosts())
                .noting(limitsOfSwitches(algorithm))
                .noting(isChain ? manyChunks(bytes) : List.of())
                .noting(stagedBlocks(algorithm, uncutBytes))
                .onRails(kind != CollectiveKind.ALLTOALL && algorithm != AllReduceAlgorithm.IN_SWITCH);
    }

    Choice barrier() {
        return Choice.of(new Barrier(new Collectives(group(), Chunking.USUAL)), "dissemination barrier")
                .onRails(false);
    }

    AllReduceAlgorithm algorithm() {
        return parameters.get(JobParameter.ALGORITHM, AllReduceAlgorithm.class).orElse(AllReduceAlgorithm.RING);
    }

    Chunking chunking() {
        return parameters
                .get(JobParameter.CHUNK_SIZE, Long.class)
                .map(bytes -> new Chunking(OptionalLong.of(bytes)))
                .orElse(Chunking.USUAL);
    }

    /** Tells where a sum in the switches falls short of what the user will expect of it. */
    List<Notice> limitsOfSwitches(AllReduceAlgorithm algorithm) {
        if (algorithm != AllReduceAlgorithm.IN_SWITCH) {
            return List.of();
        }
        List<Notice> notices = new ArrayList<>();
        if (ranks.needNoFabric()) {
            notices.add(new Notice(
                    "in-switch-on-one-host",
                    "all ranks are on one host, so they use a ring on its link, and no switch"));
        } else if (ranks.haveCongestionControl()) {
            notices.add(new Notice(
                    "in-switch-ignores-cc", "a sum in the switches does not slow down for congestion control"));
        }
        ranks.ports().stream()
                .map(port -> port.peer().node())
                .filter(Node::isSwitch)
                .map(Chip.Switch::of)
                .filter(chip -> chip.topSpeed().compareTo(LinkSpeed.EDR) < 0)
                .findFirst()
                .ifPresent(chip -> notices.add(new Notice(
                        "in-switch-unsupported",
                        "SHARP came with EDR switches, so " + chip.name() + " cannot add; this runs as if it could")));
        return notices;
    }

    private List<Notice> manyChunks(long bytes) {
        return ranks.engine() == SimulationEngine.FLOW
                        && (double) bytes * ranks.count() >= MANY_CHUNKS_BYTES
                        && chunking().chunkBytes().isEmpty()
                ? List.of(new Notice(
                        "many-chunks",
                        "each chunk is a message, so this run's work grows with its size; a larger chunk-size is quicker, but"
                                + " a pipeline of few chunks takes longer to fill, and can hide what faults do"))
                : List.of();
    }

    List<Notice> stagedBlocks(AllReduceAlgorithm algorithm, long uncutBytes) {
        if (!ranks.stageCopies() || uncutBytes <= NCCL_CHUNK_BYTES) {
            return List.of();
        }
        String remedy = algorithm == AllReduceAlgorithm.HALVING_DOUBLING ? "a ring with a chunk-size" : "a chunk-size";
        return List.of(new Notice(
                "staged-blocks",
                "each block is copied, sent and copied in turn; " + remedy
                        + " of 512KiB overlaps these, as NCCL does"));
    }

    private Group group() {
        return Group.of(ranks.count(), ranks::island);
    }

    private String describe(CollectiveKind kind, AllReduceAlgorithm algorithm, long bytes, Group group) {
        int rails = group.rails();
        String size = formatBytes(bytes);
        String what = Words.wordFor(algorithm) + " " + Words.wordFor(kind) + " of " + size;
        String onRails = rails > 1 ? ", on " + rails + " rails" : "";
        if (kind == CollectiveKind.ALLTOALL) {
            return "all-to-all of " + size + " on each rank, in blocks of "
                    + formatBytes(Math.ceilDiv(bytes, ranks.count()));
        }
        if (kind == CollectiveKind.BROADCAST) {
            return what + " from " + ranks.ports().getFirst() + onRails;
        }
        long steps = (kind == CollectiveKind.ALLREDUCE ? 2L : 1L) * (ranks.count() - 1);
        return switch (algorithm) {
            case RING ->
                what + onRails + ", in " + Listing.count(steps, "step") + " of "
                        + formatBytes(Math.ceilDiv(bytes, (long) ranks.count() * rails));
            case TREE -> "double binary " + what + onRails;
            case HALVING_DOUBLING, IN_SWITCH -> what + onRails;
        };
    }
}
