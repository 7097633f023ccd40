package org.ibtwin.manager.internal;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Membership;
import org.ibtwin.fabric.Partition;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.RoutingEngine;
import org.jspecify.annotations.Nullable;

/** How a {@link SubnetManager} behaves. Immutable. A value out of range is refused with an {@link InputException}. */
public final class ManagerOptions {
    /** SMPs have no flow control, and ibsim deadlocks when many are outstanding. */
    public static final int MAX_WINDOW = 64;

    public static final int MAX_RETRIES = 7;

    static final List<Partition> OPEN_PARTITIONS = List.of(new Partition(
            "Default",
            Partition.DEFAULT_PKEY,
            0,
            List.of(new Partition.Member(Partition.Selector.ALL, 0, Membership.FULL, false, 0)),
            List.of(),
            0));

    private static final int MAX_POLLS = 1000;
    private static final Duration SHORTEST_TIME = Duration.ofNanos(1000);
    private static final Duration LONGEST_TIME = Duration.ofDays(1);

    // Only a fresh copy is ever written to.
    private int priority = 0;
    private long smKey = 1;
    private MKey mKey = MKey.NONE;
    private long subnetPrefix = 0xFE80_0000_0000_0000L;
    private int lmc = 0;
    private Map<Long, Integer> savedLids = Map.of();
    private RoutingEngine engine = RoutingEngine.AUTO;
    private Set<Long> rootGuids = Set.of();
    private int routingLanes = 1;
    private int maxLanes = Routes.MAX_VIRTUAL_LANES;
    private List<Partition> partitions = OPEN_PARTITIONS;
    private Lifetimes lifetimes = Lifetimes.DEFAULT;
    private int window = 16;
    private Duration timeout = Duration.ofMillis(200);
    private int retries = 3;
    private Duration sweepInterval = Duration.ofSeconds(10);
    private Duration pollInterval = Duration.ofSeconds(10);
    private int pollRetries = 4;
    private boolean dryRun = false;
    private boolean singleRun = false;
    private boolean reroute = false;
    private @Nullable Qos qos;
    private @Nullable Routes adoptedRoutes;

    private ManagerOptions() {}

    /** Returns OpenSM's defaults, except for the routing engine and a wider window. */
    public static ManagerOptions defaults() {
        return new ManagerOptions();
    }

    /** Sets the rank in an election, 0 to 15. The higher wins, and then the lower port GUID. */
    public ManagerOptions withPriority(int priority) {
        requireRange("the priority", priority, 0, 15);
        return with(copy -> copy.priority = priority);
    }

    /** Sets the key by which managers trust each other. The default, 1, is OpenSM's. */
    public ManagerOptions withSmKey(long smKey) {
        return with(copy -> copy.smKey = smKey);
    }

    /** Sets the key that ports are to demand of whoever manages them. */
    public ManagerOptions withMKey(MKey mKey) {
        return with(copy -> copy.mKey = mKey);
    }

    public ManagerOptions withSubnetPrefix(long subnetPrefix) {
        return with(copy -> copy.subnetPrefix = subnetPrefix);
    }

    /** Gives 2^lmc LIDs to each port but those of switches. */
    public ManagerOptions withLmc(int lmc) {
        requireRange("the LMC", lmc, 0, Lids.MAX_LMC);
        return with(copy -> copy.lmc = lmc);
    }

    /** Gives the base LIDs by port GUID that {@link ManagerEvent.LidsChanged} last handed out. */
    public ManagerOptions withSavedLids(Map<Long, Integer> savedLids) {
        return with(copy -> copy.savedLids = Map.copyOf(savedLids));
    }

    public ManagerOptions withEngine(RoutingEngine engine) {
        return with(copy -> copy.engine = engine);
    }

    /** Names the switches at the top of the tree, for the engines that rank switches from there. */
    public ManagerOptions withRootGuids(Set<Long> rootGuids) {
        return with(copy -> copy.rootGuids = Set.copyOf(rootGuids));
    }

    /** Lets the engine spread paths over up to this many lanes, if all links have them. */
    public ManagerOptions withRoutingLanes(int routingLanes) {
        requireRange("the number of lanes for routing", routingLanes, 1, Routes.MAX_VIRTUAL_LANES);
        return with(copy -> copy.routingLanes = routingLanes);
    }

    /** Limits the data lanes of a link. Links have 1, 2, 4, 8 or 15, so other numbers are rounded up. */
    public ManagerOptions withMaxLanes(int maxLanes) {
        requireRange("the number of data lanes", maxLanes, 1, Routes.MAX_VIRTUAL_LANES);
        return with(copy -> copy.maxLanes = maxLanes);
    }

    /** Sets all partitions, the default one included. Without this, every port is a full member of that one. */
    public ManagerOptions withPartitions(List<Partition> partitions) {
        return with(copy -> copy.partitions = List.copyOf(partitions));
    }

    public ManagerOptions withLifetimes(Lifetimes lifetimes) {
        return with(copy -> copy.lifetimes = lifetimes);
    }

    /** Sets how many requests may await their answers at once. */
    public ManagerOptions withWindow(int window) {
        requireRange("the window", window, 1, MAX_WINDOW);
        return with(copy -> copy.window = window);
    }

