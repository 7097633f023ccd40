package org.ibtwin.twin.internal.scenario;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.routing.trace.Hop;
import org.ibtwin.routing.trace.Trace;
import org.ibtwin.sim.internal.engine.JobSetup;
import org.ibtwin.twin.internal.job.JobHosts;
import org.ibtwin.workload.internal.streams.Stream.Channel;

/**
 * Keeps the two paths between two ranks apart, and tells where they meet all the same. A path needs the way of its ACKs
 * too, so LIDs whose routes are apart do not yet make paths that are.
 */
record PathPairs(Routes routes, List<List<Port>> portsByRank) implements JobSetup.SourceLids {
    private static final int MOST_PAIRS = 1000;

    private record End(Port port, int lid) {}

    @Override
    public boolean areSwapped(int sender, int receiver) {
        List<Port> ports = portsByRank.get(sender);
        return ports.size() == 1
                && ports.getFirst().lmc() > 0
                && shared(sender, receiver, true).size()
                        < shared(sender, receiver, false).size();
    }

    /** Checks streams by their channels, and a job, whose ranks may all talk, by up to a thousand pairs. */
    Optional<Notice> check(Load load, boolean hasHostLink) {
        int[] hosts = JobHosts.hostIndexes(
                routes.fabric(), portsByRank.stream().map(List::getFirst).toList());
        List<Channel> pairs = (load instanceof Load.OfStreams periodic
                        ? periodic.streams().streams().stream().flatMap(stream -> stream.channels().stream())
                        : anyPairs())
                .filter(pair -> pair.source() != pair.destination())
                .filter(pair -> !hasHostLink || hosts[pair.source()] != hosts[pair.destination()])
                .distinct()
                .toList();
        List<Channel> weak =
                pairs.stream().filter(pair -> !shared(pair).isEmpty()).toList();
        return weak.stream()
                .findFirst()
                .map(pair -> new Notice(
                                "paths-not-apart",
                                "failover cannot get round what both paths cross, for " + weak.size() + " of the "
                                        + Listing.count(pairs.size(), "pair") + " of ranks checked; "
                                        + end(pair.source(), false).port + " -> " + end(pair.destination(), false).port
                                        + " needs " + Listing.of(List.copyOf(shared(pair)), 2))
                        .withItems(shared(pair)));
    }

    private Stream<Channel> anyPairs() {
        int ranks = portsByRank.size();
        if ((long) ranks * ranks <= MOST_PAIRS) {
            return IntStream.range(0, ranks * ranks).mapToObj(i -> new Channel(i / ranks, i % ranks));
        }
        SplittableRandom random = new SplittableRandom(1);
        return Stream.generate(() -> new Channel(random.nextInt(ranks), random.nextInt(ranks)))
                .limit(MOST_PAIRS);
    }

    private Set<Object> shared(Channel pair) {
        return shared(pair.source(), pair.destination(), areSwapped(pair.source(), pair.destination()));
    }

    /** Leaves out a rank's only cable and the switch at its end, which no choice of paths could avoid. */
    private Set<Object> shared(int sender, int receiver, boolean swapped) {
        Set<Object> both = crossed(end(sender, swapped), end(receiver, false));
        both.retainAll(crossed(end(sender, !swapped), end(receiver, true)));
        for (int rank : List.of(sender, receiver)) {
            if (portsByRank.get(rank).size() == 1) {
                Port only = portsByRank.get(rank).getFirst();
                both.remove(only.link());
                both.remove(only.peer().node());
            }
        }
        return both;
    }

    private End end(int rank, boolean isSecond) {
        List<Port> ports = portsByRank.get(rank);
        Port port = isSecond ? ports.getLast() : ports.getFirst();
        return new End(port, port.lid() + (isSecond && ports.size() == 1 && port.lmc() > 0 ? 1 : 0));
    }

    /** Returns the links and switches, there and back. */
    private Set<Object> crossed(End a, End b) {
        Set<Object> crossed = new LinkedHashSet<>();
        for (Trace trace : List.of(Trace.of(routes, a.port, b.lid), Trace.of(routes, b.port, a.lid))) {
            for (Hop hop : trace.hops()) {
                crossed.add(hop.link());
                if (hop.in().node().isSwitch()) {
                    crossed.add(hop.in().node());
                }
            }
        }
        return crossed;
    }
}
