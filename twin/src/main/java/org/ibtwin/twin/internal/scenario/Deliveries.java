package org.ibtwin.twin.internal.scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** How many bytes a workload had delivered by when. The readings are exact, and thinned out as a run goes on. */
final class Deliveries {
    private static final int MOST_READINGS = 8192;

    record Reading(long timePs, long bytes, long postedBytes) {}

    private List<Reading> readings = new ArrayList<>();
    private int stride = 1;
    private long offered;

    void offer(Reading reading) {
        if (offered++ % stride == 0) {
            readings.add(reading);
        }
        if (readings.size() == MOST_READINGS) {
            readings = new ArrayList<>(IntStream.range(0, MOST_READINGS / 2)
                    .mapToObj(i -> readings.get(2 * i))
                    .toList());
            stride *= 2;
        }
    }

    /** Returns the first reading from a time on after which no more was delivered than some bytes in each period. */
    Optional<Reading> firstCalm(long timePs, double bytes, long periodPs) {
        return IntStream.range(1, readings.size())
                .filter(i -> readings.get(i - 1).timePs >= timePs)
                .filter(i -> readings.get(i).bytes - readings.get(i - 1).bytes
                        <= bytes * Math.ceilDiv(readings.get(i).timePs - readings.get(i - 1).timePs, periodPs))
                .mapToObj(i -> readings.get(i - 1))
                .findFirst();
    }

    /**
     * Returns the first reading from a time on after which no backlog was worked off. The last tenth of the time up to the
     * end is too short to tell.
     */
    Optional<Reading> firstSettled(long timePs, Reading end, double messageBytes) {
        long latestPs = end.timePs - (end.timePs - timePs) / 10;
        return readings.stream()
                .filter(first -> first.timePs >= timePs && first.timePs < latestPs)
                .filter(first -> !worksOffBacklog(first, end, messageBytes))
                .findFirst();
    }

    /** Tells whether more has arrived than was posted, by over two standard deviations of a Poisson count. */
    static boolean worksOffBacklog(Reading first, Reading last, double messageBytes) {
        long postedBytes = last.postedBytes - first.postedBytes;
        return last.bytes - first.bytes > postedBytes + 2 * Math.sqrt(postedBytes * messageBytes);
    }

    /** Returns the first reading from a time on, if that is before an end. */
    Optional<Reading> firstWithin(long timePs, long endPs) {
        return readings.stream()
                .filter(reading -> reading.timePs >= timePs && reading.timePs < endPs)
                .findFirst();
    }
}
