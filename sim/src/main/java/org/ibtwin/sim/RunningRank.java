package org.ibtwin.sim;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibtwin.fabric.Port;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.RankProgram;
import org.ibtwin.workload.Workload;

/**
 * The host side of a rank: it runs the workload's program, and carries messages between that and the adapter.
 *
 * <p>Each crossing takes the same host latency, so messages cross in order, and an event need not say which is due.
 */
final class RunningRank implements Rank {
    /** About 53 days. A timer beyond it could overflow the clock. */
    private static final long LAST_TIME_PS = Long.MAX_VALUE / 2;

    private final int index;
    private final AdapterPort adapter;
    private final List<Port> rankPorts;
    private final Blueprint blueprint;
    private final long hostLatencyPs;

    private final Map<Integer, Connection> connections = new HashMap<>();
    private final Deque<Message> posted = new ArrayDeque<>(1);
    private final Deque<Message> received = new ArrayDeque<>(1);
    private final Deque<Message> sent = new ArrayDeque<>(1);
    private RankProgram program = RankProgram.DONE;
    private long nowPs;

    RunningRank(int index, AdapterPort adapter, List<Port> rankPorts, Blueprint blueprint) {
        this.index = index;
        this.adapter = adapter;
        this.rankPorts = rankPorts;
        this.blueprint = blueprint;
        this.hostLatencyPs = blueprint.settings().hostLatencyPs();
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
        return nowPs;
    }

    @Override
    public double payloadGbps(long messageBytes) {
        return blueprint.settings().payloadGbps(adapter.port.link().rate(), messageBytes);
    }

    @Override
    public void send(int destination, long bytes, int tag) {
        if (destination == index || destination < 0 || destination >= rankPorts.size() || bytes < 0) {
            throw new IllegalArgumentException(
                    "rank " + index + " cannot send " + bytes + " bytes to rank " + destination);
        }
        Connection connection = connections.get(destination);
        if (connection == null) {
            connection = connect(destination);
            connections.put(destination, connection);
        }
        adapter.shard.tally.countPosted(index, nowPs);
        cross(nowPs, posted, connection.post(bytes, tag, nowPs), Events.POSTED);
    }

    @Override
    public void wakeAt(long timePs, int tag) {
        if (timePs < nowPs || timePs > LAST_TIME_PS) {
            throw new IllegalArgumentException("rank " + index + " cannot wake at " + timePs + " ps");
        }
        adapter.schedule(timePs, Events.WAKE, checked(tag));
    }

    @Override
    public void signal(int rank, int tag) {
        Site site = blueprint.site(rankPorts.get(rank));
        long event = Events.of(Events.WAKE, site.slot(), checked(tag));
        adapter.shard.send(nowPs + SIGNAL_DELAY_PS, site.shard(), site.unit(), event);
    }

    /** Takes a message whose last packet has come in. */
    void deliver(long arrivalPs, Message message) {
        cross(arrivalPs, received, message, Events.RECEIVED);
    }

    void acknowledge(long arrivalPs, Connection connection, int psn) {
        for (Message done = connection.pollAcknowledged(psn); done != null; done = connection.pollAcknowledged(psn)) {
            cross(arrivalPs, sent, done, Events.SENT);
            if (!connection.isOpen()) {
                connections.remove(connection.destinationRank);
            }
        }
    }

    void handle(long timePs, int kind, int argument) {
        nowPs = timePs;
        switch (kind) {
            case Events.POSTED -> adapter.send(nowPs, posted.remove());
            case Events.RECEIVED -> {
                Message message = received.remove();
                adapter.shard.tally.countReceived(message, nowPs);
                program.onReceived(message.connection.sourceRank, message.tag);
            }
            case Events.SENT -> {
                adapter.shard.tally.countAcknowledged();
                program.onSent(sent.remove().tag);
            }
            case Events.WAKE -> program.onWake(argument);
            default -> throw new IllegalStateException("a rank got an event of kind " + kind);
        }
    }

    private void cross(long startPs, Deque<Message> queue, Message message, int kind) {
        queue.add(message);
        adapter.schedule(startPs + hostLatencyPs, kind, 0);
    }

    private Connection connect(int destination) {
        Port near = adapter.port;
        Port far = rankPorts.get(destination);
        return new Connection(index, destination, path(near, far), path(far, near), blueprint.settings());
    }

    private Connection.Path path(Port from, Port to) {
        return new Connection.Path(to.lid(), blueprint.routes().serviceLevels().of(from, to.lid()));
    }

    private static int checked(int tag) {
        if (tag < 0 || tag > MAX_TAG) {
            throw new IllegalArgumentException("a tag is 0 to " + MAX_TAG + ", not " + tag);
        }
        return tag;
    }
}
