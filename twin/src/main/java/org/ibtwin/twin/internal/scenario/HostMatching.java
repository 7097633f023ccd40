package org.ibtwin.twin.internal.scenario;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Finds hosts for several jobs at once, each from its own pool, by augmenting paths. Hosts are known by their indexes. */
final class HostMatching {
    private static final int NONE = -1;

    /** A job's wish for so many hosts of a pool. */
    record Wish(BitSet pool, int hosts) {}

    private final List<Wish> wishes;
    private final int[] ownerOf;
    private final BitSet used;

    private HostMatching(List<Wish> wishes, BitSet taken) {
        this.wishes = wishes;
        this.ownerOf = new int
                [wishes.stream().mapToInt(wish -> wish.pool.length()).max().orElse(0)];
        this.used = (BitSet) taken.clone();
        Arrays.fill(ownerOf, NONE);
    }

    /** Returns the hosts of each job, if those that are not taken are enough for all. */
    static Optional<List<BitSet>> of(List<Wish> wishes, BitSet taken) {
        HostMatching matching = new HostMatching(wishes, taken);
        for (int job = 0; job < wishes.size(); job++) {
            for (int host = 0; host < wishes.get(job).hosts; host++) {
                if (!matching.addHostTo(job)) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(matching.hostsByJob());
    }

    /** A job with no free host takes another's, which then looks for one in turn. */
    private boolean addHostTo(int needy) {
        int[] hostToGive = new int[wishes.size()];
        int[] giveTo = new int[wishes.size()];
        Arrays.fill(giveTo, NONE);
        giveTo[needy] = needy;
        Deque<Integer> seekers = new ArrayDeque<>(List.of(needy));
        while (!seekers.isEmpty()) {
            int seeker = seekers.remove();
            BitSet pool = wishes.get(seeker).pool;
            int free = firstFree(pool);
            if (free != NONE) {
                used.set(free);
                ownerOf[free] = seeker;
                for (int giver = seeker; giver != needy; giver = giveTo[giver]) {
                    ownerOf[hostToGive[giver]] = giveTo[giver];
                }
                return true;
            }
            for (int host = pool.nextSetBit(0); host >= 0; host = pool.nextSetBit(host + 1)) {
                int owner = ownerOf[host];
                if (owner != NONE && giveTo[owner] == NONE) {
                    giveTo[owner] = seeker;
                    hostToGive[owner] = host;
                    seekers.add(owner);
                }
            }
        }
        return false;
    }

    private int firstFree(BitSet pool) {
        BitSet free = (BitSet) pool.clone();
        free.andNot(used);
        return free.nextSetBit(0);
    }

    private List<BitSet> hostsByJob() {
        List<BitSet> hosts = wishes.stream().map(_ -> new BitSet()).toList();
        used.stream()
                .filter(host -> host < ownerOf.length && ownerOf[host] != NONE)
                .forEach(host -> hosts.get(ownerOf[host]).set(host));
        return hosts;
    }
}
