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
 *
 * @param split as it would be on all these ranks
 */
record TrainingHosts(Ranks ranks, Parallelism split) {
    /** Returns the largest equal hosts that have enough ranks for just this split, or else all. */
    Ranks forFixedSize() {
        int needed = split.ranks();
        if (ranks.startOnEqualHosts(needed, split.tensor())) {
            return ranks;
        }
        return ranks.inEqualHosts(split.tensor()).stream()
                .filter(equal -> equal.count() >= needed)
                .findFirst()
                .filter(equal ->
                        !equal.first(needed).ports().equals(ranks.first(needed).ports()))
                .orElse(ranks);
    }

    /** A job that takes as many ranks as fit can do without half of them, unless it is only data parallel. */
    Ranks forAnySize() {
        int unit = split.tensor() * split.pipeline() * split.expert();
        int fewest = unit * Math.max(1, ranks.count() / 2 / unit);
        return ranks.inEqualHosts(split.tensor()).stream()
                .max(Comparator.comparingInt(Ranks::count))
                .filter(equal -> unit > 1 && equal.count() >= fewest)
                .orElse(ranks);
    }

    /** Warns of a stage that begins or ends within a host, and so has fewer ranks there than elsewhere. */
    List<Notice> cutHosts() {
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
