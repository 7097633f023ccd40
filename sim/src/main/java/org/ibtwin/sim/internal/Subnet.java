package org.ibtwin.sim.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.PortCounter;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.phy.Line;
import org.ibtwin.sim.internal.phy.PhysicalLayer;
import org.ibtwin.wire.internal.Mad;
import org.ibtwin.wire.internal.MadStatus;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.Struct;
import org.jspecify.annotations.Nullable;

/**
 * The live management state of every node and port of a fabric: all that a subnet manager can read and set, and which
 * links and nodes work. A {@link ManagementPlane} carries MADs across it. It is for one thread, and reads no clock.
 */
public final class Subnet {
    /** The lane that a service level is mapped to in order to discard its packets. */
    public static final int DISCARD_LANE = 15;

    public static final int USUAL_LANES = 8;

    /** What OpenSM sets. */
    private static final int USUAL_INTEGRITY_THRESHOLD = 8;

    /** Hears of what matters to traffic, after it has changed. Changes come in bursts: note them, and read later. */
    public interface Listener {
        /** Tells of a change to a port's state, LID, LMC, lanes or head-of-queue lifetime. */
        void portChanged(Port port);

        /** Tells of a change to a node's tables. */
        void nodeChanged(Node node);
    }

    private final Fabric fabric;
    private final int laneCapacity;
    private final LiveNode[] nodes;
    private final LivePort[] ports;
    private final List<Listener> listeners = new ArrayList<>();
    private final Traps traps = new Traps();
    private final Cables cables = new Cables(this);
    private final Identities identities;
    private final TrafficTables trafficTables = new TrafficTables(this);
    private Optional<Routes> firstRoutes = Optional.empty();
    private PathLevels pathLevels = new PathLevels(this, (_, _) -> 0);
    private TrafficCounters traffic = this::withoutTraffic;
    private @Nullable PhysicalLayer physicalLayer;

    private Subnet(Fabric fabric, int laneCapacity) {
        this.fabric = fabric;
        this.laneCapacity = laneCapacity;
        this.identities = new Identities(fabric);
        this.nodes = new LiveNode[fabric.nodes().size()];
        this.ports = new LivePort[fabric.ports().size()];
        Arrays.setAll(nodes, index -> new LiveNode(fabric.nodes().get(index)));
        Arrays.setAll(ports, index -> new LivePort(fabric.ports().get(index)));
    }

    /** Starts as after a power cut: cabled ports in Init, no LIDs, and empty tables. */
    public static Subnet withoutLids(Fabric fabric) {
        return new Subnet(fabric, USUAL_LANES).withCabledPorts(PortState.INIT);
    }

    /** Starts with cabled ports in Init and empty tables. Ports keep the fabric's valid LIDs, even duplicate ones. */
    public static Subnet unconfigured(Fabric fabric) {
        return withoutLids(fabric).withFabricLids();
    }

    /** Starts with all cabled ports Active and these tables. No port knows of a manager, so none sends traps yet. */
    public static Subnet configured(Routes routes) {
        int lanes = routes.virtualLanes() > USUAL_LANES ? Routes.MAX_VIRTUAL_LANES : USUAL_LANES;
        Subnet subnet = new Subnet(routes.fabric(), lanes)
                .withCabledPorts(PortState.ACTIVE)
                .withFabricLids();
        subnet.firstRoutes = Optional.of(routes);
        subnet.pathLevels = new PathLevels(subnet, routes.serviceLevels());
        for (Node node : routes.fabric().switches()) {
            LiveNode live = subnet.live(node);
            live.unicast = new LinearTable(routes.tables(), node.switchIndex());
            live.portStateChanged = false;
            subnet.live(node.port(0)).state = PortState.ACTIVE;
        }
        return subnet;
    }

    private Subnet withCabledPorts(PortState state) {
        for (Link link : fabric.links()) {
            live(link.a()).state = state;
            live(link.b()).state = state;
        }
        return this;
    }

    private Subnet withFabricLids() {
        for (LivePort live : ports) {
            if (live.isEndPort() && Lids.isValid(live.port.lid(), live.port.lmc())) {
                live.lid = live.port.lid();
                live.lmc = live.port.lmc();
            }
        }
        return this;
    }

