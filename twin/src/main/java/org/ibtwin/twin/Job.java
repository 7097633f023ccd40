package org.ibtwin.twin;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.LoneJob;
import org.ibtwin.twin.internal.job.Choice;
import org.ibtwin.twin.internal.job.Choice.RankOrder;
import org.ibtwin.twin.internal.job.Grouping;
import org.ibtwin.twin.internal.job.JobHosts;
import org.ibtwin.twin.internal.job.JobParameter;
import org.ibtwin.twin.internal.job.LevelNotices;
import org.ibtwin.twin.internal.job.Opening;
import org.ibtwin.twin.internal.job.Placement;
import org.ibtwin.twin.internal.job.RailMap;
import org.ibtwin.twin.internal.job.Ranks;
import org.ibtwin.twin.internal.job.Sizes;
import org.ibtwin.twin.internal.job.WorkloadChooser;
import org.ibtwin.workload.Workload;

/**
 * Traffic as a user asks for it, before it is known on how many ranks it runs. Immutable.
 *
 * {@snippet :
 * RoutedFabric fabric = RoutedFabric.of(FabricReader.read(path), RoutedFabricOptions.defaults());
 * JobResult result = Job.of("allreduce").withSizeBytes(16 << 20).run(fabric, SimulationSettings.defaults());
 * }
 */
public final class Job {
    public static final long DEFAULT_SEED = 1;

    private final String workload;
    private final Map<JobParameter, Object> parameters;

    private Job(String workload, Map<JobParameter, Object> parameters) {
        this.workload = workload;
        this.parameters = parameters;
    }

    /**
     * Names the workload: a built-in one such as {@code allreduce}, {@code training} or {@code permutation}, or the path
     * of a GOAL trace or a connection matrix.
     */
    public static Job of(String workload) {
        return of(workload, Path.of(""));
    }

    /** As {@link #of(String)}, where a relative path starts from this folder. */
    public static Job of(String workload, Path folder) {
        return new Job(WorkloadChooser.resolve(workload, folder), Map.of());
    }

    /** Sets the size of a message or, for a collective, of each rank's whole buffer. */
    public Job withSizeBytes(long bytes) {
        return with(JobParameter.SIZE, Sizes.of(bytes));
    }

    /** Sets the share of its link that each rank asks for in uniform traffic. */
    public Job withLoad(double load) {
        return with(JobParameter.LOAD, load);
    }

    /** Sets for how long uniform traffic is posted. */
    public Job withDurationPs(long durationPs) {
        return with(JobParameter.DURATION, durationPs);
    }

    /** Sets how many ranks onward a shift sends. */
    public Job withDistance(int ranks) {
        return with(JobParameter.DISTANCE, ranks);
    }

    /** Draws its placement and its traffic. Bit errors and jitter go by {@link SimulationSettings#withSeed}. */
    public Job withSeed(long seed) {
        return with(JobParameter.SEED, seed);
    }

    /**
     * Sets any parameter by the name and in the words of its command-line option: {@code with("hosts", "gpu[01-16]")}.
     *
     * @throws InputException if there is no such parameter, or the text is no value for it
     */
    public Job with(String parameter, String text) {
        JobParameter key = JobParameter.named(parameter);
        return with(key, key.parse(text));
    }

    /** Returns the workload's name, or the path of its file. */
    public String workload() {
        return workload;
    }

    /** Returns the size, if one was set that is no range. */
    public OptionalLong sizeBytes() {
        return parameters.get(JobParameter.SIZE) instanceof Sizes sizes && !sizes.isRange()
                ? OptionalLong.of(sizes.firstBytes())
                : OptionalLong.empty();
    }

    /** Returns the sizes to run one by one if the size is a range, and otherwise none. */
    public List<Long> sizeRangeBytes() {
        return parameters.get(JobParameter.SIZE) instanceof Sizes sizes && sizes.isRange() ? sizes.steps() : List.of();
    }

    /** Tells whether the job says which hosts it wants, or in what order. */
    public boolean choosesHosts() {
        return parameters.containsKey(JobParameter.HOSTS) || parameters.containsKey(JobParameter.PLACEMENT);
    }

    /** Tells whether the job has a list of hosts, rather than a number of them or none. */
    public boolean namesHosts() {
        return hosts().isList();
    }

    /** Returns how many hosts the job asks for, if it gives a number. */
    public OptionalInt hostCount() {
        return hosts().number();
    }

    /**
     * Returns the ports of the hosts that the job gets, in rank order.
     *
     * @param taken the ports of other jobs, whose hosts it passes over if it asks for a number
     */
    public List<Port> hostPorts(Fabric fabric, Set<Port> taken) {
        return hosts().ports(fabric, taken);
    }

    /** As {@link #hostPorts(Fabric, Set)}. A job that lists no hosts gets only members of the partition. */
    public List<Port> hostPorts(PartitionTables tables, Partition partition, Set<Port> taken) {
        return hosts().portsIn(partition, tables, taken);
    }

