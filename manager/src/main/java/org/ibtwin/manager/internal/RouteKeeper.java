package org.ibtwin.manager.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibtwin.fabric.Fabric;
import org.ibtwin.fabric.ForwardingTables;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Link;
import org.ibtwin.fabric.Node;
import org.ibtwin.fabric.Port;
import org.ibtwin.fabric.Qos;
import org.ibtwin.fabric.Routes;
import org.ibtwin.routing.Router;
import org.ibtwin.routing.Routing;
import org.ibtwin.routing.RoutingEngine;
import org.ibtwin.routing.RoutingOptions;
import org.ibtwin.routing.repair.Repair;
import org.ibtwin.wire.internal.PortInfo;
import org.ibtwin.wire.internal.PortState;
import org.ibtwin.wire.internal.SwitchInfo;
import org.jspecify.annotations.Nullable;

/**
 * Decides on the routes of each sweep. What is lost is repaired with few changes. A repair would leave new links idle
 * and balances many new hosts badly, so growth calls for the engine.
 */
final class RouteKeeper {
    private static final double GROWTH_THAT_REROUTES = 1.125;

    private final Session session;

    /** The routes of the last sweep that changed any. */
    private @Nullable Routes current;

    /** The tables before any repair, which tell the old way to a port that returns. */
    private @Nullable ForwardingTables original;

    /** Good for the first sweep only. */
    private @Nullable Routes toAdopt;

    RouteKeeper(Session session) {
        this.session = session;
        this.toAdopt = session.options().adoptedRoutes().orElse(null);
    }

    /** Starts over, as a new master does, from what the switches hold. */
    void forget() {
        current = null;
        original = null;
    }

    /** The fabric is the survey's with the new LIDs. What the switches hold must have been read. */
    Routes route(Survey survey, Fabric fabric) {
        ManagerEvent.Routed routed;
        if (current != null && isSame(current.fabric(), fabric)) {
            routed = new ManagerEvent.Routed(moved(current, fabric), Optional.empty(), 0);
        } else {
            routed = current == null || original == null
                    ? takeOver(survey, fabric)
                    : update(survey, fabric, current, original);
            current = routed.routes();
            if (original == null || routed.engine().isPresent()) {
                original = current.tables();
            }
        }
        session.tell(routed);
        return routed.routes();
    }

    /** Service levels are all that the switches cannot tell. Ports are matched by LID, since they keep theirs. */
    private ManagerEvent.Routed adopt(Survey survey, Fabric fabric, Routes given) {
        toAdopt = null;
        ForwardingTables.Builder held = ForwardingTables.builder(fabric);
        fabric.switches()
                .forEach(node -> held.setTable(node.switchIndex(), UnicastWriter.heldTable(survey.device(node))));
        Map<Integer, Port> byLid = new HashMap<>();
        given.fabric().endPorts().forEach(port -> byLid.put(port.lid(), port));
        Routes.ServiceLevels levels = (source, lid) -> {
            Port known = byLid.get(source.lid());
            return known == null ? 0 : given.serviceLevels().of(known, lid);
        };
        return new ManagerEvent.Routed(new Routes(held.build(), given.virtualLanes(), levels), Optional.empty(), 0);
    }

    private ManagerEvent.Routed takeOver(Survey survey, Fabric fabric) {
        if (toAdopt != null) {
            return adopt(survey, fabric, toAdopt);
        }
        boolean wasRouted = !fabric.switches().isEmpty()
                && fabric.switches().stream()
                        .allMatch(node -> survey.device(node).switchInfo().isSet(SwitchInfo.LINEAR_FDB_TOP))
                && fabric.links().stream()
                        .filter(Link::joinsSwitches)
                        .allMatch(link -> survey.port(link.a()).state() == PortState.ACTIVE);
        if (!wasRouted || session.options().reroute()) {
            return afresh(survey, fabric);
        }
        if (session.options().routingLanes() > 1) {
            // Switches do not hold the service levels of paths, so only the engine can tell them.
            ManagerEvent.Routed fresh = afresh(survey, fabric);
            if (fresh.routes().virtualLanes() > 1) {
                return fresh;
            }
        }
        ManagerEvent.Routed kept = repair(survey, fabric, node -> UnicastWriter.heldTable(survey.device(node)));
        if (kept.engine().isEmpty() && session.options().engine() != RoutingEngine.AUTO) {
            session.problem(
                    "routes-kept",
                    "the switches keep the routes that they hold, so the "
                            + session.options().engine()
                            + " engine runs only once the subnet grows, or with sm --reroute");
        }
        return kept;
    }

    private ManagerEvent.Routed update(Survey survey, Fabric fabric, Routes last, ForwardingTables first) {
        boolean hasGrown = !switchLinks(last.fabric()).containsAll(switchLinks(fabric))
                || fabric.endPorts().size()
                        > GROWTH_THAT_REROUTES * first.fabric().endPorts().size();
        if (hasGrown || last.virtualLanes() > 1 || fabric.switches().isEmpty()) {
            return afresh(survey, fabric);
        }
        Function<Node, byte[]> lastTables = tablesByGuid(last.tables());
        Function<Node, byte[]> firstTables = tablesByGuid(first);
        return repair(survey, fabric, node -> overlay(lastTables.apply(node), firstTables.apply(node)));
    }

