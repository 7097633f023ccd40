package org.ibtwin.twin.verbs;

import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.NodeKind;
import org.ibtwin.fabric.NodeLookup;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.twin.RoutedFabric;
import org.ibtwin.twin.internal.Capture;
import org.ibtwin.twin.internal.Equipment;
import org.ibtwin.twin.internal.scenario.Fault;
import org.ibtwin.twin.internal.scenario.Targets;
import org.ibtwin.twin.internal.scenario.Testbed;

/**
 * A running fabric whose adapters a program drives. It starts at time 0, with all ports Active.
 *
 * {@snippet :
 * try (Cluster cluster = Cluster.start(RoutedFabric.of(FabricReader.read(path), RoutedFabricOptions.defaults()))) {
 *     ProtectionDomain domain = cluster.device("node01").allocateDomain();
 *     cluster.inject("link-down leaf1:9 at 50us for 1ms");
 * }
 * }
 */
public final class Cluster implements AutoCloseable {
    final Testbed testbed;
    final Clock clock;
    final Routes routes;
    final AddressSpace addresses = new AddressSpace();

    private final ClusterOptions options;
    private final NodeLookup lookup;
    private final Targets targets;
    private final Map<Node, Device> devices = new HashMap<>();
    private final Map<Link, Capture> captures = new HashMap<>();
    private boolean isClosed;

    private Cluster(RoutedFabric fabric, ClusterOptions options) {
        this.routes = fabric.routes();
        this.options = options;
        lookup = NodeLookup.of(routes.fabric());
        targets = new Targets(routes.fabric(), options.management, Map.of());
        // The engine reads and writes the program's own buffers, so it stays on the program's thread.
        testbed = new Testbed(
                routes,
                Routes.MAX_VIRTUAL_LANES,
                options.settings.withThreads(1),
                options.management.routingAs(fabric));
        clock = new Clock(testbed);
        testbed.subnet().addListener(new PortWatch());
    }

    public static Cluster start(RoutedFabric fabric) {
        return start(fabric, ClusterOptions.defaults());
    }

    public static Cluster start(RoutedFabric fabric, ClusterOptions options) {
        return new Cluster(fabric, options);
    }

    /**
     * Returns the adapter with this description, GUID or LID, or the only one of the host with this name.
     *
     * @throws InputException if that fits no adapter, or several
     */
    public Device device(String name) {
        Node node = lookup.node(name);
        if (node.kind() != NodeKind.ADAPTER || node.linkedPorts().isEmpty()) {
            throw new InputException("'" + name + "' is no cabled adapter of a host");
        }
        return devices.computeIfAbsent(node, _ -> new Device(this, node));
    }

    /**
     * Has a fault strike, as written after {@code --fault}: {@code link-down leaf1:9 at 50us for 1ms}. Its time counts
     * from the start of the cluster. If it names none, or one that has passed, it strikes now.
     *
     * @throws InputException if that is no fault, or names nothing in the fabric
     */
    public void inject(String fault) {
        Fault parsed = Fault.parse(fault);
        if (parsed.kind().name().equals("misaddress")) {
            throw new InputException("misaddress acts on workloads; here, post a request with a wrong RemoteAddress");
        }
        testbed.schedule(parsed, targets);
        if (parsed.atPs() <= nowPs()) {
            testbed.advance(testbed.nowPs());
        }
    }

    /** Writes all that crosses a port's link from now on as a pcap file. Closing the cluster closes the stream. */
    public void capture(String port, OutputStream out) {
        Port end = new Equipment(lookup).cabledPort(port);
        if (captures.containsKey(end.link())) {
            throw new VerbsException("the link at " + port + " is being captured already");
        }
        captures.put(end.link(), Capture.start(testbed, end, out));
    }

    /** Returns the simulated time. */
    public long nowPs() {
        return clock.nowPs();
    }

    public void runFor(Duration duration) {
        runUntil(() -> false, duration);
    }

    /**
     * Lets time pass until a condition holds, and returns false if the timeout comes first. The condition is tested at
     * least after each completion, each asynchronous event and each whole WRITE that lands, so it may poll memory.
     */
    public boolean runUntil(BooleanSupplier condition, Duration timeout) {
        if (isClosed) {
            throw new VerbsException("the cluster is closed");
        }
        return clock.runUntil(condition, timeout);
    }

    /** Returns what a cabled port, of a switch or an adapter, has sent, received and dropped so far. */
    public PortTraffic traffic(String port) {
        Port wanted = new Equipment(lookup).cabledPort(port);
        return testbed.network().portTraffic().stream()
                .filter(traffic -> traffic.port().equals(wanted))
                .findFirst()
                .orElseThrow();
    }

    /** Returns what has gone wrong with the subnet managers so far. */
    public List<Notice> notices() {
        return testbed.notices();
    }

    /** Returns the figures that nobody has set, and that times rest on. */
    public List<Assumption> assumptions() {
        List<Assumption> assumed = new ArrayList<>(options.settings.assumptions(routes.fabric()));
        assumed.addAll(testbed.assumptions());
        return List.copyOf(assumed);
    }

    @Override
    public void close() {
        isClosed = true;
        testbed.close();
        captures.values().forEach(Capture::close);
    }

    boolean isClosed() {
        return isClosed;
    }

    SimulationSettings settings() {
        return options.settings;
    }

    Duration patience() {
        return options.patience;
    }

    /** Lets each device that is in use see its ports go up and down. */
    private final class PortWatch implements Subnet.Listener {
        @Override
        public void portChanged(Port port) {
            nodeChanged(port.node());
        }

        @Override
        public void nodeChanged(Node node) {
            Device device = devices.get(node);
            if (device != null) {
                device.ports().forEach(DevicePort::noticeState);
            }
        }
    }
}
