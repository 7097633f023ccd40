package org.ibtwin.sim.internal.flow;

import java.util.BitSet;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.internal.engine.RankRules;
import org.ibtwin.sim.internal.engine.Tally;
import org.ibtwin.sim.internal.flow.Message.Stage;
import org.ibtwin.sim.internal.host.HostInterface;
import org.ibtwin.wire.internal.Operation;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;
import org.jspecify.annotations.Nullable;

/** The host side of a rank: it runs the workload's program, and carries messages between that and the connections. */
final class FlowRank implements Rank {
    final FlowJob job;
    final Port port;
    final Connections connections = new Connections();
    final SenderWait waiting;

    private final int index;
    private final HostEnd end;
    private final HostInterface host;
    private final Timeline timeline;
    private final Tally tally;
    private final @Nullable Copier copier;
    private final Crossing posted = new Crossing();
    private final Crossing received = new Crossing();

    private RankProgram program = RankProgram.DONE;
    private int unfinishedMessages;

    FlowRank(FlowJob job, int index, Port port) {
        this.job = job;
        this.index = index;
        this.port = port;
        end = job.network.pipes.hostEnd(port);
        host = end.host;
        waiting = new SenderWait(job.network.pipes.from(port));
        timeline = job.network.timeline;
        tally = job.tally;
        copier = job.settings
                .hostLink()
                .map(link -> new Copier(link, end.linkEnd))
                .orElse(null);
    }

    void start(Workload workload) {
        program = workload.start(this);
    }

    @Override
    public int index() {
        return index;
    }

    @Override
    public long nowPs() {
        return timeline.nowPs() - job.startPs();
    }

    @Override
    public double payloadGbps(long messageBytes) {
        return job.settings.payloadGbps(port.link().rate(), messageBytes);
    }

    @Override
    public long roundTripPs(long messageBytes) {
        return RankRules.roundTripPs(host.times(), job.network.pipes.from(port).delayPs, messageBytes);
    }

    @Override
    public void send(int destination, long bytes, int tag) {
        sendOn(0, destination, bytes, tag);
    }

    @Override
    public void send(int destination, long bytes, int tag, int serviceLevel) {
        post(destination, bytes, tag, RankRules.checkedLevel(serviceLevel), 0);
    }

    @Override
    public void sendOn(int connection, int destination, long bytes, int tag) {
        post(destination, bytes, tag, RankRules.ROUTED_LEVEL, connection);
    }

    @Override
    public void reduce(long bytes, int tag) {
        RankRules.checkReduce(this, bytes);
        Reduction reduction = job.reductions.of(port);
        long nowPs = timeline.nowPs();
        Reduction.Part part = new Reduction.Part(bytes, RankRules.checkedTag(tag), nowPs);
        tally.countPosted(index, bytes, nowPs);
        posted.add(
                host.postedPs(nowPs, Operation.SEND, bytes), HostEvent.of(job, () -> reduction.contribute(this, part)));
    }

    @Override
    public void wakeAt(long timePs, int tag) {
        RankRules.checkWake(this, timePs);
        wake(job.startPs() + timePs, RankRules.checkedTag(tag));
    }

    @Override
    public void signal(int rank, int tag) {
        job.rank(rank).wake(timeline.nowPs() + SIGNAL_DELAY_PS, RankRules.checkedTag(tag));
    }

    /** Follows a change to these nodes. An idle connection goes, since its ends may have new LIDs. */
    void reroute(BitSet nodes) {
        connections.dropAllIdle();
        connections.all().forEach(connection -> connection.reroute(nodes));
        waiting.forgetPace();
    }

    /** Takes a message whose last byte has come in. */
    void receive(Message message) {
        host.storedPs(timeline.nowPs(), message.packing.meanPayloadBytes()); // The last packet is yet to be stored.
        received.add(
                host.receivedPs(timeline.nowPs(), Operation.RDMA_WRITE, message.packing.payloadBytes()),
                message.boundFor(Stage.RECEIVED));
    }

    /** Takes one of this rank's messages, whose ACK is on its way. */
    void acknowledge(Message message, long ackPs) {
        if (job.setup.sendQueueDepth() == Integer.MAX_VALUE) {
            unfinishedMessages--; // In a queue without a limit, it does not matter when.
        } else {
            timeline.at(ackPs, () -> unfinishedMessages--);
        }
        message.completion().scheduleAt(completedPs(ackPs));
    }

    void giveUp(Message message) {
        unfinishedMessages--;
        fail(completedPs(timeline.nowPs()), message.tag);
    }

    /** Takes a sum whose last byte has come in. */
    void receiveSum(Reduction.Part part) {
        received.add(
                host.receivedPs(timeline.nowPs(), Operation.SEND, part.bytes()),
                HostEvent.of(job, () -> tellReduced(part)));
    }

    void fail(long timePs, int tag) {
        HostEvent.of(job, () -> tellFailed(tag)).scheduleAt(timePs);
    }

    void dispatch(Message message) {
        connections.carrierOf(message).post(message);
    }

    void tellReceived(Message message) {
        int source = message.sender.index;
        tally.countReceived(source, message.packing.payloadBytes(), message.postedPs, timeline.nowPs());
        program.onReceived(source, message.tag);
    }

    void tellAcknowledged(Message message) {
        connections.dropIfSpare(message);
        tellSent(message);
    }

    void tellCopied(Message message) {
        tally.countCopied(message.packing.payloadBytes());
        message.receiver.tellReceived(message);
        tellSent(message);
    }

    private void post(int destination, long bytes, int tag, int serviceLevel, int connection) {
        RankRules.checkSend(this, job.ranks().size(), destination, bytes);
        long nowPs = timeline.nowPs();
        FlowRank receiver = job.rank(destination);
        long key = RankRules.orderKey(destination, serviceLevel, connection);
        Message message =
                new Message(this, receiver, job.packingOfWrite(bytes), RankRules.checkedTag(tag), serviceLevel, key);
        tally.countPosted(index, bytes, nowPs);
        if (copier != null && end.machine.equals(receiver.end.machine)) {
            copier.post(message, receiver.end.linkEnd);
        } else if (unfinishedMessages == job.setup.sendQueueDepth()) {
            fail(completedPs(nowPs), tag);
        } else {
            unfinishedMessages++;
            posted.add(host.postedPs(nowPs, Operation.RDMA_WRITE, bytes), message.boundFor(Stage.POSTED));
        }
    }

    private long completedPs(long endPs) {
        return host.completedPs(endPs, Operation.RDMA_WRITE, 0);
    }

    private void wake(long timePs, int tag) {
        HostEvent.of(job, () -> program.onWake(tag)).scheduleAt(timePs);
    }

    private void tellReduced(Reduction.Part part) {
        tally.countReceived(index, part.bytes(), part.postedPs(), timeline.nowPs());
        tally.countAcknowledged();
        program.onReduced(part.tag());
    }

    private void tellFailed(int tag) {
        tally.countFailed();
        program.onFailed(tag);
    }

    private void tellSent(Message message) {
        tally.countAcknowledged();
        program.onSent(message.tag);
    }
}
