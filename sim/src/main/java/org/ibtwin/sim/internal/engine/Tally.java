package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.Assumption;
import org.ibtwin.sim.CongestionTree;
import org.ibtwin.sim.InterruptLoad;
import org.ibtwin.sim.PortTraffic;
import org.ibtwin.sim.Sender;
import org.ibtwin.sim.SimulationResult;
import org.ibtwin.sim.SimulationSettings;
import org.jspecify.annotations.Nullable;

/** What the ranks of one job on one shard have sent and received. Tallies add up the same in any order. */
public final class Tally {
    private static final long NOT_YET = Long.MAX_VALUE;
    private static final List<String> RECOVERY_SETTINGS = List.of("ack-timeout", "retry-count");

    private final LatencyRecorder packetLatency = new LatencyRecorder();
    private final LatencyRecorder messageLatency = new LatencyRecorder();

    // By the rank that sent.
    private final long[] firstPostPs;
    private final long[] lastDeliveryPs;
    private final long[] messageBytes;

    private final List<PathEvent> pathEvents = new ArrayList<>();
    private final List<CongestionTree> congestionTrees = new ArrayList<>();
    private @Nullable Stall longestStall;
    private @Nullable InterruptLoad interrupts;

    private long postedMessages;
    private long acknowledgedMessages;
    private long failedMessages;
    private long untimedPackets;
    private long retransmittedPackets;
    private long reorderedPackets;
    private long congestionNotifications;
    private long pendingHostEvents;
    private long postedBytes;
    private long deliveredBytes;
    private long hostLinkMessages;
    private long hostLinkBytes;

    public Tally(int ranks) {
        firstPostPs = new long[ranks];
        lastDeliveryPs = new long[ranks];
        messageBytes = new long[ranks];
        Arrays.fill(firstPostPs, NOT_YET);
    }

    public void countPosted(int rank, long bytes, long nowPs) {
        postedBytes += bytes;
        postedMessages++;
        firstPostPs[rank] = Math.min(firstPostPs[rank], nowPs);
    }

    void countPacket(int payloadBytes, long latencyPs) {
        countBytes(payloadBytes);
        packetLatency.record(latencyPs);
    }

    /** Counts delivered packets whose latency is not known. */
    public void countPackets(long packets) {
        untimedPackets += packets;
    }

    public void countBytes(long payloadBytes) {
        deliveredBytes += payloadBytes;
    }

    /** Counts a message that has crossed the link inside a host. */
    public void countCopied(long bytes) {
        countBytes(bytes);
        hostLinkMessages++;
        hostLinkBytes += bytes;
    }

    public void countReceived(int source, long bytes, long postedPs, long nowPs) {
        messageBytes[source] += bytes;
        lastDeliveryPs[source] = Math.max(lastDeliveryPs[source], nowPs);
        messageLatency.record(nowPs - postedPs);
    }

    public void countAcknowledged() {
        acknowledgedMessages++;
    }

    public void countFailed() {
        failedMessages++;
    }

    public void countRetransmitted(long packets) {
        retransmittedPackets += packets;
    }

    void countReordered() {
        reorderedPackets++;
    }

    void countCongestionNotification() {
        congestionNotifications++;
    }

    public void countHostEvents(int change) {
        pendingHostEvents += change;
    }

    /** Counts a rank's wait in vain for the sum from the switches, as a stall from itself to itself. */
    public void countMissedSum(int rank, long sincePs, long nowPs) {
        note(new PathEvent(nowPs, PathEvent.Kind.MISSED_SUM, rank, rank));
        countStall(new Stall(rank, rank, sincePs, nowPs));
    }

    public void countStall(Stall stall) {
        if (longestStall == null || Stall.BY_LENGTH.compare(stall, longestStall) > 0) {
            longestStall = stall;
        }
    }

    public void note(PathEvent event) {
        pathEvents.add(event);
    }

