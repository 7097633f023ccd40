package org.ibtwin.twin.internal.job;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.HostFigure;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.sim.SimulationEngine;
import org.ibtwin.sim.SimulationSettings;

/** The ports that a job can run on, in rank order. */
public final class Ranks {
    private final List<Port> ports;
    private final int[] hosts;
    private final SimulationSettings settings;

    public Ranks(Fabric fabric, List<Port> ports, SimulationSettings settings) {
        this.ports = ports;
        this.hosts = JobHosts.hostIndexes(fabric, ports);
        this.settings = settings;
    }

    private Ranks(Ranks all, int[] kept) {
        this.ports = Arrays.stream(kept).mapToObj(all.ports::get).toList();
        this.hosts = Arrays.stream(kept).map(rank -> all.hosts[rank]).toArray();
        this.settings = all.settings;
    }

    Ranks first(int count) {
        return between(0, count);
    }

    Ranks between(int fromRank, int toRank) {
        return new Ranks(this, IntStream.range(fromRank, toRank).toArray());
    }

    /** Returns all ranks of the hosts that the first so many are on. */
    Ranks onHostsOfFirst(int count) {
        Set<Integer> busy = first(count).sizesByHost().keySet();
        return where(rank -> busy.contains(hosts[rank]));
    }

    /**
     * Returns the ways to keep equally many ports of each host, and leave out the hosts that have fewer, with the largest
     * hosts first. Each size is that of some host, and suits groups of ranks.
     */
    List<Ranks> inEqualHosts(int groupSize) {
        Map<Integer, Integer> sizes = sizesByHost();
        List<Ranks> ways = new ArrayList<>();
        for (int size : new TreeSet<>(sizes.values()).reversed()) {
            Map<Integer, Integer> seen = new HashMap<>();
            if (suits(size, groupSize)) {
                ways.add(where(rank -> sizes.getOrDefault(hosts[rank], 0) >= size
                        && seen.merge(hosts[rank], 1, Integer::sum) <= size));
            }
        }
        return ways;
    }

    /** Tells whether a rank is on the same host as the one before it. */
    boolean cutsHost(int rank) {
        return rank > 0 && rank < count() && island(rank - 1) == island(rank);
    }

    /** Tells whether most ranks have another place in their host than the one that is so many further on. */
    boolean changePlaceEvery(int step) {
        Map<Integer, Integer> seen = new HashMap<>();
        int[] places = new int[count()];
        Arrays.setAll(places, rank -> seen.merge(hosts[rank], 1, Integer::sum));
        int hops = count() - step;
        long changes = IntStream.range(0, hops)
                .filter(rank -> places[rank] != places[rank + step])
                .count();
        return 2 * changes > hops;
    }

    IntSummaryStatistics hostSizes() {
        return sizesByHost().values().stream().mapToInt(size -> size).summaryStatistics();
    }

    public int hostCount() {
        return (int) Arrays.stream(hosts).distinct().count();
    }

    /** Tells whether some ranks are on one host, and have no link there to talk over. */
    public boolean lackHostLink() {
        return !hasHostLink() && shareHosts();
    }

    /** Tells whether some ranks are on one host, and talk over its link. */
    public boolean shareHostLinks() {
        return hasHostLink() && shareHosts();
    }

    /** Returns a warning if hosts with a link inside have unequal numbers of ports, since the fewest set the pace. */
    List<Notice> unevenHosts() {
        if (!hasHostLink()) {
            return List.of();
        }
        IntSummaryStatistics sizes = hostSizes();
        return sizes.getMin() < sizes.getMax()
                ? List.of(new Notice(
                        "uneven-hosts",
                        "these hosts have from " + sizes.getMin() + " to " + sizes.getMax()
                                + " ranks, and those with the fewest set the pace; to leave out storage adapters and other"
                                + " machines, give hosts such as 'gpu[01-64] mlx5_[0-7]', or '8 of gpu[01-64]'"))
                : List.of();
    }

    boolean shareHosts() {
        return hostCount() < count();
    }

    boolean needNoFabric() {
        return hasHostLink() && hostCount() == 1;
    }

    boolean hasHostLink() {
        return settings.hostLink().isPresent();
    }

    boolean haveCongestionControl() {
        return settings.congestionControl().isPresent();
    }

    SimulationEngine engine() {
        return settings.engine();
    }

    /** Tells whether the hosts copy GPU data through their memory. */
    boolean stageCopies() {
        return Double.isFinite(settings.hostProfile(ports.getFirst()).get(HostFigure.STAGING_RATE));
    }

    List<Port> ports() {
        return ports;
    }

    int count() {
        return ports.size();
    }

    int host(int rank) {
        return hosts[rank];
    }

    /** Returns a number that ranks have in common if the link inside a host joins them. */
    int island(int rank) {
        return hasHostLink() ? hosts[rank] : rank;
    }

    /** A host holds whole groups or, if none could, a group takes whole hosts. */
    private boolean suits(int hostSize, int groupSize) {
        return groupSize <= hostSizes().getMax() ? hostSize % groupSize == 0 : groupSize % hostSize == 0;
    }

    private Ranks where(IntPredicate isKept) {
        return new Ranks(this, IntStream.range(0, count()).filter(isKept).toArray());
    }

    private Map<Integer, Integer> sizesByHost() {
        Map<Integer, Integer> sizes = new HashMap<>();
        Arrays.stream(hosts).forEach(host -> sizes.merge(host, 1, Integer::sum));
        return sizes;
    }
}
