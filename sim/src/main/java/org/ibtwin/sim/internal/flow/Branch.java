package org.ibtwin.sim.internal.flow;

import java.util.List;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.engine.AdaptiveChoice;

/**
 * The way of those packets that the fork, the first switch with a choice, sends by equal links to one neighbour.
 *
 * @param path from end to end, as if all packets took it
 * @param share what it gets while the fork finds all its ports equally free
 * @param forkHop the hop by which it leaves the fork
 */
record Branch(Path path, double share, int forkHop) {
    List<Flow.Use> uses(Packing packing) {
        return path.uses(packing, share);
    }

    /**
     * Returns how much traffic piles up before a full link until the fork turns more away: all the buffers that it cannot
     * see, and a few packets in the one that it can. Flows share these as they share the link.
     */
    double mostQueuedBytes(Resource full, double rate, SimulationSettings settings) {
        for (Path.Leg leg : path.legs()) {
            if (leg.pipe().resource.equals(full) && leg.hop() >= forkHop) {
                double load = rate * leg.share();
                double unseenBytes = (double) linksBetweenForkAnd(leg.hop()) * settings.bufferBytes();
                double seenBytes = AdaptiveChoice.SLACK_PACKETS * settings.mtuBytes();
                return unseenBytes * load / full.capacity + seenBytes * load / Math.max(load, full.loadFrom(exit()));
            }
        }
        return 0;
    }

    private int linksBetweenForkAnd(int hop) {
        int links = 0;
        for (Path.Leg leg : path.legs()) {
            links += leg.hop() > forkHop && leg.hop() < hop ? 1 : 0;
        }
        return links;
    }

    /** Returns the link, or the first of those, by which it leaves the fork. */
    private Resource exit() {
        int index = forkHop;
        while (path.legs().get(index).hop() < forkHop) {
            index++;
        }
        return path.legs().get(index).pipe().resource;
    }
}
