package org.ibtwin.workload.internal.collective;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The ranks that take part in a collective, host by host. A host here is the ranks that a fast link joins, so without
 * such a link each rank is one. Members are counted from 0, and the i-th member of each host is on rail i.
 */
public final class Group {
    /** Groups that work at once on one rank need different contexts, from 0 to below this. */
    public static final int CONTEXTS = 8;

    private final int context;
    private final int[] ranks;
    private final int[] hostOfMember;
    private final int[] firstOfHost;
    private final int rails;
    private final int mostRails;
    private final Map<Integer, Integer> memberOfRank = new HashMap<>();

    /** Takes the ranks in order, and a function that gives the ranks of one host the same number. */
    public Group(IntStream members, IntUnaryOperator hostOfRank, int context) {
        Map<Integer, List<Integer>> byHost = new LinkedHashMap<>();
        members.forEachOrdered(rank -> byHost.computeIfAbsent(hostOfRank.applyAsInt(rank), _ -> new ArrayList<>())
                .add(rank));
        List<List<Integer>> hosts = List.copyOf(byHost.values());
        this.context = Objects.checkIndex(context, CONTEXTS);
        this.ranks = hosts.stream().flatMap(List::stream).mapToInt(rank -> rank).toArray();
        this.rails = hosts.size() == 1
                ? 1
                : hosts.stream().mapToInt(List::size).min().orElseThrow();
        this.mostRails = hosts.stream().mapToInt(List::size).max().orElseThrow();
        this.hostOfMember = new int[ranks.length];
        this.firstOfHost = new int[hosts.size() + 1];
        for (int host = 0; host < hosts.size(); host++) {
            firstOfHost[host + 1] = firstOfHost[host] + hosts.get(host).size();
            for (int member = firstOfHost[host]; member < firstOfHost[host + 1]; member++) {
                hostOfMember[member] = host;
                memberOfRank.put(ranks[member], member);
            }
        }
    }

    /** Returns all ranks of a job. */
    public static Group of(int ranks, IntUnaryOperator hostOfRank) {
        return new Group(IntStream.range(0, ranks), hostOfRank, 0);
    }

    /** Returns a channel of a context. */
    public static int channel(int context, int index) {
        return index * CONTEXTS + context;
    }

    public int size() {
        return ranks.length;
    }

    /** Returns how many rings or trees share the work: one for each adapter of the host that has fewest. */
    public int rails() {
        return rails;
    }

    /** Returns for each rail its rank on each host. */
    public List<List<Integer>> ranksByRail() {
        return IntStream.range(0, rails)
                .mapToObj(rail -> IntStream.range(0, hosts())
                        .mapToObj(host -> rank(memberAt(host, rail)))
                        .toList())
                .toList();
    }

    /** Returns the number of members on the host that has most. */
    int mostRails() {
        return mostRails;
    }

    int channel(int index) {
        return channel(context, index);
    }

    /** Returns the rank of a member, where the first follows the last. */
    int rank(int member) {
        return ranks[Math.floorMod(member, ranks.length)];
    }

    int member(int rank) {
        return Objects.requireNonNull(memberOfRank.get(rank), "the rank is not in the group");
    }

    boolean sharesHosts() {
        return hosts() < size();
    }

    int hosts() {
        return firstOfHost.length - 1;
    }

    int hostOf(int member) {
        return hostOfMember[member];
    }

    int sizeOf(int host) {
        return firstOfHost[host + 1] - firstOfHost[host];
    }

    int railOf(int member) {
        return member - firstOfHost[hostOf(member)];
    }

    /** Returns a step with each other member of the same host, going up the rails or, with -1, down. */
    Step withMates(int member, int direction, IntFunction<Step> step) {
        int host = hostOf(member);
        return new Step.Sequence(
                sizeOf(host) - 1,
                passed -> step.apply(memberAt(host, railOf(member) + direction * (int) (passed + 1))));
    }

    /** Returns the member on a rail of a host, where the first rail follows the last. */
    int memberAt(int host, int rail) {
        return firstOfHost[host] + Math.floorMod(rail, sizeOf(host));
    }
}
