package org.ibtwin.twin.internal.design;

import java.util.List;
import java.util.Optional;
import org.ibtwin.design.Topology;
import org.ibtwin.design.internal.Assembly;
import org.ibtwin.design.internal.Cable;
import org.ibtwin.design.internal.Design;
import org.ibtwin.design.internal.Requirements;
import org.ibtwin.design.internal.SlowestPath;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.Routes;
import org.ibtwin.formats.internal.PriceList;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.sim.Cabling;
import org.ibtwin.sim.SimulationSettings;
import org.ibtwin.sim.internal.LoneJob;
import org.ibtwin.workload.Workloads;

/**
 * The figures by which a design is compared with others.
 *
 * @param options what to add to the user's own options to get this design
 * @param latencyPs of a small message on the idle fabric, over the slowest of the shortest paths
 * @param pathSwitches on that path
 */
public record Candidate(
        Requirements needs,
        String options,
        Topology topology,
        String description,
        int switches,
        Bill bill,
        double gbpsPerHost,
        long latencyPs,
        int pathSwitches) {
    public static final int MESSAGE_BYTES = 8;

    static Candidate of(Design design, String options, Optional<PriceList> prices) {
        List<Cable> path = SlowestPath.of(design);
        return new Candidate(
                design.needs(),
                options,
                design.topology(),
                design.description(),
                design.switches().size(),
                Bill.of(design, prices),
                design.bisectionGbpsPerHost(),
                latencyPs(design.needs(), path),
                path.size() - 1);
    }

    /** Returns {@link #options} word by word. */
    public List<String> arguments() {
        return options.isEmpty() ? List.of() : List.of(options.split(" ", -1));
    }

    /** Returns what is equal for two ways to ask for the same design. */
    List<Object> identity() {
        return List.of(bill, gbpsPerHost, latencyPs);
    }

    /** Tells whether this is no worse in any figure, and better in one. */
    boolean beats(Candidate other) {
        return isNoWorseThan(other) && !other.isNoWorseThan(this);
    }

    private boolean isNoWorseThan(Candidate other) {
        return bill.cost() <= other.bill.cost()
                && bill.watts() <= other.bill.watts()
                && latencyPs <= other.latencyPs
                && gbpsPerHost >= other.gbpsPerHost;
    }

    /** Simulates the path by itself, which gives what the whole fabric would without routing all of it. */
    private static long latencyPs(Requirements needs, List<Cable> path) {
        Fabric fabric = Assembly.ofPath(needs, path);
        Cabling cabling = Cabling.defaults();
        for (Cable cable : path) {
            cabling = cabling.withLink(
                    cable.link().to().name() + ":" + cable.link().toPort(), cable.spec());
        }
        Routes routes = Router.route(fabric, RoutingOptions.defaults()).routes();
        SimulationSettings settings =
                SimulationSettings.defaults().withCabling(cabling).withThreads(1);
        return new LoneJob(routes, fabric.hostPorts(), Workloads.incast(2, MESSAGE_BYTES), settings)
                .run((_, _) -> {})
                .completionPs();
    }
}
