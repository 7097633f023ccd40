package org.ibtwin.twin.internal.job;

import static org.ibtwin.fabric.internal.Listing.count;
import static org.ibtwin.fabric.internal.Quantities.formatNumber;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.Measure;
import org.ibtwin.workload.internal.Model;
import org.ibtwin.workload.internal.Parallelism;
import org.ibtwin.workload.internal.TrainingStep;
import org.ibtwin.workload.internal.collective.AllReduceAlgorithm;
import org.ibtwin.workload.internal.collective.Performer;

/** One training step. */
record TrainingChooser(Parameters parameters, Ranks ranks) {
    static final String GROUPS_SPLIT = "tensor-groups-split";

    private static final int PORTS_SHOWN = 3;
    private static final int USUAL_LAYERS = 32;
    private static final int USUAL_TOKENS = 4096;
    private static final int USUAL_EXPERTS_PER_TOKEN = 2;

    Choice choose() {
        Ranks whole = ranks.hasHostLink() ? equalHosts() : ranks;
        if (whole.count() == ranks.count()) {
            return onAllRanks();
        }
        Set<Port> skipped = new LinkedHashSet<>(ranks.ports());
        whole.ports().forEach(skipped::remove);
        String text =
                "hosts of unequal size would slow the whole step, so it leaves out " + Listing.of(skipped, PORTS_SHOWN);
        return new TrainingChooser(parameters, whole)
                .onAllRanks()
                .skipping(skipped)
                .noting(List.of(new Notice("ports-skipped", text).withItems(List.copyOf(skipped))));
    }

    private Ranks equalHosts() {
        return isDataParallelGiven() ? hosts().forSplit(parallelism()) : hosts().forMostCopies();
    }

    private boolean isDataParallelGiven() {
        return parameters.get(JobParameter.DATA_PARALLEL, Number.class).isPresent();
    }

    private TrainingHosts hosts() {
        return new TrainingHosts(
                ranks,
                parameters.count(JobParameter.TENSOR_PARALLEL, 1),
                parameters.count(JobParameter.PIPELINE_PARALLEL, 1),
                parameters.count(JobParameter.EXPERT_PARALLEL, 1));
    }

    private Choice onAllRanks() {
        Parallelism split = parallelism();
        Model model = model(split);
        Ranks busy = ranks.first(split.ranks());
        CollectiveChooser collectives = new CollectiveChooser(parameters, busy);
        TrainingStep.Schedule schedule = new TrainingStep.Schedule(
                parameters.count(JobParameter.MICRO_BATCHES, split.pipeline()),
                required(JobParameter.COMPUTE_TIME),
                collectives.algorithm(),
                collectives.chunking());
        TrainingStep step = new TrainingStep(model, split, schedule, ranks::island);
        return Choice.of(step, describe(model, split, schedule))
                .noting(idleRanks(split))
                .noting(expertsIgnored(split))
                .noting(unevenHosts(busy))
                .noting(TrainingHosts.cutHosts(ranks, split))
                .noting(splitTensorGroups(split))
                .noting(ringsOffRails(split, busy))
                .noting(collectives.limitsOfSwitches(schedule.algorithm()))
                .noting(collectives.stagedBlocks(schedule.algorithm(), step.uncutGradientBytes()))
                .onRails(split.data() == split.ranks()
                        && split.expert() == 1
                        && schedule.algorithm() != AllReduceAlgorithm.IN_SWITCH)
                .readBy((completionPs, programs) ->
                        programs.stream().allMatch(Performer::isDone) ? measures(step, completionPs) : List.of());
    }

    private Parallelism parallelism() {
        TrainingHosts hosts = hosts();
        int tensor = hosts.tensor();
        int pipeline = hosts.pipeline();
        int data = parameters.count(JobParameter.DATA_PARALLEL, hosts.mostCopies());
        long needed = (long) data * tensor * pipeline;
        if (needed < 2 || needed > ranks.count()) {
            String why =
                    isDataParallelGiven() || hosts.expert() == 1 ? "" : " (for expert-parallel " + hosts.expert() + ")";
            throw new InputException(
                    "data-parallel " + data + why + " x tensor-parallel " + tensor + " x pipeline-parallel " + pipeline
                            + " makes " + count(needed, "rank") + ", but these hosts can run 2 to " + ranks.count());
        }
        return new Parallelism(data, tensor, pipeline, hosts.expert());
    }

