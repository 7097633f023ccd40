package org.ibtwin.routing.internal.auto;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.Host;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.routing.internal.SwitchGraph;

/**
 * Routes the hosts of a {@link RegularTree} without a search. Each level deals the hosts in turn to its uplinks,
 * which gives each host one trunk to the top. Every subtree sends a host's packets up its own copy of that trunk, so
 * they all come down the trunk itself, and consecutive hosts share no channel while the tree has others.
 */
final class Striping {
    private final Subnet subnet;
    private final SwitchGraph graph;
    private final RegularTree tree;
    private final List<Target> hosts = new ArrayList<>();
    private final int[] baseLids;

    /** The order in which the leaves deal. After a short leaf, the next of its own rail must go on where it left off. */
    private final int[] railByRail;

    // By level and subtree: its hosts are those from the first up to the end.
    private final int[][] firstHost;
    private final int[][] endHost;

    Striping(Subnet subnet, RegularTree tree) {
        this.subnet = subnet;
        this.graph = subnet.graph();
        this.tree = tree;
        int[] leaves = tree.leavesInOrder();
        firstHost = new int[tree.height()][leaves.length];
        endHost = new int[tree.height()][leaves.length];
        for (int leaf : leaves) {
            int first = hosts.size();
            hosts.addAll(subnet.targets().hostsAt(leaf));
            for (int n = 0; n < tree.height(); n++) {
                int subtree = tree.subtree(n, leaf);
                if (endHost[n][subtree] == 0) {
                    firstHost[n][subtree] = first;
                }
                endHost[n][subtree] = hosts.size();
            }
        }
        baseLids = new int[hosts.size()];
        Arrays.setAll(baseLids, host -> hosts.get(host).baseLid());
        int[] rails = railsOfLeaves(graph);
        railByRail = IntStream.range(0, hosts.size())
                .mapToLong(host -> (long) rails[hosts.get(host).home()] << Integer.SIZE | host)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
    }

    /** A port's rail is its place in its host. A missing adapter only lowers that, so a leaf has the highest of its ports. */
    private static int[] railsOfLeaves(SwitchGraph graph) {
        int[] rails = new int[graph.switchCount()];
        for (Host host : graph.fabric().hosts()) {
            List<Port> ports = host.linkedPorts();
            for (int place = 1; place < ports.size(); place++) {
                Node leaf = ports.get(place).peer().node();
                if (leaf.isSwitch()) {
                    rails[leaf.switchIndex()] = Math.max(rails[leaf.switchIndex()], place);
                }
            }
        }
        return rails;
    }

    /**
     * Tells whether dealing does as well as a search would. It does not where hosts differ in rate or in LMC, or where
     * the hosts left over from a round of dealing would pile up from level to level.
     */
    boolean isEven() {
        Target model = hosts.getFirst();
        for (Target host : hosts) {
            if (host.weight() != model.weight() || host.lidCount() != model.lidCount()) {
                return false;
            }
        }
        int[][] choices = deal(0);
        int[] at = homes();
        for (int n = 0; !holdsAllHosts(n); n++) {
            if (!sharesEvenly(at, holdsAllHosts(n + 1))) {
                return false;
            }
            climb(at, choices[n]);
        }
        return true;
    }

    /** Enters every LID of every host into the tables, and returns a lane that allows all their paths. */
    Lanes route() {
        int[][][] choicesByOffset = new int[hosts.getFirst().lidCount()][][];
        Arrays.setAll(choicesByOffset, this::deal);
        byte[] table = new byte[subnet.tables().topLid() + 1];
        Arrays.fill(table, (byte) ForwardingTables.NO_ROUTE);
        for (int s = 0; s < graph.switchCount(); s++) {
            for (int offset = 0; offset < choicesByOffset.length; offset++) {
                if (!holdsAllHosts(tree.level(s))) {
                    fillUplinks(table, s, offset, choicesByOffset[offset][tree.level(s)]);
                }
                if (tree.level(s) > 0) {
                    fillDownlinks(table, s, offset, choicesByOffset[offset][tree.level(s) - 1]);
                }
            }
            subnet.tables().setTable(s, table);
        }
        for (int offset = 0; offset < choicesByOffset.length; offset++) {
            enterTrunks(offset, choicesByOffset[offset]);
        }
        return Lanes.one(graph, tree.topDown());
    }

