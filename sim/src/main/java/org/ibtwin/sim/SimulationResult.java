package org.ibtwin.sim;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;

/**
 * What a run measured.
 *
 * @param engine the flow engine leaves packet latency, waiting for credit and congestion trees empty
 * @param completionPs when the last message was in its receiver's memory
 * @param deliveredBytes the payload that reached the right adapter, in order
 * @param dataPackets the packets that carried it; ACKs are not counted
 * @param retransmittedPackets those that were sent again after a NAK or a timeout
 * @param reorderedPackets those that adaptive routing delivered after one that was sent later
 * @param congestionNotifications the BECNs that reached senders
 * @param failedMessages those that were posted and never acknowledged
 * @param hostLinkMessages those of the messages that crossed the link inside a host, and no adapter
 * @param hostLinkBytes their part of the delivered bytes
 * @param senders the ranks that posted anything
 * @param messageLatency from posting a message until all of it is in the receiver's memory
 * @param packetLatency from a packet's first bit leaving its adapter until the far adapter has taken it in
 * @param ports every cabled port, in the fabric's order
 * @param linkErrors both directions of each link that was not perfect
 * @param congestionTrees those that were seen during the run, whatever traffic made them; most victims first
 * @param interrupts of the port that took most of a processor; empty if programs poll
 * @param assumptions the figures that the dump does not give and the user did not set
 * @param notices why this run's figures may be off, as when the flow engine meets heavy contention
 */
public record SimulationResult(
        SimulationEngine engine,
        long completionPs,
        long deliveredBytes,
        long dataPackets,
        long retransmittedPackets,
        long reorderedPackets,
        long congestionNotifications,
        long messages,
        long failedMessages,
        long hostLinkMessages,
        long hostLinkBytes,
        List<Sender> senders,
        Latencies messageLatency,
        Latencies packetLatency,
        List<PortTraffic> ports,
        List<LinkErrors> linkErrors,
        List<CongestionTree> congestionTrees,
        Optional<InterruptLoad> interrupts,
        Optional<Deadlock> deadlock,
        List<Assumption> assumptions,
        List<Notice> notices) {
    public SimulationResult {
        senders = List.copyOf(senders);
        ports = List.copyOf(ports);
        congestionTrees = List.copyOf(congestionTrees);
        linkErrors = List.copyOf(linkErrors);
        assumptions = List.copyOf(assumptions);
        notices = List.copyOf(notices);
    }

    /** Returns the mean of the senders' throughputs. */
    public double meanHostGbps() {
        return senders.stream().mapToDouble(Sender::gbps).average().orElse(0);
    }

    /** Returns how many packets, ACKs included, were dropped or damaged on the way. */
    public long discardedPackets() {
        return ports.stream().mapToLong(PortTraffic::lostPackets).sum();
    }

    /** Returns up to {@code count} ports, those that spent the longest sending first. */
    public List<PortTraffic> busiest(int count) {
        return top(count, PortTraffic::busyPs);
    }

    /** Returns up to {@code count} ports, those that waited the longest for credit first. */
    public List<PortTraffic> mostBlocked(int count) {
        return top(count, PortTraffic::blockedPs);
    }

    /** Returns this with more assumptions before its own, such as those made in placing the ranks. */
    public SimulationResult alsoAssuming(List<Assumption> more) {
        return with(Stream.concat(more.stream(), assumptions.stream()).toList(), notices);
    }

    SimulationResult alsoNoting(List<Notice> more) {
        return with(assumptions, Stream.concat(more.stream(), notices.stream()).toList());
    }

    private SimulationResult with(List<Assumption> allAssumptions, List<Notice> allNotices) {
        return new SimulationResult(
                engine,
                completionPs,
                deliveredBytes,
                dataPackets,
                retransmittedPackets,
                reorderedPackets,
                congestionNotifications,
                messages,
                failedMessages,
                hostLinkMessages,
                hostLinkBytes,
                senders,
                messageLatency,
                packetLatency,
                ports,
                linkErrors,
                congestionTrees,
                interrupts,
                deadlock,
                allAssumptions,
                allNotices);
    }

    private List<PortTraffic> top(int count, ToLongFunction<PortTraffic> measure) {
        return ports.stream()
                .filter(port -> measure.applyAsLong(port) > 0)
                .sorted((a, b) -> Long.compare(measure.applyAsLong(b), measure.applyAsLong(a)))
                .limit(count)
                .toList();
    }
}
