package org.ibtwin.twin.internal.job;

import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.workload.internal.Parallelism;

/**
 * Fits a training step to hosts with a link inside. One with fewer ports would split a tensor group, or take rails from
 * all, so it had better stay idle.
 */
record TrainingHosts(Ranks ranks, int tensor, int pipeline, int expert) {
    int copiesThatFit() {
        return Math.max(1, ranks.count() / pipeline / tensor / expert) * expert;
    }

    /** Returns how many copies of the model to run. If it can, each stage fills whole hosts. */
    int mostCopies() {
        int copies = copiesThatFit();
        IntSummaryStatistics sizes = ranks.hostSizes();
        if (!ranks.hasHostLink() || sizes.getMin() < sizes.getMax()) {
            return copies;
        }
        return IntStream.iterate(copies, fewer -> fewer > 0, fewer -> fewer - expert)
                .filter(fewer -> (long) fewer * tensor % sizes.getMin() == 0)
                .findFirst()
                .orElse(copies);
    }

    /** A job that takes as many copies as fit can do without half of the ranks, unless it is only data parallel. */
    Ranks forMostCopies() {
        long unit = (long) tensor * pipeline * expert;
        long fewest = unit * Math.max(1, ranks.count() / 2 / unit);
        return ranks.inEqualHosts(tensor).stream()
                .filter(equal -> unit > 1 && equal.count() >= fewest)
                .max(Comparator.comparingInt(equal -> new TrainingHosts(equal, tensor, pipeline, expert).mostCopies()))
                .orElse(ranks);
    }

    /** Returns the largest equal hosts that have enough ranks, or somewhat smaller ones that no stage cuts, or else all. */
    Ranks forSplit(Parallelism split) {
        Ranks usual = ranks.first(split.ranks());
        List<Ranks> enough = ranks.inEqualHosts(tensor).stream()
                .filter(equal -> equal.count() >= split.ranks())
                .toList();
        if (usual.needNoFabric() || enough.isEmpty()) {
            return ranks;
        }
        int largest = enough.getFirst().hostSizes().getMax();
        Ranks best = enough.stream()
                .filter(equal -> 2 * equal.hostSizes().getMax() > largest
                        && cutHosts(equal, split).isEmpty())
                .findFirst()
                .orElse(enough.getFirst());
        return best.first(split.ranks()).ports().equals(usual.ports()) ? ranks : best;
    }

    /** Warns of a stage that begins or ends within a host, and so has fewer ranks there than elsewhere. */
    static List<Notice> cutHosts(Ranks ranks, Parallelism split) {
        int size = split.ranksPerStage();
        return IntStream.range(0, split.pipeline())
                .filter(stage -> ranks.cutsHost(stage * size) || ranks.cutsHost((stage + 1) * size))
                .mapToObj(
                        stage -> ranks.between(stage * size, (stage + 1) * size).hostSizes())
                .filter(sizes -> sizes.getMin() < sizes.getMax())
                .min(Comparator.comparingInt(IntSummaryStatistics::getMin))
                .map(sizes -> new Notice(
                        "hosts-cut",
                        "the parallel sizes cut through a host, so hosts that work together have from " + sizes.getMin()
                                + " to " + sizes.getMax() + " ranks, and those with the fewest set the pace; let"
                                + " data-parallel x tensor-parallel fill whole hosts"))
                .stream()
                .toList();
    }
}
