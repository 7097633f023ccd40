package org.ibtwin.sim;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.HostProfile;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Pcie;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.internal.Chip;
import org.ibtwin.fabric.internal.UsualHost;
import org.ibtwin.sim.internal.QosTables;
import org.ibtwin.sim.internal.Subnet;
import org.ibtwin.sim.internal.flow.Unmodelled;
import org.ibtwin.sim.internal.host.MpiTimes;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.wire.internal.Opcode;

/** What a run needs and a dump does not tell. Immutable. Whatever is not set shows in the result as an assumption. */
public final class SimulationSettings {
    private static final List<Integer> MTUS = List.of(256, 512, 1024, 2048, 4096);
    private static final long LEAST_PIPELINE_PS = 1_000;
    private static final long MOST_LATENCY_PS = 1_000_000_000_000L;
    private static final int LEAST_BUFFER_BYTES = 8 << 10;
    private static final int MOST_BUFFER_BYTES = 64 << 20;
    private static final int MOST_ACK_EVERY = 1 << 20;
    private static final long ACK_TIMEOUT_UNIT_PS = 4_096_000;
    private static final int MOST_THREADS = 256;

    // Only `changed` sets these, on a copy that nobody else has seen.
    private Map<Figure, Long> given = Map.of();
    private SimulationEngine engine = SimulationEngine.PACKET;
    private Cabling cabling = Cabling.defaults();
    private Optional<AdaptiveRouting> adaptiveRouting = Optional.empty();
    private Optional<CongestionControl> congestionControl = Optional.empty();
    private Optional<Qos> qos = Optional.empty();
    private int maxLanes = Subnet.USUAL_LANES;
    private List<Notice> warnings = List.of();
    private Optional<HostLink> hostLink = Optional.empty();
    private HostProfile hosts = HostProfile.empty();
    private boolean hasPlainHosts;
    private boolean usesMpi;
    private long seed = 1;
    private Optional<LinkLayer> linkLayer = Optional.empty();
    private int threads;

    private SimulationSettings() {}

    public static SimulationSettings defaults() {
        return new SimulationSettings();
    }

    /** Chooses the engine. The flow engine refuses, when it starts, any setting that it does not model. */
    public SimulationSettings withEngine(SimulationEngine choice) {
        return changed(copy -> copy.engine = choice);
    }

    /** Sets the most payload in a packet: 256, 512, 1024, 2048 or 4096. */
    public SimulationSettings withMtuBytes(int bytes) {
        if (!MTUS.contains(bytes)) {
            throw new InputException("the MTU is one of " + MTUS + " bytes, not " + bytes);
        }
        return with(Figure.MTU, bytes, 0, bytes);
    }

    /** Has every n-th packet acknowledged, as well as the last of each message. */
    public SimulationSettings withAckEvery(int packets) {
        return with(Figure.ACK_EVERY, packets, 1, MOST_ACK_EVERY);
    }

    /** Sets how long a sender waits for an ACK before it goes back and sends again. */
    public SimulationSettings withAckTimeoutPs(long timeoutPs) {
        return with(Figure.ACK_TIMEOUT, timeoutPs, ACK_TIMEOUT_UNIT_PS << 1, ACK_TIMEOUT_UNIT_PS << 31);
    }

    /** Sets how often in a row a sender goes back before its connection fails: 0 to 7. */
    public SimulationSettings withRetryCount(int count) {
        return with(Figure.RETRY_COUNT, count, 0, 7);
    }

    /** Describes the links, in place of all that was said of them before. */
    public SimulationSettings withCabling(Cabling links) {
        return changed(copy -> copy.cabling = links);
    }

    public SimulationSettings withCableLengths(CableLengths lengths) {
        return withCabling(cabling.withLengths(lengths));
    }

    /** Sets the input buffer of each port, for each virtual lane. */
    public SimulationSettings withBufferBytes(long bytes) {
        return with(Figure.BUFFER, bytes, LEAST_BUFFER_BYTES, MOST_BUFFER_BYTES);
    }

    /** Sets the time from a packet's first bit entering an idle switch until it leaves. */
    public SimulationSettings withSwitchLatencyPs(long latencyPs) {
        return with(Figure.SWITCH_LATENCY, latencyPs, LEAST_PIPELINE_PS, MOST_LATENCY_PS);
    }

    /** Sets the time that an adapter takes to act on a packet or a credit that has come in. */
    public SimulationSettings withAdapterLatencyPs(long latencyPs) {
        return with(Figure.ADAPTER_LATENCY, latencyPs, LEAST_PIPELINE_PS, MOST_LATENCY_PS);
    }

    /**
     * Sets the time between a program and its adapter, which a message takes once at each end. Nothing else is then
     * assumed of a host: it costs only that, and what {@link #withHostProfile} gives.
     */
    public SimulationSettings withHostLatencyPs(long latencyPs) {
        HostProfile latency = HostProfile.empty().with(HostFigure.HOST_LATENCY, (double) latencyPs);
        return withHostProfile(latency).changed(copy -> copy.hasPlainHosts = true);
    }

