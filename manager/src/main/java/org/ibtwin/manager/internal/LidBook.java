package org.ibtwin.manager.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.FabricBuilder;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.internal.Listing;

/** Chooses LIDs, and remembers those of ports that are absent, so that they get them back. */
final class LidBook {
    private final Session session;
    private final Map<Long, Integer> lidsByGuid;

    LidBook(Session session) {
        this.session = session;
        this.lidsByGuid = new HashMap<>(session.options().savedLids());
    }

    /**
     * Returns a copy of the fabric in which each end port has LIDs of its own.
     *
     * @param topLid the highest that all switches can forward
     * @throws InputException if there are not enough
     */
    Fabric assign(Fabric found, int topLid) {
        Round round = new Round(found, topLid);
        // Where two ports hold the same LID, as after two subnets have joined, the one known for it keeps it.
        int kept =
                round.offer(port -> port.lid() == remembered(port) ? port.lid() : Lids.NONE) + round.offer(Port::lid);
        int restored = round.offer(this::remembered);
        int fresh = round.giveFreeLids();
        Fabric addressed = round.copy.build();
        session.tell(new ManagerEvent.LidsAssigned(kept, restored, fresh));
        remember(addressed, round.taken);
        return addressed;
    }

    private int remembered(Port port) {
        return lidsByGuid.getOrDefault(port.guid(), Lids.NONE);
    }

    private void remember(Fabric fabric, BitSet taken) {
        Map<Long, Integer> before = Map.copyOf(lidsByGuid);
        lidsByGuid.values().removeIf(lid -> !Lids.isValid(lid, 0) || taken.get(lid));
        fabric.endPorts().forEach(port -> lidsByGuid.put(port.guid(), port.lid()));
        if (!lidsByGuid.equals(before) && !session.options().dryRun()) {
            session.tell(new ManagerEvent.LidsChanged(Collections.unmodifiableMap(new TreeMap<>(lidsByGuid))));
        }
    }

    /** One assignment. */
    private final class Round {
        final FabricBuilder copy;
        final BitSet taken = new BitSet();
        private final int topLid;
        private List<Port> needy;

        Round(Fabric found, int topLid) {
            this.copy = found.toBuilder();
            this.topLid = topLid;
            // Large blocks go first, since single LIDs would break up the aligned gaps that they need.
            this.needy = found.endPorts().stream()
                    .sorted(Comparator.comparingInt(this::lmc).reversed())
                    .toList();
        }

        /** Gives each port in need the LID proposed for it, if that is valid and free, and counts those served. */
        int offer(ToIntFunction<Port> proposal) {
            List<Port> left = new ArrayList<>();
            for (Port port : needy) {
                int lid = proposal.applyAsInt(port);
                if (Lids.isValid(lid, lmc(port)) && isFree(taken, lid, port) && lid + size(port) - 1 <= topLid) {
                    taken.set(lid, lid + size(port));
                    copy.node(port.node().index()).lid(port.number(), lid, lmc(port));
                } else {
                    left.add(port);
                }
            }
            int served = needy.size() - left.size();
            needy = left;
            return served;
        }

        /** The LIDs of absent ports are the last to go. */
        int giveFreeLids() {
            BitSet spared = new BitSet();
            lidsByGuid.values().stream().filter(lid -> Lids.isValid(lid, 0)).forEach(spared::set);
            int served = offerLowest(spared) + offerLowest(new BitSet());
            if (!needy.isEmpty()) {
                throw new InputException("no LID is left for " + Listing.count(needy.size(), "port")
                        + ", since the switches forward only " + topLid + "; lower the LMC, or split the subnet");
            }
            return served;
        }

        private int offerLowest(BitSet spared) {
            int[] lastByLmc = new int[Lids.MAX_LMC + 1];
            return offer(port -> {
                int lid = lastByLmc[lmc(port)] + size(port);
                while (lid <= topLid && !(isFree(taken, lid, port) && isFree(spared, lid, port))) {
                    lid += size(port);
                }
                lastByLmc[lmc(port)] = lid;
                return lid;
            });
        }

        private boolean isFree(BitSet lids, int lid, Port port) {
            return lids.get(lid, lid + size(port)).isEmpty();
        }

        private int lmc(Port port) {
            return port.node().isSwitch() ? 0 : session.options().lmc();
        }

        private int size(Port port) {
            return 1 << lmc(port);
        }
    }
}
