package org.ibtwin.routing.repair;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.tables.Destination;
import org.ibtwin.routing.internal.tables.EndPorts;
import org.ibtwin.routing.internal.tables.HostPaths;
import org.ibtwin.routing.internal.tables.Pairings;
import org.ibtwin.routing.internal.tables.Parts;
import org.ibtwin.routing.score.Bandwidth;
import org.ibtwin.routing.score.Scorer;

/**
 * Tells what failures would cost, each by itself. It is prepared once, and then touches only the destinations and the
 * sampled flows that a failure concerns. Any number of threads may ask, and get the same answers.
 *
 * <p>Unlike a {@link Repair}, it moves no traffic to make way for what is diverted. That would take several times as
 * long, and credit a failure with gains that were there to be had without it.
 */
public final class FailureStudy {
    private final ForwardingTables tables;
    private final List<Notice> notices;
    private final Draft intact;
    private final SwitchGraph graph;
    private final Parts intactParts;
    private final List<Port> hosts;
    private final int[] destinationOfLid;
    private final int[] rankOfLid;
    private final SampledTraffic traffic;

    private FailureStudy(ForwardingTables tables, List<Notice> notices, int pairings, long seed) {
        this.tables = tables;
        this.notices = List.copyOf(notices);
        intact = new DraftLoader(tables, null).draft();
        graph = intact.graph();
        intactParts = intact.parts();
        HostPaths paths = new HostPaths(graph, new EndPorts(tables.fabric()));
        hosts = paths.hosts();
        destinationOfLid = positionsByLid(intact.destinations().stream().mapToInt(Destination::lid));
        rankOfLid = positionsByLid(hosts.stream().mapToInt(Port::lid));
        Bandwidth before = new Scorer(tables).bandwidth(pairings, seed);
        traffic = new SampledTraffic(paths, new Pairings(paths, pairings, seed), entriesOf(intact), before);
    }

    /** Prepares with the pairings of {@link Scorer#bandwidth()}. */
    public static FailureStudy of(ForwardingTables tables) {
        return of(tables, Scorer.DEFAULT_PAIRINGS, Scorer.DEFAULT_SEED);
    }

    /**
     * Prepares a study. Faulty tables are repaired first, with a notice, so that no failure is blamed for their faults.
     *
     * @throws InputException if a LID is invalid or shared, or if there are fewer than two hosts
     */
    public static FailureStudy of(ForwardingTables tables, int pairings, long seed) {
        MendedTables start = MendedTables.of(tables);
        List<Notice> notices = new ArrayList<>(start.notices());
        if (start.changedEntries() > 0) {
            notices.add(new Notice(
                    "repaired-first",
                    "the tables had faults before any failure; costs are measured after a repair that changed "
                            + start.changedEntries() + " entries"));
        }
        return new FailureStudy(start.tables(), notices, pairings, seed);
    }

    /** Returns the tables that each failure starts from. */
    public ForwardingTables tables() {
        return tables;
    }

    public List<Notice> notices() {
        return notices;
    }

    /** Fails links of the tables' fabric together. For a switch, give all of its links. */
    public FailureCost costOf(Collection<Link> failedLinks) {
        Set<Link> failed = Set.copyOf(failedLinks);
        int[] channels = channelsOf(failed);
        if (channels.length == 0) {
            return cost(cutOff(failed, intactParts), 0, 0, false, entriesOf(intact), new BitSet());
        }
        Draft draft = intact.branch();
        int[] concerned = Arrays.stream(channels)
                .flatMap(channel -> Arrays.stream(draft.fail(channel)))
                .sorted()
                .distinct()
                .filter(destination ->
                        !isUnplugged(intact.destinations().get(destination).port(), failed))
                .toArray();
        Mender mender = new Mender(draft, Arrays.stream(concerned), null);
        BitSet cutOff = cutOff(failed, draft.parts());
        BitSet rerouted = new BitSet();
        if (mender.tryMend()) {
            Arrays.stream(draft.edited())
                    .map(destination ->
                            rankOfLid[intact.destinations().get(destination).lid()])
                    .filter(rank -> rank >= 0)
                    .forEach(rerouted::set);
            return cost(cutOff, mender.brokenEntries(), draft.changedEntries(), false, entriesOf(draft), rerouted);
        }
        MendedTables wider = MendedTables.of(tablesWithout(failed));
        rerouted.set(0, hosts.size());
        return cost(
                cutOff,
                mender.brokenEntries(),
                wider.changedEntries(),
                wider.routedAfresh(),
                wider.tables()::port,
                rerouted);
    }

