package org.ibtwin.sim.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * A share of a network, which one thread at a time runs.
 *
 * <p>A unit is a switch, or a host with all its adapters. Nothing that one does can reach another within a window, so
 * each unit runs through the whole window while its state is in the cache.
 */
final class Shard {
    private record Deferred(long timePs, int portIndex, Runnable action) {}

    final int index;
    final Packets packets = new Packets();

    /** No event may be scheduled before this: the network's time between two windows, and an actor's own within one. */
    long presentPs;

    private final long windowPs;
    private final LinkPort[][] units;
    private final @Nullable Actor[][] actors;
    private final List<Deferred> deferred = new ArrayList<>();
    private final Calendar calendar;
    private final Batch batch;
    private final Prefetcher prefetcher;
    private final Agenda agenda = new Agenda();

    /** By destination shard. Two sets take turns, so that one is filled while the other is emptied. */
    private final Mailbox[][] outboxes;

    private int turn;
    private boolean isInWindow;
    private long earliestMailPs = Calendar.NEVER;
    private long lastMotionPs = -1;
    private long windowStartPs;
    private long windowEndPs;

    Shard(int index, int shardCount, int unitCount, long windowPs) {
        this.index = index;
        this.windowPs = windowPs;
        this.units = new LinkPort[unitCount][];
        this.actors = new Actor[unitCount][0];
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
        if (ports[ports.length - 1] instanceof SwitchPort port) {
            prefetcher.addSwitch(port.owner);
        }
    }

    /** Returns a place for one more actor on a port's host. */
    int freeSlot(AdapterPort port) {
        @Nullable Actor[] present = actors[port.unit];
        int slot = 0;
        while (slot < present.length && !isFree(present[slot])) {
            slot++;
        }
        if (slot == Events.MAX_PORTS) {
            throw new InputException(
                    "the host of " + port.port + " can have at most " + slot + " ranks and queue pairs at once");
        }
        return slot;
    }

    private static boolean isFree(@Nullable Actor holder) {
        return holder == null || holder.hasLeft();
    }

    void enrol(Actor actor) {
        if (actor.slot == actors[actor.unit].length) {
            actors[actor.unit] = Arrays.copyOf(actors[actor.unit], actor.slot + 1);
        }
        actors[actor.unit][actor.slot] = actor;
    }

    /** Frees the place of an actor that has no event left but timers, which harm no successor. */
    void release(Actor actor) {
        actors[actor.unit][actor.slot] = null;
    }

    /** Notes that a packet or a credit will still be on the move at this time. */
    void expectMotion(long timePs) {
        // Rarely true. A write each time would take the cache line from a thread whose shard lies next to this one.
        if (timePs > lastMotionPs) {
            lastMotionPs = timePs;
        }
    }

    long lastMotionPs() {
        return lastMotionPs;
    }

    /** Keeps for the caller's thread what touches more than this shard. */
    void afterWindow(long nowPs, Port port, Runnable action) {
        deferred.add(new Deferred(nowPs, port.index(), action));
    }

    /** Runs what the shards have kept, in an order that does not depend on them. Returns whether there was any. */
    static boolean runDeferred(Shard[] shards) {
        List<Deferred> all = shards[0].deferred;
        for (Shard shard : shards) {
            if (shard.index > 0 && !shard.deferred.isEmpty()) {
                all.addAll(shard.deferred);
                shard.deferred.clear();
            }
        }
        if (all.isEmpty()) {
            return false;
        }
        all.sort(Comparator.comparingLong(Deferred::timePs).thenComparingInt(Deferred::portIndex));
        all.forEach(item -> item.action().run());
        all.clear();
        return true;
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
        expectMotion(timePs);
        if (shard == index) {
            calendar.add(timePs, unit, event);
        } else {
            outboxes[turn][shard].post(timePs, unit, event);
            if (!isInWindow) {
                packMail(); // The next window delivers it before anything else.
            }
            if (timePs < earliestMailPs) {
                earliestMailPs = timePs;
            }
        }
    }

    /** Runs one window. All shards must run the same windows, and finish each before any starts the next. */
    void run(long window, Shard[] all) {
        for (Shard sender : all) {
            sender.outboxes[turn][index].deliver(calendar, packets);
        }
        turn ^= 1;
        earliestMailPs = Calendar.NEVER;
        windowStartPs = window * windowPs;
        windowEndPs = windowStartPs + windowPs;

        calendar.take(window, batch);
        batch.sort();
        isInWindow = true;
        runBatch();
        isInWindow = false;
        packMail();
    }

    private void packMail() {
        for (Mailbox mailbox : outboxes[turn]) {
            prefetcher.fetchFor(mailbox);
            mailbox.pack(packets);
        }
    }

    private void runBatch() {
        for (int run = 0, fetched = 0; run < batch.runs(); run++) {
            if (run == fetched) {
                fetched = prefetcher.fetchFrom(run);
            }
            agenda.load(batch, run);
            runUnit(batch.unit(run));
        }
    }

    private void runUnit(int unit) {
        LinkPort[] ports = units[unit];
        while (!agenda.isEmpty()) {
            long event = agenda.remove();
            long nowPs = windowStartPs + Events.offsetPs(event);
            if (Events.kind(event) < Events.POSTED) {
                ports[Events.port(event)].handle(nowPs, Events.kind(event), Events.argument(event));
            } else {
                Actor actor = actors[unit][Events.port(event)];
                if (actor != null) {
                    actor.handle(nowPs, Events.kind(event), Events.argument(event));
                }
            }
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
