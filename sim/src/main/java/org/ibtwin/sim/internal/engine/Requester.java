package org.ibtwin.sim.internal.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The sending side of a rank's connections: it keeps each in its adapter's queue while it has packets, and acts on
 * ACKs, NAKs and timeouts. A connection whose retries run out fails all its messages; the next one gets a new connection.
 */
final class Requester {
    private final RunningRank rank;
    private final AdapterPort adapter;
    private final Function<Integer, Connection> connector;
    private final Map<Integer, Connection> connections = new HashMap<>();

    Requester(RunningRank rank, AdapterPort adapter, Function<Integer, Connection> connector) {
        this.rank = rank;
        this.adapter = adapter;
        this.connector = connector;
    }

    Connection connectionTo(int destination) {
        return connections.computeIfAbsent(destination, connector);
    }

    void send(long nowPs, Message message) {
        message.connection.enqueue(message);
        settle(nowPs, message.connection);
    }

    /** An ACK covers its own sequence number. A NAK names the one that the responder lacks. */
    void acknowledge(long nowPs, Connection connection, int psn, boolean isNak) {
        if (connection.hasFailed()) {
            return;
        }
        if (connection.acknowledgeBefore(nowPs, isNak ? psn : psn + 1) && isNak) {
            connection.retry();
        }
        settle(nowPs, connection);
    }

    /** Retries each connection whose ACK is overdue, and returns the next deadline. */
    long expire(long nowPs) {
        long nextPs = Calendar.NEVER;
        for (Connection connection : List.copyOf(connections.values())) {
            if (connection.deadlinePs() <= nowPs) {
                connection.retry();
                settle(nowPs, connection);
            }
            nextPs = Math.min(nextPs, connection.deadlinePs());
        }
        return nextPs;
    }

    private void settle(long nowPs, Connection connection) {
        for (Message message = connection.pollFinished(); message != null; message = connection.pollFinished()) {
            if (connection.isAcknowledged(message)) {
                rank.complete(nowPs, message);
            } else {
                adapter.shard.tally.countFailed();
            }
        }
        if (connection.isDone() || connection.hasFailed()) {
            connections.remove(connection.destinationRank, connection);
        }
        adapter.update(nowPs, connection);
    }
}