    private ForwardingTables tablesWithout(Set<Link> failed) {
        ForwardingTables.Builder copy = ForwardingTables.builder(tables.fabric().without(failed));
        IntStream.range(0, graph.switchCount()).forEach(s -> copy.setTable(s, tables.table(s)));
        return copy.build();
    }

    private FailureCost cost(
            BitSet cutOff, int broken, int changed, boolean afresh, IntBinaryOperator entries, BitSet rerouted) {
        List<Port> ports = cutOff.stream().mapToObj(hosts::get).toList();
        return new FailureCost(
                ports, broken, changed, afresh, traffic.before(), traffic.after(entries, rerouted, cutOff));
    }

    private int[] channelsOf(Set<Link> links) {
        List<Link> known = tables.fabric().links();
        for (Link link : links) {
            if (link.index() >= known.size() || !known.get(link.index()).equals(link)) {
                throw new IllegalArgumentException(link + " is a link of another fabric than the tables'");
            }
        }
        return links.stream()
                .filter(Link::joinsSwitches)
                .flatMap(link -> Stream.of(link.a(), link.b()))
                .mapToInt(port -> graph.channelAt(port.node().switchIndex(), port.number()))
                .sorted()
                .toArray();
    }

    /** Returns the ranks of the hosts that are cut off. A fabric in parts has a largest piece of each. */
    private BitSet cutOff(Set<Link> failed, Parts pieces) {
        int[] hostsOfPiece = new int[pieces.count()];
        BitSet cutOff = new BitSet();
        for (int rank = 0; rank < hosts.size(); rank++) {
            if (isUnplugged(hosts.get(rank), failed)) {
                cutOff.set(rank);
            } else {
                hostsOfPiece[pieces.of(EndPorts.switchIndex(hosts.get(rank)))]++;
            }
        }
        int[] largestPiece = new int[intactParts.count()];
        Arrays.fill(largestPiece, SwitchGraph.NONE);
        for (int s = 0; s < graph.switchCount(); s++) {
            int largest = largestPiece[intactParts.of(s)];
            if (largest == SwitchGraph.NONE || hostsOfPiece[pieces.of(s)] > hostsOfPiece[largest]) {
                largestPiece[intactParts.of(s)] = pieces.of(s);
            }
        }
        for (int rank = 0; rank < hosts.size(); rank++) {
            int s = EndPorts.switchIndex(hosts.get(rank));
            if (pieces.of(s) != largestPiece[intactParts.of(s)]) {
                cutOff.set(rank);
            }
        }
        return cutOff;
    }

    private static boolean isUnplugged(Port endPort, Set<Link> failed) {
        return endPort.isLinked() && failed.contains(endPort.link());
    }

    private IntBinaryOperator entriesOf(Draft draft) {
        return (s, lid) -> draft.port(destinationOfLid[lid], s);
    }

    private int[] positionsByLid(IntStream lids) {
        int[] listed = lids.toArray();
        int[] positions = new int[tables.topLid() + 1];
        Arrays.fill(positions, SwitchGraph.NONE);
        for (int i = 0; i < listed.length; i++) {
            positions[listed[i]] = i;
        }
        return positions;
    }
}
