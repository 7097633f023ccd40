package org.ibtwin.twin.internal.scenario;

import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Notice;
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
import org.ibtwin.twin.internal.job.LevelNotices;
import org.ibtwin.workload.Workload;

/** Places the activities of one run on their ports, one after the other, and refuses those that cannot work. */
public final class Planner {
    private static final int SHOWN = 3;

    private final Routes routes;
    private final Fabric fabric;
    private final SimulationSettings settings;
    private final Allotment allotment;
    private final Map<Port, Integer> subnets = new HashMap<>();

    /** An activity that is ready to start. */
    public record Plan(
            Activity activity, Placed job, JobSetup setup, List<Integer> serviceLevels, List<Notice> notices) {}

    /** A job or streams, whichever it was. It serves one run. */
    public record Placed(
            List<Port> rankPorts,
            Workload workload,
            List<Notice> notices,
            Function<SimulationResult, JobResult> resultOf) {}

    private Planner(Scenario scenario) {
        this.routes = scenario.fabric().routes();
        this.allotment = new Allotment(scenario);
        this.fabric = routes.fabric();
        this.settings = scenario.settings();
        List<Shape.Part> parts = Shape.partsOf(fabric);
        for (int i = 0; i < parts.size(); i++) {
            for (Port port : parts.get(i).hostPorts()) {
                subnets.put(port, i);
            }
        }
    }

    public static List<Plan> plansOf(Scenario scenario) {
        return plansOf(scenario, scenario.activities(), (_, step) -> step.run());
    }

    /**
     * Returns the plans in the order of the activities. They are made in the turns of the {@link Allotment}.
     *
     * @param blame runs a step for the activity of an index, and may say where in a file its error belongs
     */
    public static List<Plan> plansOf(
            Scenario scenario, List<Activity> activities, BiConsumer<Integer, Runnable> blame) {
        Planner planner = new Planner(scenario);
        int[] turns = new int[activities.size()];
        List<Integer> indexes = IntStream.range(0, activities.size()).boxed().toList();
        indexes.forEach(i -> blame.accept(i, () -> {
            planner.allotment.enrol(activities.get(i));
            turns[i] = planner.allotment.turnOf(activities.get(i));
        }));
        Plan[] plans = new Plan[activities.size()];
        indexes.stream()
                .sorted((a, b) -> Integer.compare(turns[a], turns[b]))
                .forEachOrdered(i -> blame.accept(i, () -> plans[i] = planner.plan(activities.get(i))));
        return List.of(plans);
    }

    private Plan plan(Activity activity) {
        Transport transport = activity.transport();
        List<Port> allotted =
                activity.load() instanceof Load.OfJob(Job wanted) ? allotment.portsFor(wanted, transport) : List.of();
        Rails rails = new Rails(fabric, transport.failover(), Set.copyOf(allotted));
        Placed job = switch (activity.load()) {
            case Load.OfJob load -> place(load.job(), rails.firsts(allotted));
            case Load.OfStreams load -> place(load, rails);
        };
        List<Notice> notices = new ArrayList<>(job.notices());
        allotment.occupy(activity, job.rankPorts()).ifPresent(notices::add);
        JobSetup setup = setup(job, rails, transport);
        if (transport.failover().mode() != Failover.Mode.NONE) {
            notices.addAll(checkSecondWays(job.rankPorts(), rails, transport.failover()));
            PathPairs paths = new PathPairs(routes, setup.portsByRank());
            paths.check(activity.load(), settings.hostLink().isPresent()).ifPresent(notices::add);
            setup = setup.withSourceLids(paths);
        }
        return new Plan(activity, job, setup, serviceLevels(activity), notices);
    }

    private Placed place(Job job, List<Port> ports) {
        if (!job.sizeRangeBytes().isEmpty()) {
            throw new InputException(
                    "a scenario, or a run with faults, expectations or a capture, takes no range of sizes; give one size");
        }
        JobPlan plan = job.plan(fabric, ports, settings);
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
        List<Host> hosts = JobHosts.hostsOf(fabric, ports);
        return new Placed(
                ports,
                load.streams().newRun(ports.size()),
                settings.warnings(fabric),
                run -> new JobResult(
                        description,
                        ports,
                        hosts.size(),
                        JobHosts.listOf(hosts),
                        run.completionPs(),
                        Optional.empty(),
                        List.of(),
                        run,
                        run.notices()));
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

    private List<Integer> serviceLevels(Activity activity) {
        OptionalInt usual = activity.transport().serviceLevel();
        List<OptionalInt> given = activity.load() instanceof Load.OfStreams load
                ? load.streams().streams().stream()
                        .map(stream -> stream.serviceLevel().isPresent() ? stream.serviceLevel() : usual)
                        .toList()
                : List.of(usual);
        if (routes.virtualLanes() == 1) {
            return given.stream().map(level -> level.orElse(0)).toList();
        }
        if (usual.isPresent() || given.stream().anyMatch(OptionalInt::isPresent)) {
            throw new InputException("these routes avoid deadlock by the service level of each path, so no other can"
                    + " be set; route on one virtual lane, or give no service level");
        }
        return LevelNotices.levelsOf(routes);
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
