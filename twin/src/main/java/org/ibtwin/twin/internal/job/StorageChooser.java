package org.ibtwin.twin.internal.job;

import static org.ibtwin.fabric.internal.Listing.count;
import static org.ibtwin.fabric.internal.Quantities.formatBytes;
import static org.ibtwin.fabric.internal.Quantities.formatNumber;
import static org.ibtwin.fabric.internal.Quantities.formatPicoseconds;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.twin.Measure;
import org.ibtwin.workload.internal.Storage;

/** Requests to the last hosts of a job, from all the others. */
record StorageChooser(Parameters parameters, Ranks ranks) {
    private static final int USUAL_HOSTS_PER_SERVER = 8;
    private static final long USUAL_BLOCK_BYTES = 128 << 10;
    private static final int USUAL_REQUESTS = 200;
    private static final int USUAL_OUTSTANDING = 8;

    Choice choose() {
        int requests = parameters.count(JobParameter.REQUESTS, USUAL_REQUESTS);
        Storage storage = new Storage(
                ranks.count(),
                serverRanks(),
                parameters.sizeBytes(USUAL_BLOCK_BYTES),
                parameters.share(JobParameter.READS, 1),
                requests,
                Math.min(requests, parameters.count(JobParameter.OUTSTANDING, USUAL_OUTSTANDING)),
                parameters.whole(JobParameter.SERVICE_TIME, 0),
                parameters.seed());
        return Choice.of(storage, describe(storage))
                .betweenHosts()
                .readBy((completionPs, programs) -> measures(storage, completionPs, Storage.latenciesPs(programs)));
    }

    /** The ranks of a host need not be next to each other. */
    private List<Integer> serverRanks() {
        int hosts = ranks.hostCount();
        int servers = parameters.count(JobParameter.SERVERS, Math.ceilDiv(hosts, USUAL_HOSTS_PER_SERVER));
        if (servers >= hosts) {
            throw new InputException("with " + count(servers, "server") + " among " + count(hosts, "host")
                    + ", none is left to be a client; give more hosts, or fewer servers");
        }
        Set<Integer> serverHosts = IntStream.range(0, ranks.count())
                .mapToObj(ranks::host)
                .distinct()
                .skip(hosts - servers)
                .collect(Collectors.toSet());
        return IntStream.range(0, ranks.count())
                .filter(rank -> serverHosts.contains(ranks.host(rank)))
                .boxed()
                .toList();
    }

    private String describe(Storage storage) {
        List<Port> servers =
                storage.serverRanks().stream().map(ranks.ports()::get).toList();
        return "storage (seed " + storage.seed() + "): " + count(storage.clients(), "client") + " of "
                + count(storage.serverRanks().size(), "server port") + " (" + Listing.of(servers, 2) + "), each with "
                + count(storage.requests(), "request")
                + " of " + formatBytes(storage.blockBytes()) + ", " + storage.outstanding() + " at a time, "
                + formatNumber(100 * storage.readShare()) + "% reads, served "
                + (storage.servicePs() == 0 ? "at once" : "in " + formatPicoseconds(storage.servicePs()));
    }

    private static List<Measure> measures(Storage storage, long completionPs, long[] latenciesPs) {
        if (latenciesPs.length < (long) storage.clients() * storage.requests()) {
            return List.of();
        }
        double perSecond = latenciesPs.length * 1e12 / completionPs;
        return List.of(
                new Measure("requests", perSecond, Measure.Unit.PER_SECOND),
                new Measure("block throughput", perSecond * storage.blockBytes() * 8 / 1e9, Measure.Unit.GBPS),
                Measure.ofPs("response time p50", percentile(latenciesPs, 50)),
                Measure.ofPs("response time p99", percentile(latenciesPs, 99)),
                Measure.ofPs("response time max", percentile(latenciesPs, 100)));
    }

    private static long percentile(long[] sorted, int percent) {
        return sorted[(int) Math.ceilDiv((long) sorted.length * percent, 100) - 1];
    }
}