    /** Sets each figure that this profile has, for all hosts. */
    public SimulationSettings withHostProfile(HostProfile profile) {
        return changed(copy -> copy.hosts = hosts.withAll(profile));
    }

    /** Has ranks send by MPI's eager and rendezvous protocols. Without it they post RDMA WRITEs themselves. */
    public SimulationSettings withMpi(boolean isUsed) {
        return changed(copy -> copy.usesMpi = isUsed);
    }

    /** Fixes what is random in a run, such as the hosts' jitter. */
    public SimulationSettings withSeed(long value) {
        return changed(copy -> copy.seed = value);
    }

    /** Sets what coding and error correction add to each link, whatever its speed. */
    public SimulationSettings withPhyLatencyPs(long latencyPs) {
        return withCabling(cabling.withPhyLatencyPs(latencyPs));
    }

    public SimulationSettings withAdaptiveRouting(AdaptiveRouting rules) {
        return changed(copy -> copy.adaptiveRouting = Optional.of(rules));
    }

    public SimulationSettings withoutAdaptiveRouting() {
        return changed(copy -> copy.adaptiveRouting = Optional.empty());
    }

    public SimulationSettings withCongestionControl(CongestionControl control) {
        return changed(copy -> copy.congestionControl = Optional.of(control));
    }

    public SimulationSettings withoutCongestionControl() {
        return changed(copy -> copy.congestionControl = Optional.empty());
    }

    /** Without this, service level n takes lane n and the lanes take turns, unless a subnet manager says otherwise. */
    public SimulationSettings withQos(Qos tables) {
        return changed(copy -> copy.qos = Optional.of(tables));
    }

    /** Leaves each link at most so many data lanes, as OpenSM's {@code max_op_vls} does. Higher ones wrap around. */
    public SimulationSettings withMaxLanes(int lanes) {
        if (lanes < 1) {
            throw new InputException("a link needs at least 1 data lane, not " + lanes);
        }
        return changed(copy -> copy.maxLanes = lanes);
    }

    /** Adds to the {@link #warnings} what was skipped in reading these settings from a file. */
    public SimulationSettings withWarnings(List<Notice> more) {
        return changed(copy ->
                copy.warnings = Stream.concat(warnings.stream(), more.stream()).toList());
    }

    /** Has the ranks of one host talk over this link, and not through the fabric. */
    public SimulationSettings withHostLink(HostLink link) {
        return changed(copy -> copy.hostLink = Optional.of(link));
    }

    /** Puts another technology in InfiniBand's place, whatever rates the fabric's links have and whatever MTU is set. */
    public SimulationSettings withLinkLayer(LinkLayer links) {
        return changed(copy -> copy.linkLayer = Optional.of(links));
    }

    /** Sets the number of threads, which never changes a result. By default it follows the cores and the fabric. */
    public SimulationSettings withThreads(int count) {
        if (count < 1 || count > MOST_THREADS) {
            throw new InputException("the number of threads is 1 to " + MOST_THREADS + ", not " + count);
        }
        return changed(copy -> copy.threads = count);
    }

    /** Returns the payload rate of a link that carries messages of this size back to back, and nothing else. */
    public double payloadGbps(LinkRate rate, long messageBytes) {
        int mtu = mtuBytes();
        long fullPackets = Math.max(0, messageBytes - 1) / mtu;
        int lastBytes = (int) (messageBytes - fullPackets * mtu);
        double wireBytes = Opcode.RC_RDMA_WRITE_ONLY.packetBytes(lastBytes)
                + (double) fullPackets * Opcode.RC_RDMA_WRITE_MIDDLE.packetBytes(mtu);
        return linkLayer.isPresent()
                ? linkLayer.get().dataGbps()
                        * messageBytes
                        / (wireBytes + (fullPackets + 1.0) * linkLayer.get().extraBytes())
                : rate.dataGbps() * messageBytes / wireBytes;
    }

    public SimulationEngine engine() {
        return engine;
    }

    public int mtuBytes() {
        return linkLayer.isPresent() ? linkLayer.get().mtuBytes() : (int) get(Figure.MTU);
    }

    public int ackEvery() {
        return (int) get(Figure.ACK_EVERY);
    }

    public long ackTimeoutPs() {
        return get(Figure.ACK_TIMEOUT);
    }

    public int retryCount() {
        return (int) get(Figure.RETRY_COUNT);
    }

    public int bufferBytes() {
        return (int) get(Figure.BUFFER);
    }

    /** Returns the latency that was set, or else that of the switch's chip. */
    public long switchLatencyPs(Node node) {
        return given.containsKey(Figure.SWITCH_LATENCY)
                ? get(Figure.SWITCH_LATENCY)
                : Chip.Switch.of(node).latencyPs();
    }

    public long adapterLatencyPs() {
        return get(Figure.ADAPTER_LATENCY);
    }

    /** Returns the figures of hosts that were set. */
    public HostProfile hostProfile() {
        return hosts;
    }

