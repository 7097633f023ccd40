package org.ibtwin.sim.internal.engine;

import java.util.Arrays;

/**
 * Events from one shard to another, and the packets that go with them. One window fills it and the next empties it.
 * Both go straight through memory, and the reader leaves the packets as they are, since a cache line is slow to change cores.
 */
final class Mailbox {
    private static final int LETTER = 3;

    private final Packets packets = new Packets();
    private long[] letters = new long[LETTER];
    private int end;

    void post(long timePs, int unit, long event, Packets from) {
        if (end == letters.length) {
            letters = Arrays.copyOf(letters, 2 * end);
        }
        letters[end] = timePs;
        letters[end + 1] = unit;
        letters[end + 2] = carry(event, from, packets);
        end += LETTER;
        if (Events.kind(event) == Events.ARRIVAL) {
            from.free(Events.argument(event));
        }
    }

    void deliver(Calendar calendar, Packets to) {
        if (end == 0) {
            return;
        }
        for (int at = 0; at < end; at += LETTER) {
            calendar.add(letters[at], (int) letters[at + 1], carry(letters[at + 2], packets, to));
        }
        end = 0;
        packets.clear();
    }

    int packetCount() {
        return packets.live();
    }

    private static long carry(long event, Packets from, Packets to) {
        if (Events.kind(event) != Events.ARRIVAL) {
            return event;
        }
        return Events.of(Events.ARRIVAL, Events.port(event), to.copyFrom(from, Events.argument(event)));
    }
}
