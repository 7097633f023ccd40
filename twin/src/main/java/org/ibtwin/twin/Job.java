package org.ibtwin.twin;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.Simulation;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.workload.Workload;

/**
 * Traffic as a user asks for it, before it is known on how many ranks it runs. Immutable.
 *
 * {@snippet :
 * RoutedFabric fabric = RoutedFabric.of(FabricReader.read(path), RouteOptions.defaults());
 * JobResult result = Job.of("allreduce").withSizeBytes(16 << 20).run(fabric, SimulationSettings.defaults());
 * }
 */
public final class Job {
    public static final long DEFAULT_SEED = 1;

    private final String workload;
    private final Map<JobParameter, Number> parameters;

    private Job(String workload, Map<JobParameter, Number> parameters) {
        this.workload = workload;
        this.parameters = parameters;
    }

    /**
     * Names the workload: {@code permutation}, {@code shift}, {@code incast}, {@code uniform}, {@code alltoall},
     * {@code allreduce}, or the path of a connection matrix.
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
        return with(JobParameter.SIZE, bytes);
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

    public Job withSeed(long seed) {
        return with(JobParameter.SEED, seed);
    }

    /** Runs one rank on each of the fabric's {@link RoutedFabric#hostPorts()}. */
    public JobResult run(RoutedFabric fabric, SimulationSettings settings) {
        return run(fabric.routes(), fabric.hostPorts(), settings, _ -> {});
    }

    /** Runs ranks on these ports of the routes' fabric, and tells now and then what share of the work is done. */
    public JobResult run(Routes routes, List<Port> available, SimulationSettings settings, DoubleConsumer progress) {
        JobPlan plan = plan(routes.fabric(), available, settings);
        Workload traffic = plan.workload();
        return plan.resultOf(Simulation.run(
                routes,
                plan.rankPorts(),
                traffic,
                settings,
                (nowPs, deliveredBytes) -> progress.accept(traffic.shareDone(nowPs, deliveredBytes))));
    }

    /** Places ranks on these ports of a fabric, and runs nothing. */
    public JobPlan plan(Fabric fabric, List<Port> available, SimulationSettings settings) {
        if (available.size() < 2) {
            throw new InputException("a job needs two host ports, and has only " + Listing.of(available, 1));
        }
        WorkloadChooser.Choice choice = new WorkloadChooser(parameters, available, settings).choose(workload);
        List<Port> rankPorts = available.subList(0, choice.workload().ranks());
        List<Notice> notices = new ArrayList<>(choice.notices());
        int hosts = countHosts(fabric, rankPorts);
        String description = choice.description();
        if (hosts < rankPorts.size()) {
            if (choice.isRing()) {
                rankPorts = leafByLeaf(rankPorts);
                description += ", going leaf by leaf";
            }
            notices.add(new Notice(
                    "ranks-share-hosts",
                    "each adapter port is a rank, and ranks on one host talk through the fabric too,"
                            + " not over NVLink or shared memory"));
        }
        return new JobPlan(description, rankPorts, hosts, choice.workload(), notices);
    }

    private Job with(JobParameter key, Number value) {
        Map<JobParameter, Number> changed = new HashMap<>(parameters);
        changed.put(key, value);
        return new Job(workload, changed);
    }

    /** Host by host, a ring would change rail at every step and load the spines as no real collective library does. */
    private static List<Port> leafByLeaf(List<Port> ports) {
        Map<Node, List<Port>> byLeaf = new LinkedHashMap<>();
        ports.forEach(port -> byLeaf.computeIfAbsent(port.peer().node(), _ -> new ArrayList<>())
                .add(port));
        return byLeaf.values().stream().flatMap(List::stream).toList();
    }

    private static int countHosts(Fabric fabric, List<Port> ports) {
        boolean[] used = new boolean[fabric.nodes().size()];
        ports.forEach(port -> used[port.node().index()] = true);
        return (int) fabric.hosts().stream()
                .filter(host -> host.adapters().stream().anyMatch(adapter -> used[adapter.index()]))
                .count();
    }
}