    /** Returns the ports of all hosts that the job could get: those of its list if it has one, and else all. */
    public List<Port> hostPool(Fabric fabric) {
        return hosts().candidates(fabric);
    }

    /**
     * Runs one rank on each port of the hosts that the job chooses, or else on {@link RoutedFabric#hostPorts()}.
     *
     * @throws InputException if it chooses others than those
     */
    public JobResult run(RoutedFabric fabric, SimulationSettings settings) {
        return run(fabric, settings, _ -> {});
    }

    /** As {@link #run(RoutedFabric, SimulationSettings)}, and tells now and then what share of the work is done. */
    public JobResult run(RoutedFabric fabric, SimulationSettings settings, DoubleConsumer progress) {
        List<Port> ports = choosesHosts() ? hostPorts(fabric.fabric(), Set.of()) : fabric.hostPorts();
        requireAmong(Set.copyOf(fabric.hostPorts()), ports);
        return run(fabric.routes(), ports, settings, progress);
    }

    /** Runs ranks on these ports of the routes' fabric, which stand in place of any hosts that the job chooses. */
    public JobResult run(Routes routes, List<Port> available, SimulationSettings settings, DoubleConsumer progress) {
        JobPlan plan = plan(routes.fabric(), available, settings);
        Workload traffic = plan.workload();
        SimulationResult run = new LoneJob(routes, plan.rankPorts(), traffic, settings)
                .run((nowPs, deliveredBytes) -> progress.accept(traffic.shareDone(nowPs, deliveredBytes)));
        return plan.resultOf(run, LevelNotices.ofLoneJob(routes, settings, run));
    }

    /** Places ranks on these ports of a fabric, and runs nothing. */
    public JobPlan plan(Fabric fabric, List<Port> available, SimulationSettings settings) {
        if (available.size() < 2) {
            throw new InputException("a job needs two host ports, and has "
                    + (available.isEmpty() ? "none" : "only " + available.getFirst()));
        }
        Choice choice = choose(fabric, available, settings);
        List<Port> rankPorts = choice.rankPorts(available);
        Ranks ranks = new Ranks(fabric, rankPorts, settings);
        if (ranks.shareHostLinks() && choice.order().isOnRails()) {
            // Where hosts are trimmed to one size, those that are idle also tell which rails are the odd ones.
            List<Port> witnesses = choice.skipped().isEmpty() ? rankPorts : choice.usable(available);
            List<Port> linedUp = RailMap.linedUpAround(fabric, available, witnesses);
            if (!linedUp.equals(available)) {
                choice = choose(fabric, linedUp, settings);
                rankPorts = choice.rankPorts(linedUp);
            }
        }
        List<Host> hostOrder = JobHosts.hostsOf(fabric, rankPorts);
        List<Assumption> assumed = Grouping.assumed(fabric, rankPorts, ranks, choice.order());
        if (ranks.lackHostLink() && choice.order() != RankOrder.BETWEEN_HOSTS) {
            List<Port> onRails = choice.order() == RankOrder.RINGS_ON_RAILS
                    ? new RailMap(fabric, rankPorts).railByRail()
                    : rankPorts;
            if (!onRails.equals(rankPorts)) {
                rankPorts = onRails;
                choice = choice.describedAs(choice.description() + ", going rail by rail");
            }
            choice = choice.noting(List.of(new Notice(
                    "ranks-share-hosts",
                    "each adapter port is a rank, and ranks on one host talk through the fabric too;"
                            + " give --host-link if NVLink or the like joins them")));
        }
        Opening.requireMemory(choice.workload(), rankPorts, settings);
        return new JobPlan(
                choice.noting(hosts().notices(fabric, choice.usable(available), hostOrder.size()))
                        .noting(settings.warnings(fabric)),
                rankPorts,
                hostOrder,
                assumed,
                settings.adaptiveRouting().isPresent());
    }

    private static void requireAmong(Set<Port> routed, List<Port> chosen) {
        for (Port port : chosen) {
            if (!routed.contains(port)) {
                throw new InputException("the job chooses " + port
                        + ", which is not among the hosts that the fabric was routed for;"
                        + " narrow the job's own hosts instead, as in '4 of gpu[01-16]'");
            }
        }
    }

    private Choice choose(Fabric fabric, List<Port> available, SimulationSettings settings) {
        return new WorkloadChooser(parameters, new Ranks(fabric, available, settings), settings).choose(workload);
    }

    private JobHosts hosts() {
        return new JobHosts(
                (String) parameters.get(JobParameter.HOSTS),
                (Placement) parameters.getOrDefault(JobParameter.PLACEMENT, Placement.ORDERED),
                (Long) parameters.getOrDefault(JobParameter.SEED, DEFAULT_SEED));
    }

    private Job with(JobParameter key, Object value) {
        Map<JobParameter, Object> changed = new HashMap<>(parameters);
        changed.put(key, value);
        return new Job(workload, changed);
    }
}
