package org.ibtwin.sim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.workload.Rank;

/** What is fixed before a run: where each port lives, how long its link takes, and so how long a window can be. */
final class Blueprint {
    private final Routes routes;
    private final SimulationSettings settings;
    private final long[] flightPsByLink;
    private final Site[] siteByPort;
    private final List<List<List<Port>>> unitsByShard;
    private final List<Shard> shards = new ArrayList<>();

    Blueprint(Routes routes, SimulationSettings settings, int ranks) {
        Fabric fabric = routes.fabric();
        this.routes = routes;
        this.settings = settings;
        this.flightPsByLink =
                fabric.links().stream().mapToLong(settings::flightPs).toArray();
        this.siteByPort = new Site[fabric.ports().size()];
        this.unitsByShard = Sharding.deal(fabric, settings.threadsFor(fabric));

        long windowPs = Math.min(Rank.SIGNAL_DELAY_PS, 1L << Events.OFFSET_BITS);
        for (Link link : fabric.links()) {
            windowPs = Math.min(windowPs, Math.min(delayPs(link.a()), delayPs(link.b())));
        }
        for (List<List<Port>> units : unitsByShard) {
            for (int unit = 0; unit < units.size(); unit++) {
                place(units.get(unit), shards.size(), unit);
            }
            shards.add(new Shard(shards.size(), unitsByShard.size(), units.size(), windowPs, new Tally(ranks)));
        }
    }

    Routes routes() {
        return routes;
    }

    SimulationSettings settings() {
        return settings;
    }

    List<Shard> shards() {
        return shards;
    }

    Shard shard(Site site) {
        return shards.get(site.shard());
    }

    List<List<Port>> units(Shard shard) {
        return unitsByShard.get(shard.index);
    }

    Site site(Port port) {
        return siteByPort[port.index()];
    }

    /** Returns the time from a bit leaving this port until the far node can act on it. */
    long delayPs(Port port) {
        long pipelinePs = port.peer().node().isSwitch() ? settings.switchLatencyPs() : settings.adapterLatencyPs();
        return flightPsByLink[port.link().index()] + pipelinePs;
    }

    /** Returns the blocks of an empty input buffer, for each lane. */
    int[] initialCredits() {
        int[] credits = new int[routes.virtualLanes()];
        Arrays.fill(credits, settings.bufferBytes() / LinkPort.BLOCK_BYTES);
        return credits;
    }

    private void place(List<Port> ports, int shard, int unit) {
        for (int i = 0; i < ports.size(); i++) {
            Port port = ports.get(i);
            siteByPort[port.index()] = new Site(shard, unit, port.node().isSwitch() ? port.number() : i);
        }
    }
}