    /** Returns, for each level and host, which uplink its trunk takes. Each further LID starts the deal one later. */
    private int[][] deal(int lidOffset) {
        int[][] choices = new int[tree.height()][hosts.size()];
        int[] at = homes();
        int start = lidOffset;
        for (int n = 0; !holdsAllHosts(n); n++) {
            int uplinks = tree.uplinks(at[0]).length;
            int[] trunks = countTrunks(at);
            int[] dealtAtSwitch = new int[graph.switchCount()];
            int[] dealtAtPosition = new int[graph.switchCount()];
            for (int host : n == 0 ? railByRail : IntStream.range(0, at.length).toArray()) {
                // A switch with uplinks to spare goes on where the last left off, so that all are used. One with too
                // few starts afresh: flows that share a channel down anyway then share the same channels up.
                int s = at[host];
                int turn = trunks[s] > uplinks ? dealtAtSwitch[s]++ : dealtAtPosition[tree.position(s)]++;
                choices[n][host] = (start + turn) % uplinks;
            }
            climb(at, choices[n]);
            start /= uplinks;
        }
        return choices;
    }

    private boolean sharesEvenly(int[] at, boolean isLastClimb) {
        int uplinks = tree.uplinks(at[0]).length;
        int[] trunks = countTrunks(at);
        boolean roomy = true;
        boolean whole = true;
        boolean alike = true;
        for (int s : at) {
            roomy &= trunks[s] <= uplinks;
            whole &= trunks[s] % uplinks == 0;
            alike &= trunks[s] == trunks[at[0]];
        }
        return roomy || whole || (alike && isLastClimb);
    }

    private void fillUplinks(byte[] table, int s, int lidOffset, int[] choices) {
        int[] uplinks = tree.uplinks(s);
        byte[] ports = new byte[uplinks.length];
        for (int i = 0; i < ports.length; i++) {
            ports[i] = (byte) graph.portNumber(uplinks[i]);
        }
        for (int host = 0; host < baseLids.length; host++) {
            table[baseLids[host] + lidOffset] = ports[choices[host]];
        }
    }

    /**
     * Off its trunk, a host's packets pass only after a failure or by adaptive routing. They then take the same one of
     * parallel cables as on the trunk, so that the hosts of a lost switch spread over them all.
     */
    private void fillDownlinks(byte[] table, int s, int lidOffset, int[] choicesBelow) {
        int below = tree.level(s) - 1;
        int[] cables = new int[firstHost[below].length];
        for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
            if (tree.level(graph.to(c)) == below) {
                cables[tree.subtree(below, graph.to(c))]++;
            }
        }
        int[] filled = new int[cables.length];
        for (int c = graph.firstChannel(s); c < graph.firstChannel(s + 1); c++) {
            if (tree.level(graph.to(c)) == below) {
                int subtree = tree.subtree(below, graph.to(c));
                int firstChoice = filled[subtree]++ * tree.uplinks(graph.to(c)).length / cables[subtree];
                byte port = (byte) graph.portNumber(c);
                for (int host = firstHost[below][subtree]; host < endHost[below][subtree]; host++) {
                    if (choicesBelow[host] >= firstChoice) {
                        table[baseLids[host] + lidOffset] = port;
                    }
                }
            }
        }
    }

    private void enterTrunks(int lidOffset, int[][] choices) {
        for (int host = 0; host < baseLids.length; host++) {
            int lid = baseLids[host] + lidOffset;
            int s = hosts.get(host).home();
            subnet.tables().set(s, lid, hosts.get(host).exit());
            for (int n = 0; !holdsAllHosts(n); n++) {
                int uplink = tree.uplinks(s)[choices[n][host]];
                subnet.enterAgainst(uplink, lid);
                s = graph.to(uplink);
            }
        }
    }

    private boolean holdsAllHosts(int level) {
        return endHost[level][0] == hosts.size();
    }

    private int[] homes() {
        int[] homes = new int[hosts.size()];
        Arrays.setAll(homes, host -> hosts.get(host).home());
        return homes;
    }

    private int[] countTrunks(int[] at) {
        int[] trunks = new int[graph.switchCount()];
        for (int s : at) {
            trunks[s]++;
        }
        return trunks;
    }

    private void climb(int[] at, int[] choices) {
        for (int host = 0; host < at.length; host++) {
            at[host] = graph.to(tree.uplinks(at[host])[choices[host]]);
        }
    }
}
