package org.ibtwin.sim.internal.engine;

import java.util.List;

/**
 * The share of a network that one thread runs.
 *
 * <p>A unit is a switch, or a host with all its adapters. Nothing that one does can reach another within a window, so
 * each unit runs through the whole window while its state is in the cache.
 */
final class Shard {
    final int index;
    final Packets packets = new Packets();

    /** That of the job that is running. */
    Tally tally = new Tally(0);

    private final long windowPs;
    private final LinkPort[][] units;
    private final Calendar calendar;
    private final Batch batch;
    private final Prefetcher prefetcher;
    private final Agenda agenda = new Agenda();

    /** By destination shard. Two sets take turns, so that one is filled while the other is emptied. */
    private final Mailbox[][] outboxes;

    private int turn;
    private long earliestMailPs = Calendar.NEVER;
    private long windowStartPs;
    private long windowEndPs;

    Shard(int index, int shardCount, int unitCount, long windowPs) {
        this.index = index;
        this.windowPs = windowPs;
        this.units = new LinkPort[unitCount][];
        this.calendar = new Calendar(windowPs);
        this.batch = new Batch(unitCount, windowPs);
        this.prefetcher = new Prefetcher(batch, units, packets);
        this.outboxes = new Mailbox[2][shardCount];
        for (Mailbox[] set : outboxes) {
            for (int shard = 0; shard < shardCount; shard++) {
                set[shard] = new Mailbox();
            }
        }
    }

    void setUnit(int unit, LinkPort[] ports) {
        units[unit] = ports;
    }

    /** Schedules an event for the unit that is running. */
    void schedule(long timePs, int unit, long event) {
        if (timePs < windowEndPs) {
            agenda.add(Events.withOffset(event, timePs - windowStartPs));
        } else {
            calendar.add(timePs, unit, event);
        }
    }

    /** Schedules an event for any unit, a window or more ahead. */
    void send(long timePs, int shard, int unit, long event) {
        if (shard == index) {
            calendar.add(timePs, unit, event);
        } else {
            outboxes[turn][shard].post(timePs, unit, event, packets);
            earliestMailPs = Math.min(earliestMailPs, timePs);
        }
    }

    /** Runs one window. All shards must run the same windows, and finish each before any starts the next. */
    void run(long window, List<Shard> all) {
        for (Shard sender : all) {
            sender.outboxes[turn][index].deliver(calendar, packets);
        }
        turn ^= 1;
        earliestMailPs = Calendar.NEVER;
        windowStartPs = window * windowPs;
        windowEndPs = windowStartPs + windowPs;

        calendar.take(window, batch);
        batch.sort();
        for (int run = 0, fetched = 0; run < batch.runs(); run++) {
            if (run == fetched) {
                fetched = prefetcher.fetchFrom(run);
            }
            agenda.load(batch, run);
            runUnit(units[batch.unit(run)]);
        }
    }

    private void runUnit(LinkPort[] ports) {
        while (!agenda.isEmpty()) {
            long event = agenda.remove();
            long nowPs = windowStartPs + Events.offsetPs(event);
            ports[Events.port(event)].handle(nowPs, Events.kind(event), Events.argument(event));
        }
    }

    /** Returns the first window in which this shard, or one that it has sent mail to, has work. */
    long nextWindow() {
        long mailWindow = earliestMailPs == Calendar.NEVER ? Calendar.NEVER : earliestMailPs / windowPs;
        return Math.min(calendar.nextWindow(), mailWindow);
    }

    int packetsUnderWay() {
        int count = packets.live();
        for (Mailbox mailbox : outboxes[turn]) {
            count += mailbox.packetCount();
        }
        return count;
    }

    int lastEventCount() {
        return batch.size();
    }
}
