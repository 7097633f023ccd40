package org.ibtwin.sim.internal.engine;

/**
 * Events from one shard to another, and the packets that go with them. One window fills it and the next empties it.
 *
 * <p>Packets are packed together at the end of a window, so that their cache misses overlap, and the places that
 * they free are still in the cache when the incoming ones take them. The reader writes to no letter and no packet, since a
 * cache line is slow to change cores.
 */
final class Mailbox {
    private final Letters arrivals = new Letters();
    private final Letters others = new Letters();

    /** Those of the arrivals that are packed so far. */
    private final Packets packets = new Packets();

    /** An arrival's packet stays with the sender until {@link #pack}. */
    void post(long timePs, int unit, long event) {
        (Events.kind(event) == Events.ARRIVAL ? arrivals : others).add(timePs, unit, event);
    }

    /** Reads what {@link #pack} will need, for the {@link Prefetcher}. */
    long touch(Packets from) {
        long read = 0;
        for (int i = packets.live(); i < arrivals.size(); i++) {
            int packet = Events.argument(arrivals.event(i));
            read += from.touch(packet) + from.touchCargoPlace(packet);
        }
        return read;
    }

    void pack(Packets from) {
        for (int i = packets.live(); i < arrivals.size(); i++) {
            long arrival = arrivals.event(i);
            arrivals.setEvent(i, carry(arrival, from, packets));
            from.free(Events.argument(arrival));
        }
    }

    void deliver(Calendar calendar, Packets to) {
        if (arrivals.size() + others.size() == 0) {
            return;
        }
        for (int i = 0; i < arrivals.size(); i++) {
            calendar.add(arrivals.timePs(i), arrivals.unit(i), carry(arrivals.event(i), packets, to));
        }
        for (int i = 0; i < others.size(); i++) {
            calendar.add(others.timePs(i), others.unit(i), others.event(i));
        }
        arrivals.clear();
        others.clear();
        packets.clear();
    }

    int packetCount() {
        return packets.live();
    }

    private static long carry(long arrival, Packets from, Packets to) {
        return Events.of(Events.ARRIVAL, Events.port(arrival), to.copyFrom(from, Events.argument(arrival)));
    }
}