    /** Sets how long to wait for an answer before asking again. */
    public ManagerOptions withTimeout(Duration timeout) {
        requireTime("the time-out", timeout, SHORTEST_TIME);
        return with(copy -> copy.timeout = timeout);
    }

    public ManagerOptions withRetries(int retries) {
        requireRange("the number of retries", retries, 0, MAX_RETRIES);
        return with(copy -> copy.retries = retries);
    }

    /** Sets the time between light sweeps. Zero turns them off, which leaves only traps to tell of changes. */
    public ManagerOptions withSweepInterval(Duration sweepInterval) {
        requireTime("the sweep interval", sweepInterval, Duration.ZERO);
        return with(copy -> copy.sweepInterval = sweepInterval);
    }

    /** Sets how often a standby asks whether the master is alive. */
    public ManagerOptions withPollInterval(Duration pollInterval) {
        requireTime("the polling interval", pollInterval, SHORTEST_TIME);
        return with(copy -> copy.pollInterval = pollInterval);
    }

    /** Sets how many polls in a row must fail before a standby looks for a new master. */
    public ManagerOptions withPollRetries(int pollRetries) {
        requireRange("the number of polls", pollRetries, 1, MAX_POLLS);
        return with(copy -> copy.pollRetries = pollRetries);
    }

    /** Makes the manager sweep once with Gets alone, take no part in elections, and tell what it would change. */
    public ManagerOptions withDryRun(boolean dryRun) {
        return with(copy -> copy.dryRun = dryRun);
    }

    /** Has a new master run its engine, where it would otherwise keep the routes that the switches hold. */
    public ManagerOptions withReroute(boolean reroute) {
        return with(copy -> copy.reroute = reroute);
    }

    /** Says that the manager will end after one bring-up, so it must take the subnet from no other manager. */
    public ManagerOptions withSingleRun(boolean singleRun) {
        return with(copy -> copy.singleRun = singleRun);
    }

    /** Turns on the writing of SL-to-VL and arbitration tables. */
    public ManagerOptions withQos(Qos qos) {
        return with(copy -> copy.qos = qos);
    }

    /**
     * Tells the manager which routes the switches hold as it starts. It takes them for its own, faults and all, and
     * changes them only when the subnet changes.
     */
    public ManagerOptions withAdoptedRoutes(Routes routes) {
        return with(copy -> copy.adoptedRoutes = routes);
    }

    public int priority() {
        return priority;
    }

    public long smKey() {
        return smKey;
    }

    public MKey mKey() {
        return mKey;
    }

    public long subnetPrefix() {
        return subnetPrefix;
    }

    public int lmc() {
        return lmc;
    }

    public Map<Long, Integer> savedLids() {
        return savedLids;
    }

    public RoutingEngine engine() {
        return engine;
    }

    public Set<Long> rootGuids() {
        return rootGuids;
    }

    public int routingLanes() {
        return routingLanes;
    }

    public int maxLanes() {
        return maxLanes;
    }

    public List<Partition> partitions() {
        return partitions;
    }

    public Lifetimes lifetimes() {
        return lifetimes;
    }

    public int window() {
        return window;
    }

    public Duration timeout() {
        return timeout;
    }

    public int retries() {
        return retries;
    }

    public Duration sweepInterval() {
        return sweepInterval;
    }

    public Duration pollInterval() {
        return pollInterval;
    }

    public int pollRetries() {
        return pollRetries;
    }

    public boolean dryRun() {
        return dryRun;
    }

    public boolean reroute() {
        return reroute;
    }

    public boolean singleRun() {
        return singleRun;
    }

    public Optional<Qos> qos() {
        return Optional.ofNullable(qos);
    }

    public Optional<Routes> adoptedRoutes() {
        return Optional.ofNullable(adoptedRoutes);
    }

    static void requireRange(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InputException(what + " is " + least + " to " + most + ", not " + value);
        }
    }

    private static void requireTime(String what, Duration time, Duration shortest) {
        if (time.compareTo(shortest) < 0 || time.compareTo(LONGEST_TIME) > 0) {
            throw new InputException(what + " is " + (shortest.isZero() ? "zero" : "a microsecond") + " to a day");
        }
    }

    private ManagerOptions with(Consumer<ManagerOptions> change) {
        ManagerOptions copy = new ManagerOptions();
        copy.priority = priority;
        copy.smKey = smKey;
        copy.mKey = mKey;
        copy.subnetPrefix = subnetPrefix;
        copy.lmc = lmc;
        copy.savedLids = savedLids;
        copy.engine = engine;
        copy.rootGuids = rootGuids;
        copy.routingLanes = routingLanes;
        copy.maxLanes = maxLanes;
        copy.partitions = partitions;
        copy.lifetimes = lifetimes;
        copy.window = window;
        copy.timeout = timeout;
        copy.retries = retries;
        copy.sweepInterval = sweepInterval;
        copy.pollInterval = pollInterval;
        copy.pollRetries = pollRetries;
        copy.dryRun = dryRun;
        copy.singleRun = singleRun;
        copy.reroute = reroute;
        copy.qos = qos;
        copy.adoptedRoutes = adoptedRoutes;
        change.accept(copy);
        return copy;
    }
}
