package org.ibtwin.twin.internal.job;

import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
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
        return new Ranks(this, IntStream.range(0, count).toArray());
    }

    /**
     * Keeps equally many ports of each host, and leaves out the hosts that have fewer. That number is the size of some
     * host and a multiple of the group's, and keeps the most ranks.
     */
    Ranks inEqualHosts(int groupSize) {
        Map<Integer, Integer> sizes = sizesByHost();
        Ranks most = first(0);
        for (int size : new TreeSet<>(sizes.values()).reversed()) {
            Map<Integer, Integer> seen = new HashMap<>();
            int[] kept = IntStream.range(0, count())
                    .filter(rank -> sizes.getOrDefault(hosts[rank], 0) >= size
                            && seen.merge(hosts[rank], 1, Integer::sum) <= size)
                    .toArray();
            most = size % groupSize == 0 && kept.length > most.count() ? new Ranks(this, kept) : most;
        }
        return most;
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
        IntSummaryStatistics sizes =
                sizesByHost().values().stream().mapToInt(size -> size).summaryStatistics();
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

    private Map<Integer, Integer> sizesByHost() {
        Map<Integer, Integer> sizes = new HashMap<>();
        Arrays.stream(hosts).forEach(host -> sizes.merge(host, 1, Integer::sum));
        return sizes;
    }
}
