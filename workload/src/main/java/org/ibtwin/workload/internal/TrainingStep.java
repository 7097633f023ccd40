package org.ibtwin.workload.internal;

import static org.ibtwin.workload.internal.collective.AllReduceAlgorithm.RING;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;
import org.ibtwin.workload.internal.collective.Chunking;
import org.ibtwin.workload.internal.collective.Collectives;
import org.ibtwin.workload.internal.collective.Group;
import org.ibtwin.workload.internal.collective.Performer;
import org.ibtwin.workload.internal.collective.Span;
import org.ibtwin.workload.internal.collective.Step;

/**
 * One step of training. Micro-batches pass through the pipeline one forward, one backward. Each layer waits for its
 * tensor and expert collectives, while its gradients are summed behind the last backward pass.
 */
public final class TrainingStep implements Workload {
    /** Attention and the feed-forward block each take one share of a layer's time forward, and two backward. */
    private static final int SHARES_PER_LAYER = 6;

    // Each kind of traffic has a context of its own, so that all can be under way at once.
    private static final int TENSOR = 0;
    private static final int EXPERT = 1;
    private static final int DATA = 2;
    private static final int EXPERT_DATA = 3;
    private static final int ALL = 4;
    private static final int PIPELINE_CHANNEL = Group.channel(5, 0);
    private static final int GRADIENT_READY_CHANNEL = Group.channel(6, 0);

    /**
     * How the step is run.
     *
     * @param computePs how long a rank computes in one step, forward and backward over all micro-batches
     * @param algorithm for the gradients; tensor groups use rings
     */
    public record Schedule(int microBatches, long computePs, AllReduceAlgorithm algorithm, Chunking chunking) {}

    private final Model model;
    private final Parallelism split;
    private final Schedule schedule;
    private final IntUnaryOperator hostOfRank;
    private final int layersPerStage;
    private final long expertParametersPerLayer;
    private final long sharePs;
    private final IntFunction<Collectives> tensorGroups;
    private final IntFunction<Collectives> expertGroups;
    private final IntFunction<Collectives> dataGroups;
    private final IntFunction<Collectives> expertDataGroups;
    private final IntFunction<Collectives> everyone;

    public TrainingStep(Model model, Parallelism split, Schedule schedule, IntUnaryOperator hostOfRank) {
        this.model = model;
        this.split = split;
        this.schedule = schedule;
        this.hostOfRank = hostOfRank;
        this.layersPerStage = model.layers() / split.pipeline();
        this.expertParametersPerLayer =
                split.expert() == 1 ? 0 : model.parametersPerLayer() - model.attentionParametersPerLayer();
        requireSound();
        this.sharePs = schedule.computePs() / SHARES_PER_LAYER / layersPerStage / schedule.microBatches();
        this.tensorGroups = groups(TENSOR, 1, split.tensor());
        this.expertGroups = groups(EXPERT, split.tensor(), split.expert());
        this.dataGroups = groups(DATA, split.tensor(), split.data());
        this.expertDataGroups = groups(EXPERT_DATA, split.tensor() * split.expert(), split.data() / split.expert());
        this.everyone = groups(ALL, 1, split.ranks());
    }

    @Override
    public int ranks() {
        return split.ranks();
    }

    @Override
    public List<List<Integer>> reductionGroups() {
        return dataGroups.apply(0).reductionGroups(schedule.algorithm());
    }

    /** The barrier stands for the sum of the gradients' norm, which the optimiser waits for. */
    @Override
    public RankProgram start(Rank rank) {
        Step barrier = everyone.apply(rank.index()).barrier(rank);
        return Performer.start(rank, Step.sequence(Step.together(pipeline(rank), gradients(rank)), barrier));
    }

    /** Traffic takes time as well, so this runs ahead, and then waits just short of the end. */
    @Override
    public double shareDone(long nowPs, long deliveredBytes) {
        return Math.min(0.99, (double) nowPs / Math.max(1, computePs() + bubblePs()));
    }

    public long computePs() {
        return microBatchPs() * schedule.microBatches();
    }

    /** Returns how long each rank would wait for the pipeline to fill and drain, even if messages took no time. */
    public long bubblePs() {
        return microBatchPs() * (split.pipeline() - 1);
    }

    /** As {@link Collectives#uncutBytes}, for the largest of the sums of gradients. */
    public long uncutGradientBytes() {
        return Math.max(
                dataGroups.apply(0).uncutBytes(sharedGradientBytes(), schedule.algorithm()),
                expertDataGroups.apply(0).uncutBytes(expertGradientBytes(), schedule.algorithm()));
    }

