package org.ibtwin.sim.internal.engine;

/**
 * Brings what the next units will need into the cache.
 *
 * <p>A fabric's state is far larger than the cache, and handling an event is a chain of loads that each wait for the
 * last. Java has no prefetch instruction, but loads in a short loop do not wait for each other. So each loop here takes
 * many chains one step further, and their misses overlap. It changes no result.
 */
final class Prefetcher {
    private static final int EVENTS_AHEAD = 128;

    /** A run's ports are fetched only if they are at most three for each event, and the last run may be of any size. */
    private static final int MOST_PORTS = 3 * EVENTS_AHEAD + Events.MAX_PORTS;

    private final Batch batch;
    private final LinkPort[][] units;
    private final Packets packets;

    /** By unit. The switches come before all hosts. */
    private final Switch[] switches;

    private int switchCount;

    private int[] arrivals = new int[0];
    private int[] arrivalUnits = new int[0];
    private int arrivalCount;

    /** The packets at the heads of output queues. */
    private final int[] heads = new int[MOST_PORTS];

    private int headCount;

    private final Source[] sources = new Source[MOST_PORTS];
    private int sourceCount;

    @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the loads.
    private long sum;

    Prefetcher(Batch batch, LinkPort[][] units, Packets packets) {
        this.batch = batch;
        this.units = units;
        this.switches = new Switch[units.length];
        this.packets = packets;
    }

    void addSwitch(Switch next) {
        switches[switchCount++] = next;
    }

    /** Fetches for a few runs of the batch, and returns the first that is left. */
    int fetchFrom(int firstRun) {
        boolean areSwitches = isSwitch(firstRun);
        int endRun = firstRun + 1;
        while (endRun < batch.runs()
                && batch.start(endRun) - batch.start(firstRun) < EVENTS_AHEAD
                && isSwitch(endRun) == areSwitches) {
            endRun++;
        }
        collectArrivals(firstRun, endRun);
        sum += arrivingPackets() + (areSwitches ? forSwitches(firstRun, endRun) : forHosts(firstRun, endRun));
        return endRun;
    }

    void fetchFor(Mailbox outgoing) {
        sum += outgoing.touch(packets);
    }

    private long forSwitches(int firstRun, int endRun) {
        return switchPorts(firstRun, endRun) + queueHeads() + tableEntries() + packetsBehindHeads();
    }

    private long forHosts(int firstRun, int endRun) {
        long read = cargoPlaces() + hostPorts(firstRun, endRun);
        return read + cargoes() + sources() + whatTakesThem() + whatTheySend();
    }

    private boolean isSwitch(int run) {
        return batch.unit(run) < switchCount;
    }

    private void collectArrivals(int firstRun, int endRun) {
        int most = batch.start(endRun) - batch.start(firstRun);
        if (most > arrivals.length) {
            arrivals = new int[2 * most];
            arrivalUnits = new int[2 * most];
        }
        int count = 0;
        for (int run = firstRun; run < endRun; run++) {
            int unit = batch.unit(run);
            for (int at = batch.start(run), end = batch.start(run + 1); at < end; at++) {
                // Each event is written and only arrivals are kept, since a branch here would be a coin toss.
                long event = batch.event(at);
                arrivals[count] = Events.argument(event);
                arrivalUnits[count] = unit;
                count += Events.oneIfArrival(event);
            }
        }
        arrivalCount = count;
    }

    private long arrivingPackets() {
        long read = 0;
        for (int i = 0; i < arrivalCount; i++) {
            read += packets.touch(arrivals[i]);
        }
        return read;
    }

    private long switchPorts(int firstRun, int endRun) {
        long read = 0;
        int count = 0;
        for (int run = firstRun; run < endRun; run++) {
            if (usesMostPorts(run)) {
                for (LinkPort port : units[batch.unit(run)]) {
                    if (port instanceof SwitchPort output) {
                        read += output.touch();
                        heads[count] = output.queue(0).peek();
                        count += Integer.signum(heads[count]); // Drops NONE, which is 0, without a branch.
                    }
                }
            }
        }
        headCount = count;
        return read;
    }

    private long queueHeads() {
        long read = 0;
        for (int i = 0; i < headCount; i++) {
            read += packets.touch(heads[i]);
        }
        return read;
    }

    private long tableEntries() {
        long read = 0;
        for (int i = 0; i < arrivalCount; i++) {
            read += switches[arrivalUnits[i]].entry(packets.destinationLid(arrivals[i]));
        }
        return read;
    }

    private long packetsBehindHeads() {
        long read = 0;
        for (int i = 0; i < headCount; i++) {
            read += packets.touch(packets.next(heads[i])) + packets.touch(packets.nextTurn(heads[i]));
        }
        return read;
    }

    private long hostPorts(int firstRun, int endRun) {
        long read = 0;
        int count = 0;
        for (int run = firstRun; run < endRun; run++) {
            if (usesMostPorts(run)) {
                for (LinkPort port : units[batch.unit(run)]) {
                    read += port.touch();
                    Source next = ((AdapterPort) port).nextSource();
                    if (next != null) {
                        sources[count++] = next;
                    }
                }
            }
        }
        sourceCount = count;
        return read;
    }

    private long sources() {
        long read = 0;
        for (int i = 0; i < sourceCount; i++) {
            read += sources[i].touch();
        }
        return read;
    }

    private long whatTheySend() {
        long read = 0;
        for (int i = 0; i < sourceCount; i++) {
            read += sources[i].touchAround();
        }
        return read;
    }

    private long cargoPlaces() {
        long read = 0;
        for (int i = 0; i < arrivalCount; i++) {
            read += packets.touchCargoPlace(arrivals[i]);
        }
        return read;
    }

    private long cargoes() {
        long read = 0;
        for (int i = 0; i < arrivalCount; i++) {
            read += packets.cargo(arrivals[i]).touch();
        }
        return read;
    }

    private long whatTakesThem() {
        long read = 0;
        for (int i = 0; i < arrivalCount; i++) {
            read += packets.cargo(arrivals[i]).touchEnd(packets.isAnswer(arrivals[i]));
        }
        return read;
    }

    private boolean usesMostPorts(int run) {
        return batch.start(run + 1) - batch.start(run) >= units[batch.unit(run)].length / 2;
    }
}
