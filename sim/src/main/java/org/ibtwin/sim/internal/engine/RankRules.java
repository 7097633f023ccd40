package org.ibtwin.sim.internal.engine;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.internal.Quantities;
import org.ibtwin.sim.internal.host.HostTimes;
import org.ibtwin.workload.Rank;
import org.ibtwin.workload.Workload;

/** What a program may ask of its {@link Rank}, on any engine. */
public final class RankRules {
    /** Stands for the service level that the routes give a path. */
    public static final int ROUTED_LEVEL = -1;

    private static final int SERVICE_LEVELS = 16;

    private RankRules() {}

    public static void checkSend(Rank sender, int rankCount, int destination, long bytes) {
        if (destination == sender.index() || destination < 0 || destination >= rankCount || bytes < 0) {
            throw new IllegalArgumentException(
                    "rank " + sender.index() + " cannot send " + bytes + " bytes to rank " + destination);
        }
    }

    public static void checkReduce(Rank rank, long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("rank " + rank.index() + " cannot reduce " + bytes + " bytes");
        }
    }

    static void checkGroups(Workload workload) {
        BitSet grouped = new BitSet();
        for (List<Integer> group : workload.reductionGroups()) {
            if (group.isEmpty()) {
                throw new IllegalArgumentException("a reduction group needs a rank, and one has none");
            }
            for (int rank : group) {
                if (rank < 0 || rank >= workload.ranks() || grouped.get(rank)) {
                    throw new IllegalArgumentException("the reduction groups name rank " + rank
                            + " twice, or it is not among the workload's " + workload.ranks());
                }
                grouped.set(rank);
            }
        }
    }

    public static void checkWake(Rank rank, long timePs) {
        if (timePs > Rank.MAX_TIME_PS) {
            throw tooLong();
        }
        if (timePs < rank.nowPs()) {
            throw new IllegalArgumentException("rank " + rank.index() + " cannot wake at " + timePs + " ps");
        }
    }

    public static InputException tooLong() {
        return new InputException("this traffic would last over " + Quantities.formatPicoseconds(Rank.MAX_TIME_PS)
                + ", which is the limit; give less of it");
    }

    /** See {@link Rank#roundTripPs}. The way there and back has twelve links, and each end copies what it stages. */
    public static long roundTripPs(HostTimes host, long linkDelayPs, long bytes) {
        return 12 * linkDelayPs
                + 3 * host.hostPs()
                + host.loadPs(bytes)
                + 2 * (host.stagingPs(bytes) + host.stagingLatencyPs());
    }

    public static int checkedTag(int tag) {
        if (tag < 0 || tag > Rank.MAX_TAG) {
            throw new IllegalArgumentException("a tag is 0 to " + Rank.MAX_TAG + ", not " + tag);
        }
        return tag;
    }

    public static int checkedLevel(int serviceLevel) {
        return Objects.checkIndex(serviceLevel, SERVICE_LEVELS);
    }

    /** Returns a number that those of a rank's messages share which must arrive in order. */
    public static long orderKey(int destination, int serviceLevel, int connection) {
        if (connection < 0) {
            throw new IllegalArgumentException("connections are numbered from 0, so there is no " + connection);
        }
        return (long) connection << Integer.SIZE | (destination * (SERVICE_LEVELS + 1) + serviceLevel - ROUTED_LEVEL);
    }
}