    private ManagerEvent.Routed repair(Survey survey, Fabric fabric, Function<Node, byte[]> oldTables) {
        BitSet owned = new BitSet();
        fabric.endPorts().forEach(port -> owned.set(port.lid(), port.lid() + port.lidCount()));
        ForwardingTables.Builder draft = ForwardingTables.builder(fabric);
        for (Node node : fabric.switches()) {
            draft.setTable(node.switchIndex(), oldTables.apply(node));
            for (int lid = 0; lid <= draft.topLid(); lid = owned.nextClearBit(lid + 1)) {
                draft.set(node.switchIndex(), lid, ForwardingTables.NO_ROUTE);
            }
        }
        Repair repair = Repair.of(draft.build());
        if (repair.routedAfresh() && session.options().engine() != RoutingEngine.AUTO) {
            return afresh(survey, fabric);
        }
        repair.notices().forEach(session::problem);
        Routes routes = Routes.onOneLane(repair.tables());
        return repair.routedAfresh()
                ? new ManagerEvent.Routed(routes, Optional.of(RoutingEngine.AUTO), 0)
                : new ManagerEvent.Routed(routes, Optional.empty(), repair.changedEntries());
    }

    private ManagerEvent.Routed afresh(Survey survey, Fabric fabric) {
        ManagerOptions options = session.options();
        RoutingOptions auto = RoutingOptions.defaults().withVirtualLanes(lanesOfAllLinks(survey));
        List<Node> roots = fabric.switches().stream()
                .filter(node -> options.rootGuids().contains(node.guid()))
                .toList();
        Routing routing;
        try {
            routing = Router.route(fabric, auto.withEngine(options.engine()).withRoots(roots));
        } catch (InputException refusal) {
            session.problem("engine-refused", "using the auto engine, since " + refusal.getMessage());
            routing = Router.route(fabric, auto);
        }
        routing.notices().forEach(session::problem);
        return new ManagerEvent.Routed(routing.routes(), Optional.of(routing.engine()), 0);
    }

    /** Returns how many service levels, from 0 up, have the lane of their own number on every link. */
    private int lanesOfAllLinks(Survey survey) {
        ManagerOptions options = session.options();
        int onLinks = survey.fabric().links().stream()
                .mapToInt(link -> PortInfo.lanes(Plan.lanesCode(survey.port(link.a()), survey.port(link.b()), options)))
                .min()
                .orElse(1);
        Qos qos = options.qos().orElse(Qos.openSmDefaults());
        long lanes = IntStream.range(0, Math.min(onLinks, options.routingLanes()))
                .takeWhile(level -> qos.switchPorts().lanes().get(level) == level)
                .count();
        if (lanes < options.routingLanes() && options.routingLanes() > 1) {
            session.problem("fewer-lanes", "the links and SL-to-VL tables leave routing fewer lanes than it may use");
        }
        return (int) Math.max(1, lanes);
    }

    private static Function<Node, byte[]> tablesByGuid(ForwardingTables tables) {
        Map<Long, Integer> indexes = new HashMap<>();
        tables.fabric().switches().forEach(node -> indexes.put(node.guid(), node.switchIndex()));
        return node -> {
            Integer index = indexes.get(node.guid());
            return index == null ? new byte[0] : tables.table(index);
        };
    }

    /** Returns the upper table, with its gaps filled from the lower. */
    private static byte[] overlay(byte[] upper, byte[] lower) {
        byte[] both = Arrays.copyOf(upper, Math.max(upper.length, lower.length));
        for (int lid = 0; lid < lower.length; lid++) {
            if (lid >= upper.length || upper[lid] == (byte) ForwardingTables.NO_ROUTE) {
                both[lid] = lower[lid];
            }
        }
        return both;
    }

    private static Routes moved(Routes routes, Fabric same) {
        ForwardingTables.Builder tables = ForwardingTables.builder(same);
        same.switches()
                .forEach(node ->
                        tables.setTable(node.switchIndex(), routes.tables().table(node.switchIndex())));
        return new Routes(
                tables.build(),
                routes.virtualLanes(),
                (source, lid) ->
                        routes.serviceLevels().of(routes.fabric().ports().get(source.index()), lid));
    }

    private static boolean isSame(Fabric a, Fabric b) {
        return a.ports().size() == b.ports().size()
                && a.ports().stream().allMatch(port -> isSame(port, b.ports().get(port.index())));
    }

    private static boolean isSame(Port a, Port b) {
        return a.node().guid() == b.node().guid()
                && a.number() == b.number()
                && a.lid() == b.lid()
                && a.isLinked() == b.isLinked()
                && (!a.isLinked() || a.peer().index() == b.peer().index());
    }

    private record Cable(long guidA, int portA, long guidB, int portB) {}

    private static Set<Cable> switchLinks(Fabric fabric) {
        return fabric.links().stream()
                .filter(Link::joinsSwitches)
                .map(link -> new Cable(
                        link.a().node().guid(),
                        link.a().number(),
                        link.b().node().guid(),
                        link.b().number()))
                .collect(Collectors.toSet());
    }
}
