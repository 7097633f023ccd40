package org.ibtwin.twin.internal.emulation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.ManagementPlane;
import org.ibtwin.sim.internal.PKeys;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.flow.Unmodelled;
import org.ibtwin.sim.internal.phy.PhysicalLayer;
import org.ibtwin.twin.Job;
import org.ibtwin.twin.JobPlan;
import org.ibtwin.twin.internal.Equipment;
import org.ibtwin.twin.internal.Reach;
import org.ibtwin.wire.internal.PortState;

/** All that an {@link Emulation} simulates: the subnet, its manager and its traffic. It is for one thread. */
public final class LiveTwin implements AutoCloseable {
    /** A manager of the user's does not say when it is done, so its silence must. */
    private static final Duration MANAGERS_REST = Duration.ofMillis(250);

    /** How long, by the wall clock, the tools may be kept waiting for one slice. */
    private static final Duration SLICE = Duration.ofMillis(1);

    /** After a stall of this process, time may leap only this far, or tools could not answer our manager in time. */
    private static final long LONGEST_LEAP_PS = 20_000_000_000L;

    private static final int PORTS_SHOWN = 3;

    private final Fabric fabric;
    private final SimulationSettings settings;
    private final NodeLookup lookup;
    private final Port host;
    private final Subnet subnet;
    private final ManagementPlane plane;
    private final ToolPorts toolPorts;
    private final Faults faults;
    private final PhysicalLayer physicalLayer;
    private final Signals signals;
    private final List<Notice> warnings;
    private final Traffic traffic;
    private final Optional<HostedManager> manager;

    LiveTwin(Fabric fabric, EmulationOptions options, ToolProcesses tools, Consumer<Notice> notices) {
        this.fabric = fabric;
        settings = options.settings();
        lookup = NodeLookup.of(fabric);
        host = options.host().map(name -> Places.named(lookup, name)).orElseGet(() -> Places.first(fabric));
        subnet = Subnet.unconfigured(fabric);
        plane = new ManagementPlane(subnet);
        toolPorts = new ToolPorts(plane, lookup, host, tools, notices);
        faults = new Faults(subnet, lookup);
        physicalLayer = subnet.physicalLayer(settings);
        signals = new Signals(physicalLayer, new Equipment(lookup));
        traffic = new Traffic(subnet, settings);
        manager = options.manager()
                .map(choice -> new HostedManager(plane, managerPort(choice), choice, settings.qos(), notices));
        warnings = settings.warnings(fabric);
        warnings.forEach(notices);
        manager.ifPresent(HostedManager::bringUp);
    }

    public Faults faults() {
        return faults;
    }

    public Signals signals() {
        if (settings.engine() == SimulationEngine.FLOW) {
            throw Unmodelled.refusal("the signals on links");
        }
        return signals;
    }

    public Traffic traffic() {
        return traffic;
    }

    public List<Long> portGuids(String hostList) {
        return lookup.hostPorts(hostList).stream().map(subnet::guid).toList();
    }

    public void changePartitions(UnaryOperator<PartitionEdits> change) {
        HostedManager ours = manager.filter(HostedManager::isInCharge)
                .orElseThrow(() -> new InputException("partitions are the master's business, and that is not ibtwin's"
                        + " manager; give them to OpenSM with -P FILE"));
        ours.setPartitions(change.apply(new PartitionEdits(ours.partitions())).partitions());
    }

    /** Tells whether the managers have caught up with all changes that they can see. */
    public boolean isSettled() {
        List<Port> origins =
                managers().stream().map(EmulationStatus.Manager::port).toList();
        return manager.map(HostedManager::isIdle).orElse(true)
                && toolPorts.haveManagersRestedFor(MANAGERS_REST)
                && new Reach(subnet, origins.isEmpty() ? List.of(host) : origins).isConfigured();
    }

    @Override
    public void close() {
        traffic.close();
    }

    /** Any thread may call this, since it reads only what never changes. */
    JobPlan plan(Job job) {
        return job.plan(fabric, Places.forJob(fabric, host, job), settings);
    }

    /** Returns what the user should know of the job. */
    List<Notice> submit(JobPlan plan) {
        traffic.submit(plan);
        List<Notice> notices = new ArrayList<>(plan.notices());
        notices.removeAll(warnings);
        List<Port> inactive = traffic.inactivePorts();
        if (!inactive.isEmpty()) {
            notices.add(new Notice(
                            "job-waits",
                            "the job starts when these ports are Active: " + Listing.of(inactive, PORTS_SHOWN))
                    .withItems(inactive));
        }
        List<Port> limited =
                plan.rankPorts().stream().filter(this::isLimitedMember).toList();
        if (limited.size() > 1) {
            notices.add(new Notice(
                            "limited-members",
                            "a job runs in each port's first partition, whose limited members cannot reach each other: "
                                    + Listing.of(limited, PORTS_SHOWN) + "; make them full members of 'default'")
                    .withItems(limited));
        }
        return notices;
    }

    private boolean isLimitedMember(Port port) {
        int key = subnet.trafficTables().pkeys(port).at(0);
        return !PKeys.match(key, key);
    }

    ToolPorts toolPorts() {
        return toolPorts;
    }

    long nowPs() {
        return plane.nowPs();
    }

    long nextEventPs() {
        return Math.min(nextInterruptionPs(), traffic.nextEventPs());
    }

    /** Moves towards a time, and stops short of it if there is much to do. */
    void advance(long duePs) {
        long startNanos = System.nanoTime();
        long untilPs = Math.min(duePs - LONGEST_LEAP_PS, nextEventPs()) + LONGEST_LEAP_PS;
        do {
            long reachedPs = traffic.advance(Math.min(untilPs, nextInterruptionPs()));
            physicalLayer.moveTo(reachedPs);
            plane.runUntil(reachedPs);
            physicalLayer.runDue();
        } while (nowPs() < untilPs && System.nanoTime() - startNanos < SLICE.toNanos());
    }

    void startWaitingJob() {
        traffic.startIfReady(
                nowPs(), manager.isPresent() || !toolPorts.managers().isEmpty());
    }

    EmulationStatus status(int tools, long droppedDatagrams) {
        return new EmulationStatus(
                nowPs(),
                host,
                managers(),
                isSettled(),
                fabric.links().size(),
                (int) fabric.links().stream().filter(this::isActive).count(),
                faults.pulledCables(),
                faults.failedSwitches(),
                manager.filter(HostedManager::isInCharge)
                        .map(HostedManager::partitions)
                        .orElse(List.of()),
                traffic.state(),
                tools,
                droppedDatagrams);
    }

    private long nextInterruptionPs() {
        return Math.min(plane.nextEventPs(), physicalLayer.nextEventPs());
    }

    private Port managerPort(EmulationOptions.Manager choice) {
        return choice.host().map(name -> Places.named(lookup, name)).orElseGet(() -> Places.beside(fabric, host));
    }

    private boolean isActive(Link link) {
        return subnet.state(link.a()) == PortState.ACTIVE && subnet.state(link.b()) == PortState.ACTIVE;
    }

    private List<EmulationStatus.Manager> managers() {
        return Stream.concat(manager.stream().map(HostedManager::describe), toolPorts.managers().stream())
                .toList();
    }
}
