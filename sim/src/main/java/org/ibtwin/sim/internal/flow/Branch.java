package org.ibtwin.sim.internal.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way of those packets that the first switch with a choice sends to one of its neighbours.
 *
 * @param path from end to end, as if all packets took it
 * @param share what it gets while the switch finds all its ports equally free
 * @param forkHop the hop by which it leaves that switch
 */
record Branch(Path path, double share, int forkHop) {
    List<Flow.Use> uses(Packing packing) {
        return path.uses(packing, share);
    }

    /**
     * Returns how long a full link takes to empty the buffers that fill before it, until the fork turns traffic away.
     *
     * @param areAllBackedUp whether the other branches are full too, so that the fork has no lighter port to turn to
     */
    double longestQueuePs(Resource full, int bufferBytes, boolean areAllBackedUp) {
        for (Path.Leg leg : path.legs()) {
            if (leg.pipe().resource.equals(full) && leg.hop() > forkHop) {
                int buffers = Math.max(linksBetweenForkAnd(leg.hop()), areAllBackedUp ? 1 : 0);
                return (double) buffers * bufferBytes * leg.share() / full.capacity;
            }
        }
        return 0;
    }

    boolean startsWith(@Nullable Resource resource) {
        return path.legs().getFirst().pipe().resource.equals(resource);
    }

    /** The fork sees only the buffer behind its own port, and none of these. */
    private int linksBetweenForkAnd(int hop) {
        int links = 0;
        for (Path.Leg leg : path.legs()) {
            links += leg.hop() > forkHop && leg.hop() < hop ? 1 : 0;
        }
        return links;
    }
}
