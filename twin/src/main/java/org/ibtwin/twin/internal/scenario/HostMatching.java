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
    private final int[] lacking;
    private final int[] ownerOf;
    private final BitSet owned = new BitSet();

    private HostMatching(List<Wish> wishes) {
        this.wishes = wishes;
        this.lacking = wishes.stream().mapToInt(Wish::hosts).toArray();
        this.ownerOf = new int
                [wishes.stream().mapToInt(wish -> wish.pool.length()).max().orElse(0)];
        Arrays.fill(ownerOf, NONE);
    }

    /** Returns hosts that are enough for all the jobs, with as few as can be of those to spare, unless there are too few. */
    static Optional<BitSet> hostsFor(List<Wish> wishes, BitSet taken, BitSet spared) {
        HostMatching matching = new HostMatching(wishes);
        BitSet barred = (BitSet) taken.clone();
        barred.or(spared);
        // A host that has an owner always keeps one, so the second round adds only what is lacking.
        return matching.fillWithout(barred) || matching.fillWithout(taken)
                ? Optional.of(matching.owned)
                : Optional.empty();
    }

    private boolean fillWithout(BitSet barred) {
        for (int job = 0; job < lacking.length; job++) {
            while (lacking[job] > 0 && addHostTo(job, barred)) {
                lacking[job]--;
            }
        }
        return Arrays.stream(lacking).allMatch(hosts -> hosts == 0);
    }

    /** A job with no free host takes another's, which then looks for one in turn. */
    private boolean addHostTo(int needy, BitSet barred) {
        int[] hostToGive = new int[wishes.size()];
        int[] giveTo = new int[wishes.size()];
        Arrays.fill(giveTo, NONE);
        giveTo[needy] = needy;
        Deque<Integer> seekers = new ArrayDeque<>(List.of(needy));
        while (!seekers.isEmpty()) {
            int seeker = seekers.remove();
            BitSet pool = wishes.get(seeker).pool;
            int free = firstFree(pool, barred);
            if (free != NONE) {
                owned.set(free);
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

    private int firstFree(BitSet pool, BitSet barred) {
        BitSet free = (BitSet) pool.clone();
        free.andNot(barred);
        free.andNot(owned);
        return free.nextSetBit(0);
    }
}
