package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.LinkRate;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.LinkLayer;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.host.HostInterface;
import org.ibtwin.sim.internal.host.HostKinds;
import org.ibtwin.sim.internal.phy.LinkPhys;
import org.ibtwin.wire.internal.Opcode;
import org.ibtwin.workload.Rank;

/** What is fixed before a run: where each port lives, how long its link takes, and so how long a window can be. */
final class Blueprint {
    /** With fewer links each, threads spend longer meeting than working. */
    private static final int LINKS_PER_THREAD = 500;

    /** Threads spin while they wait, which the other users of a large login node would feel. */
    private static final int MOST_THREADS_UNASKED = 8;

    /**
     * A second shard for each thread lets the others help one that is held up, but more packets must then change shards.
     * With more links than this for each thread, those packets miss the cache, and cost more than the help gains.
     */
    private static final int MOST_LINKS_TO_SPLIT = 4000;

    /** One packet that is coming in, one that is leaving, one on its way, and the next. */
    private static final int RESERVED_PACKETS = 4;

    /** The largest MTU with any headers. */
    private static final int LARGEST_PACKET_BLOCKS = LinkEnd.blocks(4096 + 128);

    private final Fabric fabric;
    private final int lanes;
    private final int threads;
    private final SimulationSettings settings;
    private final LinkDelays delays;
    private final HostKinds hostKinds;
    private final long windowPs;
    private final Site[] siteByPort;
    private final List<List<List<Port>>> unitsByShard;
    private final Map<LinkRate, Wire> wires = new HashMap<>();
    private final List<Shard> shards = new ArrayList<>();

    Blueprint(Fabric fabric, LinkPhys phys, int lanes, SimulationSettings settings) {
        this.fabric = fabric;
        this.lanes = lanes;
        this.settings = settings;
        this.delays = new LinkDelays(fabric, phys, settings);
        this.hostKinds = new HostKinds(settings);
        this.siteByPort = new Site[fabric.ports().size()];
        this.threads = settings.threads().orElseGet(this::usualThreads);
        this.unitsByShard = Sharding.deal(fabric, threads * shardsPerThread());

        long leastDelayPs = fabric.ports().stream()
                .filter(Port::isLinked)
                .mapToLong(this::delayPs)
                .min()
                .orElse(Long.MAX_VALUE);
        this.windowPs = Math.min(leastDelayPs, Math.min(Rank.SIGNAL_DELAY_PS, 1L << Events.OFFSET_BITS));
        for (List<List<Port>> units : unitsByShard) {
            for (int unit = 0; unit < units.size(); unit++) {
                place(units.get(unit), shards.size(), unit);
            }
            shards.add(new Shard(shards.size(), unitsByShard.size(), units.size(), windowPs));
        }
    }

    Fabric fabric() {
        return fabric;
    }

    int lanes() {
        return lanes;
    }

    int threads() {
        return threads;
    }

    /** Returns the least time in which one unit can affect another. */
    long windowPs() {
        return windowPs;
    }

    SimulationSettings settings() {
        return settings;
    }

    List<Shard> shards() {
        return shards;
    }

    Shard shard(Site site) {
        return shards.get(site.shard());
    }

    List<List<Port>> units(Shard shard) {
        return unitsByShard.get(shard.index);
    }

    Site site(Port port) {
        return siteByPort[port.index()];
    }

    long delayPs(Port port) {
        return delays.fromPs(port);
    }

    HostInterface newHost(Port port) {
        return new HostInterface(hostKinds.of(port), settings.seed(), port.index());
    }

    Wire wire(LinkRate rate) {
        return wires.computeIfAbsent(
                rate,
                _ -> settings.linkLayer()
                        .map(links -> new Wire(rate, links.dataGbps(), links.extraBytes()))
                        .orElseGet(() -> new Wire(rate, rate.dataGbps(), 0)));
    }

    boolean cutsThrough(Node node) {
        return node.isSwitch()
                && settings.linkLayer().filter(LinkLayer::storesAndForwards).isEmpty();
    }

    LinkDelays delays() {
        return delays;
    }

    boolean dropsWhenFull() {
        return settings.linkLayer().filter(LinkLayer::drops).isPresent();
    }

    /** Returns the blocks of an empty input buffer, for each lane. */
    int[] initialCredits() {
        int[] credits = new int[lanes];
        Arrays.fill(credits, dropsWhenFull() ? Integer.MAX_VALUE / 2 : bufferBlocks());
        return credits;
    }

    /** Returns the blocks of one lane's input buffer. */
    int bufferBlocks() {
        return settings.bufferBytes() / LinkEnd.BLOCK_BYTES;
    }

    /** Returns the blocks of a full packet. */
    int packetBlocks() {
        return LinkEnd.blocks(Opcode.RC_RDMA_WRITE_FIRST.packetBytes(settings.mtuBytes()));
    }

    /** Returns the credit that is under way while a port sends full packets at its rate, and nothing holds them up. */
    long blocksInFlight(Port port) {
        long packetPs = wire(port.link().rate()).serialisationPs(packetBlocks() * LinkEnd.BLOCK_BYTES);
        return packetBlocks() * (delays.roundTripPs(port) + packetPs) / Math.max(1, packetPs);
    }

    /**
     * Returns how much of a port's buffer can be full or not yet announced as free, and still leave room for all that the
     * far end can send until it hears more. It is negative, so that nothing is saved up, where the far end acts on how
     * much credit it has. The {@link TreeFinder} reads credit too, but only of buffers that are full.
     */
    int slackBlocks(Port port) {
        if (dropsWhenFull()
                || settings.adaptiveRouting().isPresent()
                || settings.congestionControl().isPresent()) {
            return -1;
        }
        // The smallest packets use up credit fastest, a block each. No link runs faster than its fabric says.
        long blockPs = Math.max(1, wire(port.link().rate()).serialisationPs(Opcode.RC_SEND_ONLY.packetBytes(0)));
        long roundTripBlocks = delays.roundTripPs(port) / blockPs;
        int reservedBlocks = RESERVED_PACKETS * LARGEST_PACKET_BLOCKS;
        return (int) Math.max(-1, bufferBlocks() - roundTripBlocks - reservedBlocks);
    }

    private int usualThreads() {
        int cores = Runtime.getRuntime().availableProcessors();
        return Math.clamp(fabric.links().size() / LINKS_PER_THREAD, 1, Math.min(cores, MOST_THREADS_UNASKED));
    }

    private int shardsPerThread() {
        int linksPerThread = fabric.links().size() / threads;
        return threads > 1 && linksPerThread >= LINKS_PER_THREAD && linksPerThread <= MOST_LINKS_TO_SPLIT ? 2 : 1;
    }

    private void place(List<Port> ports, int shard, int unit) {
        for (int i = 0; i < ports.size(); i++) {
            Port port = ports.get(i);
            siteByPort[port.index()] = new Site(shard, unit, port.node().isSwitch() ? port.number() : i);
        }
    }
}
