package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.PartitionTables;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.Shape;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Failover;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobPlan;
import org.ibtwin.twin.JobResult;
import org.ibtwin.twin.internal.job.JobHosts;
import org.ibtwin.workload.Workload;

/** Places the activities of one run on their ports, one after the other, and refuses those that cannot work. */
public final class Planner {
    private static final int SHOWN = 3;

    private final Routes routes;
    private final Fabric fabric;
    private final SimulationSettings settings;
    private final List<Partition> partitions;
    private final Map<Port, Integer> subnets = new HashMap<>();
    private final Set<Port> taken = new HashSet<>();

    /** An activity that is ready to start, on the service levels below {@code lanes}. */
    public record Plan(Activity activity, Placed job, JobSetup setup, int lanes, List<Notice> notices) {}

    /** A job or streams, whichever it was. It serves one run. */
    public record Placed(
            List<Port> rankPorts,
            Workload workload,
            List<Notice> notices,
            Function<SimulationResult, JobResult> resultOf) {}

    public Planner(Scenario scenario) {
        this.routes = scenario.fabric().routes();
        this.partitions = scenario.management().options().partitions();
        this.fabric = routes.fabric();
        this.settings = scenario.settings();
        List<Shape.Part> parts = Shape.partsOf(fabric);
        for (int i = 0; i < parts.size(); i++) {
            for (Port port : parts.get(i).hostPorts()) {
                subnets.put(port, i);
            }
        }
    }

    /** Keeps the hosts that any of these name from the jobs that ask for a number, whichever comes first. */
    public Planner reserving(List<Activity> activities) {
        for (Activity activity : activities) {
            switch (activity.load()) {
                case Load.OfStreams load -> taken.addAll(load.rankPorts());
                case Load.OfJob load
                when load.job().namesHosts() -> taken.addAll(load.job().hostPorts(fabric, Set.of()));
                case Load.OfJob _ -> {}
            }
        }
        return this;
    }

    public Plan plan(Activity activity) {
        Transport transport = activity.transport();
        Rails rails = new Rails(fabric, transport.failover());
        Placed job = switch (activity.load()) {
            case Load.OfJob load -> place(load.job(), transport.pkey(), rails);
            case Load.OfStreams load -> place(load, rails);
        };
        taken.addAll(job.rankPorts());
        List<Notice> notices = new ArrayList<>(job.notices());
        JobSetup setup = setup(job, rails, transport);
        if (transport.failover().mode() != Failover.Mode.NONE) {
            notices.addAll(checkSecondWays(job.rankPorts(), rails, transport.failover()));
            PathPairs paths = new PathPairs(routes, setup.portsByRank());
            paths.check(activity.load(), settings.hostLink().isPresent()).ifPresent(notices::add);
            setup = setup.withSourceLids(paths);
        }
        return new Plan(activity, job, setup, lanes(activity), notices);
    }

    /** Jobs that ask for a number of hosts get different ones. One that names none runs on all. */
    private Placed place(Job job, OptionalInt pkey, Rails rails) {
        if (!job.sizeRangeBytes().isEmpty()) {
            throw new InputException(
                    "a scenario, or a run with faults or expectations, takes no range of sizes; give one size");
        }
        Set<Port> passedOver = job.choosesHosts() ? taken : Set.of();
        List<Port> ports = partitions.stream()
                .filter(partition -> pkey.equals(OptionalInt.of(partition.pkey())))
                .findFirst()
                .map(partition -> job.hostPorts(PartitionTables.of(fabric, partitions), partition, passedOver))
                .orElseGet(() -> job.hostPorts(fabric, passedOver));
        JobPlan plan = job.plan(fabric, rails.firsts(ports), settings);
        plan.rankPorts().forEach(port -> requireJoined(plan.rankPorts().getFirst(), port));
        return new Placed(plan.rankPorts(), plan.workload(), plan.notices(), plan::resultOf);
    }

    private Placed place(Load.OfStreams load, Rails rails) {
        List<Port> ports = load.rankPorts();
        if (rails.firsts(ports).size() < ports.size()) {
            throw new InputException(
                    "with failover, the two ports of a host stand in for each other; name only one of them in streams");
        }
        load.streams().streams().stream()
                .flatMap(stream -> stream.channels().stream())
                .forEach(channel -> requireJoined(ports.get(channel.source()), ports.get(channel.destination())));
        String description = Listing.count(load.streams().streams().size(), "stream") + " for "
                + formatPicoseconds(load.streams().durationPs());
        int hosts = (int)
                Arrays.stream(JobHosts.hostIndexes(fabric, ports)).distinct().count();
        return new Placed(
                ports,
                load.streams().newRun(ports.size()),
                settings.warnings(fabric),
                run -> new JobResult(
                        description, ports, hosts, run.completionPs(), Optional.empty(), List.of(), run, List.of()));
    }

    private JobSetup setup(Placed job, Rails rails, Transport transport) {
        List<List<Port>> ports =
                job.rankPorts().stream().map(rails::withPartner).toList();
        OptionalInt level = transport.serviceLevel();
        JobSetup setup = JobSetup.of(job.rankPorts(), job.workload())
                .withFailover(transport.failover(), ports)
                .withServiceLevels(level.isPresent() ? (_, _) -> level.getAsInt() : routes.serviceLevels())
                .withSendQueueDepth(transport.queueDepth().orElse(Integer.MAX_VALUE));
        return transport.pkey().isPresent()
                ? setup.withPartition(transport.pkey().getAsInt())
                : setup;
    }

    private int lanes(Activity activity) {
        Stream<OptionalInt> ofStreams = activity.load() instanceof Load.OfStreams load
                ? load.streams().streams().stream().map(stream -> stream.serviceLevel())
                : Stream.empty();
        OptionalInt highest = Stream.concat(Stream.of(activity.transport().serviceLevel()), ofStreams)
                .flatMapToInt(OptionalInt::stream)
                .max();
        if (highest.isPresent() && routes.virtualLanes() > 1) {
            throw new InputException("these routes avoid deadlock by the service level of each path, so no other can"
                    + " be set; route on one virtual lane, or give no service level");
        }
        return highest.orElse(0) + 1;
    }

    private void requireJoined(Port a, Port b) {
        if (!Objects.equals(subnets.get(a), subnets.get(b))) {
            throw new InputException("no cables lead from " + a + " to " + b + "; name ports of one subnet, as in"
                    + " node[01-16]:1, or give a failover, which makes the two ports of a host one rank");
        }
    }

    private static List<Notice> checkSecondWays(List<Port> ports, Rails rails, Failover failover) {
        List<Port> single =
                ports.stream().filter(port -> !rails.hasSecondWay(port)).toList();
        if (single.size() == ports.size()) {
            throw new InputException("there is no second path to fail over to; that takes a second cabled port on the "
                    + (failover.hasHeartbeat() ? "host" : "same adapter (active-standby can use another)")
                    + ", or a second LID from an LMC of 1");
        }
        return single.isEmpty()
                ? List.of()
                : List.of(new Notice(
                                "no-second-port", "no failover protects the only cable of " + Listing.of(single, SHOWN))
                        .withItems(single));
    }
}