    /** Summed over all shards, this is 0 only when the ranks have nothing more to do or to wait for. */
    public long unfinished() {
        return postedMessages - acknowledgedMessages - failedMessages + pendingHostEvents;
    }

    /** Adds what a result is made from. */
    public void add(Tally other) {
        packetLatency.add(other.packetLatency);
        messageLatency.add(other.messageLatency);
        postedMessages += other.postedMessages;
        acknowledgedMessages += other.acknowledgedMessages;
        deliveredBytes += other.deliveredBytes;
        hostLinkMessages += other.hostLinkMessages;
        hostLinkBytes += other.hostLinkBytes;
        untimedPackets += other.untimedPackets;
        retransmittedPackets += other.retransmittedPackets;
        reorderedPackets += other.reorderedPackets;
        congestionNotifications += other.congestionNotifications;
        for (int rank = 0; rank < messageBytes.length; rank++) {
            firstPostPs[rank] = Math.min(firstPostPs[rank], other.firstPostPs[rank]);
            lastDeliveryPs[rank] = Math.max(lastDeliveryPs[rank], other.lastDeliveryPs[rank]);
            messageBytes[rank] += other.messageBytes[rank];
        }
    }

    public List<PathEvent> pathEvents() {
        return pathEvents;
    }

    public Optional<Stall> longestStall() {
        return Optional.ofNullable(longestStall);
    }

    void note(List<CongestionTree> trees) {
        congestionTrees.addAll(trees);
    }

    void note(InterruptLoad heaviest) {
        interrupts = heaviest;
    }

    public long postedMessages() {
        return postedMessages;
    }

    public long postedBytes() {
        return postedBytes;
    }

    public long deliveredBytes() {
        return deliveredBytes;
    }

    public long hostLinkBytes() {
        return hostLinkBytes;
    }

    /** Returns what a run rests on, which includes how it recovers only if it had to. */
    public static List<Assumption> assumptions(SimulationSettings settings, Fabric fabric, boolean hasResent) {
        return settings.assumptions(fabric).stream()
                .filter(assumed -> hasResent || !RECOVERY_SETTINGS.contains(assumed.setting()))
                .toList();
    }

    /** Makes the result. The delivered bytes are given, since those of unfinished messages may not be counted here. */
    public SimulationResult result(
            JobSetup setup,
            long startPs,
            long allBytes,
            SimulationSettings settings,
            TrafficEngine engine,
            List<Notice> notices) {
        List<Sender> senders = IntStream.range(0, firstPostPs.length)
                .filter(rank -> firstPostPs[rank] != NOT_YET)
                .mapToObj(rank -> sender(rank, setup.portsByRank().get(rank).getFirst()))
                .toList();
        List<Assumption> assumptions = assumptions(settings, engine.subnet().fabric(), retransmittedPackets > 0);
        List<PortTraffic> ports = engine.portTraffic();
        List<Notice> all = new ArrayList<>(notices);
        new LongCables(settings).noticeOf(ports, engine.linkDelays()).ifPresent(all::add);
        return new SimulationResult(
                settings.engine(),
                completionPs(startPs),
                allBytes,
                packetLatency.count() + untimedPackets,
                retransmittedPackets,
                reorderedPackets,
                congestionNotifications,
                postedMessages,
                postedMessages - acknowledgedMessages,
                hostLinkMessages,
                hostLinkBytes,
                senders,
                messageLatency.summary(),
                packetLatency.summary(),
                ports,
                engine.subnet().physicalLayer(settings).errors(engine.nowPs()),
                congestionTrees,
                Optional.ofNullable(interrupts),
                engine.deadlock(),
                assumptions,
                all);
    }

    public long completionPs(long startPs) {
        return Math.max(0, Arrays.stream(lastDeliveryPs).max().orElse(0) - startPs);
    }

    private Sender sender(int rank, Port port) {
        return new Sender(rank, port, messageBytes[rank], Math.max(0, lastDeliveryPs[rank] - firstPostPs[rank]));
    }
}