    private Model model(Parallelism split) {
        long size = required(JobParameter.MODEL_SIZE);
        int layers = parameters.count(JobParameter.LAYERS, USUAL_LAYERS);
        boolean hasExperts = split.expert() > 1;
        if (hasExperts && parameters.get(JobParameter.HIDDEN_SIZE, Long.class).isEmpty()) {
            throw new InputException("the size of a model with experts does not tell its hidden-size; give that too");
        }
        return new Model(
                size,
                layers,
                parameters.count(JobParameter.HIDDEN_SIZE, Model.usualHiddenSize(size, layers)),
                parameters.count(JobParameter.TOKENS, USUAL_TOKENS),
                hasExperts ? parameters.count(JobParameter.EXPERTS_PER_TOKEN, USUAL_EXPERTS_PER_TOKEN) : 1);
    }

    private long required(JobParameter parameter) {
        return parameters
                .get(parameter, Long.class)
                .orElseThrow(() -> new InputException(
                        "a training step needs a " + parameter + ", as in --model-size 1.3B --compute-time 40ms"));
    }

    private List<Notice> expertsIgnored(Parallelism split) {
        return split.expert() == 1
                        && parameters
                                .get(JobParameter.EXPERTS_PER_TOKEN, Number.class)
                                .isPresent()
                ? List.of(new Notice(
                        WorkloadChooser.OPTION_IGNORED,
                        "without an expert-parallel above 1 there are no experts, so experts-per-token is ignored"))
                : List.of();
    }

    /** Neither a host that the job ends in nor a port that stays idle makes them so. */
    private List<Notice> unevenHosts(Ranks busy) {
        return busy.unevenHosts().isEmpty()
                ? List.of()
                : ranks.onHostsOfFirst(busy.count()).unevenHosts();
    }

    private List<Notice> idleRanks(Parallelism split) {
        int idle = ranks.count() - split.ranks();
        int fitting = hosts().copiesThatFit();
        String why = isDataParallelGiven() || split.data() == fitting
                ? ""
                : "; data-parallel was set to " + split.data() + " so that stages fill whole hosts, though " + fitting
                        + " would fit";
        return idle == 0
                ? List.of()
                : List.of(new Notice(
                        "ports-idle",
                        "the parallel sizes make " + split.ranks() + " ranks, which leaves " + count(idle, "host port")
                                + " idle" + why));
    }

    /** Without a link inside the hosts, each rank is an island, and all groups use the fabric as a matter of course. */
    private List<Notice> splitTensorGroups(Parallelism split) {
        int groups = split.ranks() / split.tensor();
        long across = IntStream.range(0, groups)
                .map(group -> group * split.tensor())
                .filter(first -> IntStream.range(first, first + split.tensor())
                        .anyMatch(rank -> ranks.island(rank) != ranks.island(first)))
                .count();
        return across == 0 || !ranks.hasHostLink()
                ? List.of()
                : List.of(new Notice(
                        GROUPS_SPLIT,
                        "of " + count(groups, "tensor group") + ", " + across
                                + " lie on more than one host, and so use the fabric"));
    }

    /** The ranks of a data group lie a tensor group apart. */
    private static List<Notice> ringsOffRails(Parallelism split, Ranks busy) {
        boolean isOff = busy.lackHostLink()
                && split.data() > 1
                && (split.data() < split.ranks() || split.expert() > 1)
                && busy.changePlaceEvery(split.tensor());
        return isOff
                ? List.of(
                        new Notice(
                                "rings-off-rails",
                                "without --host-link, the rings of these data groups change rail at each hop, which can make the step several times too long"))
                : List.of();
    }

    private static String describe(Model model, Parallelism split, TrainingStep.Schedule schedule) {
        String experts = split.expert() == 1
                ? ""
                : ", expert " + split.expert() + " with " + model.expertsPerToken() + " for each token";
        return "training step of " + formatNumber(model.parameters() / 1e9) + "B parameters in "
                + count(model.layers(), "layer") + " of hidden size " + model.hiddenSize() + "; data " + split.data()
                + " (" + Words.wordFor(schedule.algorithm()) + "), tensor " + split.tensor() + ", pipeline "
                + split.pipeline() + experts + "; " + count(schedule.microBatches(), "micro-batch", "micro-batches")
                + " of " + count(model.tokens(), "token");
    }

    private static List<Measure> measures(TrainingStep step, long completionPs) {
        long exposedPs = completionPs - step.computePs() - step.bubblePs();
        return List.of(
                Measure.ofPs("step time", completionPs),
                Measure.ofPs("compute", step.computePs()),
                Measure.ofPs("pipeline bubble", step.bubblePs()),
                Measure.ofPs("exposed communication", exposedPs));
    }
}