    /** Returns all figures of the host at a cabled port: those that were set, over those that are assumed. */
    public HostProfile hostProfile(Port port) {
        HostProfile assumed = hasPlainHosts
                ? UsualHost.PLAIN
                : UsualHost.with(Chip.Adapter.of(port), port.link().rate());
        HostProfile host = port.node().pcie().map(slot -> inSlot(assumed, slot)).orElse(assumed.withAll(hosts));
        return usesMpi ? host.withAll(new MpiTimes(host).overrides()) : host;
    }

    /** What is set for all hosts cannot make one faster than the slot that it was seen in. */
    private HostProfile inSlot(HostProfile assumed, Pcie slot) {
        HostProfile host = assumed.withPcie(slot).withAll(hosts);
        return host.get(HostFigure.DMA_RATE) > slot.payloadGbps() ? host.withPcie(slot) : host;
    }

    public boolean usesMpi() {
        return usesMpi;
    }

    public long seed() {
        return seed;
    }

    public Cabling cabling() {
        return cabling;
    }

    public Optional<AdaptiveRouting> adaptiveRouting() {
        return adaptiveRouting;
    }

    public Optional<CongestionControl> congestionControl() {
        return congestionControl;
    }

    /** Returns the tables, fitted to {@link #withMaxLanes}. */
    public Optional<Qos> qos() {
        return maxLanes < Subnet.USUAL_LANES
                ? Optional.of(QosTables.narrowed(qos.orElseGet(Qos::defaults), maxLanes))
                : qos;
    }

    public Optional<HostLink> hostLink() {
        return hostLink;
    }

    public Optional<LinkLayer> linkLayer() {
        return linkLayer;
    }

    /** Returns the number of threads, if one was set. */
    public OptionalInt threads() {
        return threads > 0 ? OptionalInt.of(threads) : OptionalInt.empty();
    }

    /** Returns the figures that nobody has set, and that a run on this fabric may rest on. */
    public List<Assumption> assumptions(Fabric fabric) {
        List<Assumption> assumed = new ArrayList<>(new LinkPhys(fabric, cabling).assumptions());
        DeviceAssumptions.ofMeasurements(fabric).ifPresent(assumed::addFirst);
        linkLayer.ifPresent(links -> assumed.addFirst(links.assumption()));
        for (Figure figure : Figure.values()) {
            if (!given.containsKey(figure) && (figure != Figure.MTU || linkLayer.isEmpty())) {
                assumed.addAll(
                        figure == Figure.SWITCH_LATENCY
                                ? DeviceAssumptions.ofSwitches(fabric)
                                : List.of(figure.assumption()));
            }
        }
        if (!hasPlainHosts) {
            assumed.addAll(DeviceAssumptions.ofHosts(fabric, hosts));
        }
        if (usesMpi) {
            assumed.addAll(DeviceAssumptions.ofMpi(hosts));
        }
        adaptiveRouting.ifPresent(rules -> assumed.addAll(rules.assumptions()));
        congestionControl.ifPresent(control -> assumed.addAll(control.assumptions()));
        return List.copyOf(assumed);
    }

    /** Returns what does not fit this fabric, such as links that could not work as described. They run as asked. */
    public List<Notice> warnings(Fabric fabric) {
        List<Notice> all = new ArrayList<>(warnings);
        all.addAll(new LinkPhys(fabric, cabling).warnings());
        DeviceAssumptions.ofFasterLinks(fabric, hosts).ifPresent(all::add);
        qos().ifPresent(tables -> all.addAll(QosTables.warnings(tables)));
        if (congestionControl
                .filter(control -> control.increase() == 0 && control.delays().getFirst() == 0)
                .isPresent()) {
            all.add(new Notice("cc-no-increase", "congestion control with an increase of 0 slows no sender down"));
        }
        if (engine == SimulationEngine.FLOW) {
            all.add(Unmodelled.QUEUES);
            adaptiveRouting.ifPresent(_ -> all.add(Unmodelled.ADAPTIVE));
        }
        return List.copyOf(all);
    }

    private long get(Figure figure) {
        Long value = given.get(figure);
        return value != null ? value : figure.usual;
    }

    private SimulationSettings with(Figure figure, long value, long least, long most) {
        if (value < least || value > most) {
            throw new InputException(figure.setting + " must be " + figure.format(least) + " to " + figure.format(most)
                    + ", not " + figure.format(value));
        }
        Map<Figure, Long> figures = new HashMap<>(given);
        figures.put(figure, value);
        return changed(copy -> copy.given = figures);
    }

    private SimulationSettings changed(Consumer<SimulationSettings> change) {
        SimulationSettings copy = new SimulationSettings();
        copy.given = given;
        copy.engine = engine;
        copy.cabling = cabling;
        copy.adaptiveRouting = adaptiveRouting;
        copy.congestionControl = congestionControl;
        copy.qos = qos;
        copy.maxLanes = maxLanes;
        copy.warnings = warnings;
        copy.hostLink = hostLink;
        copy.hosts = hosts;
        copy.hasPlainHosts = hasPlainHosts;
        copy.usesMpi = usesMpi;
        copy.seed = seed;
        copy.linkLayer = linkLayer;
        copy.threads = threads;
        change.accept(copy);
        return copy;
    }
}
