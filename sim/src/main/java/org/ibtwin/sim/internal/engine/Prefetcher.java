package org.ibtwin.sim.internal.engine;

/**
 * Brings what the next units will need into the cache.
 *
 * <p>A fabric's state is far larger than the cache, and handling an event is a chain of loads that each wait for the
 * last. Java has no prefetch instruction, but loads in a short loop do not wait for each other, so reading the same
 * memory here first overlaps the misses. It changes no result.
 */
final class Prefetcher {
    private static final int EVENTS_AHEAD = 128;

    private final Batch batch;
    private final LinkPort[][] units;
    private final Packets packets;
    private long[] arrivals = new long[0];
    private int[] arrivalUnits = new int[0];

    @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the loads.
    private long sum;

    Prefetcher(Batch batch, LinkPort[][] units, Packets packets) {
        this.batch = batch;
        this.units = units;
        this.packets = packets;
    }

    /** Fetches for a few runs of the batch, and returns the first that is left. */
    int fetchFrom(int firstRun) {
        int endRun = firstRun + 1;
        while (endRun < batch.runs() && batch.start(endRun) - batch.start(firstRun) < EVENTS_AHEAD) {
            endRun++;
        }
        int count = collectArrivals(firstRun, endRun);
        sum += arrivingPackets(count) + ports(firstRun, endRun) + whereTheyGo(count);
        return endRun;
    }

    private int collectArrivals(int firstRun, int endRun) {
        int most = batch.start(endRun) - batch.start(firstRun);
        if (most > arrivals.length) {
            arrivals = new long[2 * most];
            arrivalUnits = new int[2 * most];
        }
        int count = 0;
        for (int run = firstRun; run < endRun; run++) {
            for (int at = batch.start(run); at < batch.start(run + 1); at++) {
                // Each event is written and only arrivals are kept, since a branch here would be a coin toss.
                arrivals[count] = batch.event(at);
                arrivalUnits[count] = batch.unit(run);
                count += Events.oneIfArrival(batch.event(at));
            }
        }
        return count;
    }

    private long arrivingPackets(int count) {
        long read = 0;
        for (int i = 0; i < count; i++) {
            read += packets.touch(Events.argument(arrivals[i]));
        }
        return read;
    }

    private long whereTheyGo(int count) {
        long read = 0;
        for (int i = 0; i < count; i++) {
            read += units[arrivalUnits[i]][Events.port(arrivals[i])].touchFor(Events.argument(arrivals[i]));
        }
        return read;
    }

    private long ports(int firstRun, int endRun) {
        long read = 0;
        for (int run = firstRun; run < endRun; run++) {
            LinkPort[] ports = units[batch.unit(run)];
            if (batch.start(run + 1) - batch.start(run) >= ports.length / 2) {
                for (LinkPort port : ports) {
                    read += port == null ? 0 : port.touch();
                }
            }
        }
        return read;
    }
}
