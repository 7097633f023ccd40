package org.ibtwin.sim.internal.flow;

import java.util.List;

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

    /** Returns how long a link takes to empty the buffers that fill before it, by the time that the fork notices. */
    double longestQueuePs(Resource full, int bufferBytes) {
        for (Path.Leg leg : path.legs()) {
            if (leg.pipe().resource.equals(full)) {
                return (double) linksBefore(leg.hop()) * bufferBytes * leg.share() / full.capacity;
            }
        }
        return 0;
    }

    /** The switch at the fork sees the buffer behind its own port, so that one does not count. */
    private int linksBefore(int hop) {
        int links = 0;
        for (Path.Leg leg : path.legs()) {
            links += leg.hop() > forkHop && leg.hop() < hop ? 1 : 0;
        }
        return links;
    }
}
