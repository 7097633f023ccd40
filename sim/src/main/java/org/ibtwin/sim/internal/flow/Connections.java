package org.ibtwin.sim.internal.flow;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The open connections of one rank. A message whose connection has been dropped gets a new one. */
final class Connections {
    /** A rank of a ring or a tree goes back to the same few peers, whose paths need not be found again. */
    private static final int IDLE_KEPT = 8;

    private final Map<Long, Connection> byOrderKey = new LinkedHashMap<>();

    // Most messages go where the one before did.
    private @Nullable Connection last;
    private long lastKey;

    Collection<Connection> all() {
        return byOrderKey.values();
    }

    Connection carrierOf(Message message) {
        if (last == null || lastKey != message.orderKey) {
            lastKey = message.orderKey;
            last = byOrderKey.get(lastKey);
        }
        if (last == null) {
            last = message.sender.job.connect(message.sender, message.receiver, message.serviceLevel);
            byOrderKey.put(lastKey, last);
        }
        return last;
    }

    void drop(Connection carrier, Message carried) {
        byOrderKey.remove(carried.orderKey, carrier);
        last = null;
    }

    /** Drops a message's connection if that is idle, and there are many. */
    void dropIfSpare(Message carried) {
        Connection carrier = byOrderKey.size() > IDLE_KEPT ? byOrderKey.get(carried.orderKey) : null;
        if (carrier != null && carrier.isIdle()) {
            drop(carrier, carried);
        }
    }

    void dropAllIdle() {
        all().removeIf(Connection::isIdle);
        last = null;
    }
}