    /** Returns the fabric as it was loaded. All arguments are its nodes, ports and links. */
    public Fabric fabric() {
        return fabric;
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    public void setTrafficCounters(TrafficCounters traffic) {
        this.traffic = traffic;
    }

    /** Pulls a cable. Like the other faults and repairs, this does nothing a second time. */
    public void cut(Link link) {
        cables.setCut(link, true);
    }

    /** Plugs a cable in again. If both its nodes work, its ports come up in Init. */
    public void restore(Link link) {
        cables.setCut(link, false);
    }

    /** Takes the power from a switch or any other node. It loses its LIDs, keys, tables and counters. */
    public void fail(Node node) {
        cables.setFailed(node, true);
    }

    public void restore(Node node) {
        cables.setFailed(node, false);
    }

    /** Returns the state of the imperfect links, which is made from the settings of whoever asks first. */
    public PhysicalLayer physicalLayer(SimulationSettings settings) {
        if (physicalLayer == null) {
            physicalLayer = new PhysicalLayer(this, settings);
        }
        return physicalLayer;
    }

    /** Keeps a link down though its cable is in, or lets it come up again. */
    public void setSignalLost(Link link, boolean lost) {
        cables.setSignalLost(link, lost);
    }

    public long timesDowned(Port port) {
        return live(port).timesDowned;
    }

    /** Returns by how many the damaged packets may outnumber the sound ones. */
    public int integrityThreshold(Port port) {
        int threshold = live(port).setting(PortInfo.LOCAL_PHYSICAL_ERRORS);
        return threshold == 0 ? USUAL_INTEGRITY_THRESHOLD : threshold;
    }

    public void trapLinkIntegrity(Port port) {
        traps.linkIntegrity(endPort(port), port.number());
    }

    /** Has a link run at another rate, and stay up. */
    public void setRate(Link link, LinkRate rate) {
        for (Port end : List.of(link.a(), link.b())) {
            live(end).rate = rate;
            changed(end);
        }
    }

    public LinkRate rate(Link link) {
        LinkRate rate = live(link.a()).rate;
        return rate == null ? link.rate() : rate;
    }

    /** Gives the packets that leave by a port an imperfect line to cross. */
    public void setLine(Port from, Line line) {
        live(from).line = line;
        changed(from);
    }

    /** Returns null if what leaves by this port crosses a perfect line. */
    public @Nullable Line line(Port from) {
        return live(from).line;
    }

    /** Returns the routes with which it started, if it did with any. */
    public Optional<Routes> firstRoutes() {
        return firstRoutes;
    }

    /** Returns those of the latest routes. Later ones do not change what is returned. */
    public Routes.ServiceLevels pathLevels() {
        return pathLevels;
    }

    /** Hears of the routes that a manager is about to write. */
    public void adoptPathLevels(Routes routes) {
        pathLevels = pathLevels.with(routes);
    }

    public TrafficTables trafficTables() {
        return trafficTables;
    }

    public boolean hasTrapDue(long nowPs) {
        return traps.nextDuePs() <= nowPs;
    }

    public boolean isCut(Link link) {
        return cables.isCut(link);
    }

    public boolean isFailed(Node node) {
        return live(node).failed;
    }

    public PortState state(Port port) {
        return live(port).state;
    }

    /** Returns the base LID, or 0 if there is none. All ports of a switch share that of port 0. */
    public int lid(Port port) {
        return endPort(port).lid;
    }

    public int lmc(Port port) {
        return endPort(port).lmc;
    }

    /** Returns the base LID by which peers know a port. It outlasts a power cut, after which a manager gives it back. */
    public int knownLid(Port port) {
        LivePort live = endPort(port);
        return live.lid != Lids.NONE ? live.lid : live.formerLid;
    }

    public int knownLmc(Port port) {
        LivePort live = endPort(port);
        return live.lid != Lids.NONE ? live.lmc : live.formerLmc;
    }

    /** Returns the LID of the manager that last configured a port, or 0 if none has. */
    public int smLid(Port port) {
        return endPort(port).setting(PortInfo.SM_LID);
    }

    /** Returns the GUID that the port's agent tells, which is made up if the fabric has none. */
    public long guid(Port port) {
        return identities.guid(port);
    }

    /** Returns how long a packet may wait to leave by a port, or {@code Long.MAX_VALUE} if for ever. */
    public long headOfQueueLifetimePs(Port port) {
        return live(port).headOfQueueLifetimePs();
    }

    /** Returns how many data lanes a port may send on. */
    public int operationalLanes(Port port) {
        int code = live(port).setting(PortInfo.OPERATIONAL_VLS);
        return code == 0 ? laneCapacity : PortInfo.lanes(code);
    }

    /**
     * Returns a switch's output ports by LID, as unsigned bytes. It ends at LinearFDBTop, and may name ports that the
     * switch lacks. Do not change it, and ask again once the node has changed.
     */
    public byte[] unicastTable(Node node) {
        return live(node).unicast.upToTop();
    }

    /** Tells whether each service level n still takes lane n through a node. */
    public boolean hasDefaultLanes(Node node) {
        return live(node).lanes.isDefault();
    }

    /** Returns the lane on which a packet leaves, or {@link #DISCARD_LANE}. An adapter's input port is 0. */
    public int lane(Node node, int inputPort, int outputPort, int serviceLevel) {
        return live(node).lanes.lane(inputPort, outputPort, serviceLevel);
    }

    /** Returns an SMP attribute as a port's own driver reads it, with no M_Key; or zeros, if there is none such. */
    public Struct read(Port port, int attribute, int modifier) {
        Struct data = Struct.zeros(Mad.SMP_DATA_BYTES);
        new SubnetAgent(this).serve(attribute, new Smp(port, modifier, null, data));
        return data;
    }

    /** Sets an SMP attribute as a manager would, but at once and with no M_Key. */
    public void write(Port port, int attribute, int modifier, Struct value) {
        Struct update = Struct.zeros(Mad.SMP_DATA_BYTES).put(value);
        int status = new SubnetAgent(this)
                .serve(attribute, new Smp(port, modifier, update, Struct.zeros(Mad.SMP_DATA_BYTES)));
        if (status != MadStatus.OK) {
            throw new IllegalArgumentException(
                    port + " refuses attribute " + attribute + " with the modifier " + modifier);
        }
    }

    /**
     * Returns the tables as they stand, over a fabric with the present LIDs and only the links that are Active at both
     * ends. Its nodes and ports have the indexes of {@link #fabric()}.
     */
    public ForwardingTables snapshot() {
        FabricBuilder present = fabric
                .without(fabric.links().stream()
                        .filter(link -> state(link.a()) != PortState.ACTIVE || state(link.b()) != PortState.ACTIVE)
                        .toList())
                .toBuilder();
        for (Port port : fabric.endPorts()) {
            present.node(port.node().index()).lid(port.number(), lid(port), lmc(port));
        }
        ForwardingTables.Builder tables = ForwardingTables.builder(present.build());
        fabric.switches().forEach(node -> tables.setTable(node.switchIndex(), unicastTable(node)));
        return tables.build();
    }

    LiveNode live(Node node) {
        return nodes[node.index()];
    }

    LivePort live(Port port) {
        return ports[port.index()];
    }

    /** Returns the port that holds a port's addresses and keys: port 0 of a switch, and else the same. */
    LivePort endPort(Port port) {
        return live(port.node().isSwitch() ? port.node().port(0) : port);
    }

    int laneCapacity() {
        return laneCapacity;
    }

    Cables cables() {
        return cables;
    }

    Traps traps() {
        return traps;
    }

    Identities identities() {
        return identities;
    }

    /** Returns a counter as if it had never been reset. */
    long total(Port port, PortCounter counter) {
        long own = counter == PortCounter.LINK_DOWNED ? live(port).timesDowned : 0;
        return own + (port.isLinked() ? traffic.total(port, counter) : 0);
    }

    private long withoutTraffic(Port port, PortCounter counter) {
        Line incoming = line(port.peer());
        return incoming == null || physicalLayer == null
                ? 0
                : incoming.counts(physicalLayer.nowPs()).getOrDefault(counter, 0L);
    }

    void changed(Port port) {
        listeners.forEach(listener -> listener.portChanged(port));
    }

    void changed(Node node) {
        listeners.forEach(listener -> listener.nodeChanged(node));
    }
}
