package org.ibtwin.routing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.LidAssignment;
import org.ibtwin.fabric.Lids;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.internal.SwitchGraph;
import org.ibtwin.routing.internal.auto.AutoEngine;
import org.ibtwin.routing.internal.classic.ClassicEngines;
import org.ibtwin.routing.internal.tables.Parts;

/** Computes the forwarding tables of a fabric. */
public final class Router {
    private Router() {}

    /**
     * Routes every LID of every end port from every switch that cables lead to it from. The same fabric and options
     * always give the same routes.
     *
     * @param fabric has valid LIDs, as {@link LidAssignment} gives them
     * @throws InputException if a LID is invalid or shared, or if the engine cannot route this fabric
     */
    public static Routing route(Fabric fabric, RoutingOptions options) {
        requireValidLids(fabric);
        SwitchGraph graph = new SwitchGraph(fabric);
        List<Notice> notices = new ArrayList<>();
        int parts = countParts(graph);
        if (parts > 1) {
            notices.add(new Notice(
                    "disconnected",
                    "the fabric has " + parts + " parts with no cable between them; each part is routed by itself"));
        }
        noteUnusedOptions(options, notices);
        Routes routes = switch (options.engine()) {
            case AUTO -> AutoEngine.route(graph, options.virtualLanes(), notices::add, options.progress());
            case MINHOP -> classic(graph, options, notices).minhop();
            case UPDN -> classic(graph, options, notices).updn();
            case FTREE -> classic(graph, options, notices).ftree();
        };
        return new Routing(routes, options.engine(), notices);
    }

    private static ClassicEngines classic(SwitchGraph graph, RoutingOptions options, List<Notice> notices) {
        return new ClassicEngines(graph, options.roots(), notices::add, options.progress());
    }

    private static void noteUnusedOptions(RoutingOptions options, List<Notice> notices) {
        RoutingEngine engine = options.engine();
        if (!options.roots().isEmpty() && (engine == RoutingEngine.AUTO || engine == RoutingEngine.MINHOP)) {
            notices.add(new Notice(
                    "roots-ignored", "the " + engine + " engine needs no roots, and did not use those given"));
        }
        if (options.virtualLanes() > 1 && engine != RoutingEngine.AUTO) {
            notices.add(new Notice(
                    "lanes-ignored", "the " + engine + " engine uses one virtual lane; only auto can use more"));
        }
    }

    /** Two adapters back to back are a part without a switch. */
    private static int countParts(SwitchGraph graph) {
        int parts = new Parts(graph).count();
        for (Link link : graph.fabric().links()) {
            if (!link.a().node().isSwitch() && !link.b().node().isSwitch()) {
                parts++;
            }
        }
        return parts;
    }

    private static void requireValidLids(Fabric fabric) {
        BitSet taken = new BitSet();
        for (Port port : fabric.endPorts()) {
            if (!Lids.isValid(port.lid(), port.lmc())) {
                throw badLid(port, "is not valid with LMC " + port.lmc());
            }
            for (int lid = port.lid(); lid < port.lid() + port.lidCount(); lid++) {
                if (taken.get(lid)) {
                    throw badLid(port, "overlaps the LIDs of another port");
                }
                taken.set(lid);
            }
        }
    }

    private static InputException badLid(Port port, String problem) {
        return new InputException("LID " + port.lid() + " of " + port + " " + problem
                + "; give the fabric valid LIDs with LidAssignment.complete before routing it");
    }
}