    private long microBatchPs() {
        return sharePs * SHARES_PER_LAYER * layersPerStage;
    }

    private Step pipeline(Rank rank) {
        int stage = rank.index() / split.ranksPerStage();
        int warmUp = Math.min(split.pipeline() - 1 - stage, schedule.microBatches() - 1);
        Step backwardLayer = layer(rank, 2 * sharePs);
        Step forward = pass(rank, 1, layer(rank, sharePs));
        Step backward = pass(rank, -1, backwardLayer);
        Step gradientReady = Step.release(rank.index(), GRADIENT_READY_CHANNEL);
        return Step.sequence(
                Step.repeat(warmUp + 1, forward),
                Step.repeat(schedule.microBatches() - 1 - warmUp, Step.sequence(backward, forward)),
                Step.repeat(warmUp, backward),
                pass(rank, -1, Step.sequence(backwardLayer, gradientReady)));
    }

    /** One micro-batch through this stage. Each rank of a tensor group carries its share between the stages. */
    private Step pass(Rank rank, int direction, Step layer) {
        int from = rank.index() - direction * split.ranksPerStage();
        int to = rank.index() + direction * split.ranksPerStage();
        Span share = Span.of(model.activationBytes() / split.tensor());
        return Step.sequence(
                isRank(from) ? Step.receive(from, PIPELINE_CHANNEL, share) : Step.NOTHING,
                Step.repeat(layersPerStage, layer),
                isRank(to) ? Step.send(to, PIPELINE_CHANNEL, share) : Step.NOTHING);
    }

    private Step layer(Rank rank, long blockPs) {
        Step compute = new Step.Compute(blockPs);
        Step sum = tensorGroups.apply(rank.index()).allReduce(rank, model.activationBytes(), RING);
        long routedBytes = model.activationBytes() * model.expertsPerToken() / split.tensor();
        Step route = expertGroups.apply(rank.index()).allToAll(rank, routedBytes);
        return Step.sequence(compute, sum, route, compute, route, sum);
    }

    private Step gradients(Rank rank) {
        return Step.repeat(
                layersPerStage,
                Step.sequence(
                        Step.await(rank.index(), GRADIENT_READY_CHANNEL),
                        sumGradients(rank, dataGroups, sharedGradientBytes()),
                        sumGradients(rank, expertDataGroups, expertGradientBytes())));
    }

    private long sharedGradientBytes() {
        return (model.parametersPerLayer() - expertParametersPerLayer) * Model.BYTES_PER_VALUE / split.tensor();
    }

    private long expertGradientBytes() {
        return expertParametersPerLayer / split.expert() * Model.BYTES_PER_VALUE / split.tensor();
    }

    private Step sumGradients(Rank rank, IntFunction<Collectives> groups, long bytes) {
        return bytes == 0 ? Step.NOTHING : groups.apply(rank.index()).allReduce(rank, bytes, schedule.algorithm());
    }

    /** Deals all ranks into groups whose members are a stride apart, and returns the group of each. */
    private IntFunction<Collectives> groups(int context, int stride, int size) {
        Collectives[] byRank = new Collectives[ranks()];
        for (int rank = 0; rank < byRank.length; rank++) {
            int back = rank / stride % size * stride;
            IntStream members =
                    IntStream.iterate(rank, member -> member + stride).limit(size);
            byRank[rank] = back > 0
                    ? byRank[rank - back]
                    : new Collectives(new Group(members, hostOfRank, context), schedule.chunking());
        }
        return rank -> byRank[rank];
    }

    private boolean isRank(int index) {
        return index >= 0 && index < ranks();
    }

    private void requireSound() {
        if (model.layers() % split.pipeline() != 0) {
            throw new IllegalArgumentException(model.layers() + " layers do not divide among " + split.pipeline()
                    + " pipeline stages; give a number of layers that does");
        }
        if (split.expert() > 1 && expertParametersPerLayer <= 0) {
            throw new IllegalArgumentException("at a hidden size of " + model.hiddenSize()
                    + ", attention alone takes all of the model's parameters; count those of the experts too");
        }
        if (schedule.algorithm() == AllReduceAlgorithm.IN_SWITCH && (split.data() < ranks() || split.expert() > 1)) {
            throw new IllegalArgumentException(
                    "the switches can sum only over all ranks of a job; with tensor, pipeline"
                            + " or expert parallelism, give another algorithm");
        }
        if ((double) schedule.computePs() * split.pipeline() > Rank.MAX_TIME_PS / 2.0) {
            throw new IllegalArgumentException("this step would last for days; give a shorter compute time");
        }
    }
}
